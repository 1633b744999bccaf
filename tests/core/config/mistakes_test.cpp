#include "core/config/loading.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "tests/support/parsed_settings.h"

#include <QTest>

namespace fusion {

class MistakesTest : public QObject {
    Q_OBJECT

private slots:
    void anErrorNamesTheLineAndTheCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& bytes, int line, const char* cause) {
            QTest::newRow(name) << bytes << line << QString(cause);
        };
        const QByteArray relay = "providers:\n  - name: relay\n    base_url: https://h.example\n";
        row("not a number", "server:\n  port: abc\n", 2, "server.port must be a whole number from 0 to 65535");
        row("out of range", "\nbudget:\n  auto_downgrade_at: 90\n", 3, "must be a number from 0 to 1, not \"90\"");
        row("fraction", "panel: {max_retries: 1.5}", 1, "panel.max_retries must be a whole number");
        row("decimal comma", "judge:\n  convergence_threshold: 0,12\n", 2, "not \"0,12\"");
        row("nan", "judge:\n  timeout_s: nan\n", 2, "judge.timeout_s must be a number");
        row("choice", "router:\n  scope: newest\n", 2, "router.scope must be one of latest, all");
        row("flag", "logging:\n  enabled: maybe\n", 2, "true or false");
        row("list", "router:\n  simple_keywords: a, b\n", 2, "must be a list");
        row("weight", "roles:\n  critic:\n    keywords: {gpt: high}\n", 3, "roles.critic.keywords.gpt must be");
        const QByteArray panel = relay + "panels:\n  audit:\n    strategy: vote\n";
        row("strategy", "panels:\n  a:\n    strategy: debate\n", 3, "panels.a.strategy must be one of solo, advise");
        row("no strategy", "panels:\n  a:\n    workers: [critic]\n", 2, "panels.a needs a strategy");
        row("no workers", panel, 5, "panels.audit.workers must list from 1 to 8 workers, not 0");
        row("nine workers", panel + "    workers: [auto" + QByteArray(", auto").repeated(8) + "]\n", 7, "not 9");
        row("unknown role", panel + "    workers: [critc]\n", 7, "panels.audit.workers names “critc”");
        row("unknown provider", panel + "    workers: [relay/a, other/b]\n", 7, "no provider called other");
        row("unknown judge", panel + "    workers: [relay/a]\n    judge: boss\n", 8, "panels.audit.judge names");
        row("workers as text", panel + "    workers: critic\n", 7, "panels.audit.workers must be a list");
        row("solo with workers", "panels:\n  a: {strategy: solo, workers: [critic]}\n", 2, "must be empty");
        row("panel's name", "panels:\n  My Panel: {strategy: solo}\n", 2, "needs a name of up to 40 letters");
        row("built-in panel", "panels:\n  fast: {strategy: solo}\n", 2, "uses itself");
        row("panels as a list", "panels: [a]\n", 1, "panels must hold");
        row("role's name", "roles:\n  ../x: {prompt: Hi}\n", 2, "needs a name of up to 40 lower-case");
        row("effort", "roles:\n  security:\n    effort: lots\n", 3, "roles.security.effort must be one of");
        row("a key of a list", relay + "    api_key: [a, b c]\n", 4, "api_key holds a space");
        row("extra_body as text", relay + "    extra_body: top_k\n", 4, "extra_body must be pairs");
        row("extra_body's model", relay + "    extra_body: {model: x}\n", 4, "extra_body.model is the gateway's");
        row("section", "server: 8787\n", 1, "server must hold");
        row("no mapping", "sk-secret\n", 1, "The file must hold");
        row("tab", "server:\n\tport: 1\n", 2, "tab");
        row("full-width space", "server:\n\u3000port: 1\n", 2, "full-width or no-break space");
        row("full-width colon", relay + "    api_key：sk-secret\n", 4, "api_key is followed by a full-width colon");
        row("no-break space", relay + "    api_key:\u00A0sk-secret\n", 4, "after api_key is a full-width or no-break");
        row("code fence", "```yaml\n" + relay + "```\n", 1, "Markdown code fence");
        row("no space", relay + "    api_key:sk-secret\n", 4, "api_key must be followed by a colon and a space");
        row("no colon", "server: {api_key sk-secret}\n", 1, "api_key must be followed by a colon and a space");
        row("full-width comma", "router:\n  simple_keywords: [解释，翻译]\n", 2, "full-width comma");
        row("curly quotes", relay + "    api_key: “sk-secret”\n", 4, "curly quotes");
        row("duplicate", "server:\n  port: 1\n  port: 2\n", 3, "server.port is already set on line 2");
        row("second document", "server: {}\n---\npanel: {}\n", 3, "second YAML document");
        row("indentation", "server:\n  port: 1\n    host: x\n", 3, "not valid YAML");
        row("alias in itself", "aliases: &a [*a]\n", 1, "nested too deeply");
        row("not UTF-8", "router:\n  simple_keywords: [\xbd\xe2\xca\xcd]\n", 2, "Save the file as UTF-8");
        row("unset variable", relay + "    api_key: ${NO_SUCH}\n", 4,
            "providers[0].api_key needs the environment variable NO_SUCH");
        row("variable in braces", "server: {api_key: ${KEY}}\n", 1, "${KEY} must be in quotes");
        row("unclosed variable", relay + "    api_key: ${KEY\n", 4, "a reference such as");
        row("space in a key", relay + "    api_key: Bearer sk-secret\n", 4, "holds a space");
        row("line end in a header", relay + "    headers: {X-A: \"secret\\nB: c\"}\n", 4, "one line");
        row("header name", relay + "    headers: {X A: secret}\n", 4, "HTTP does not allow");
        row("proxy", relay + "    proxy: ftp://me:secret@h\n", 4, "providers[0].proxy must be");
        row("same name", relay + "  - name: relay\n    preset: qwen\n", 4, "providers[1].name is already");
        row("no address", "providers:\n  - name: relay\n", 2, "providers[0].base_url must be an address");
        row("no dash", "providers:\n  name: relay\n", 1, "providers must be a list");
        row("preset", "providers:\n  - preset: olama\n", 2, "ollama");
        row("half a price", "models:\n  a/b:\n    price: {input: 1}\n", 3, "both an input and an output price");
        row("model without provider", "models:\n  gpt: {enabled: false}\n", 2, "must name its provider");
        row("unknown panel", "router:\n  complex_with_tools: fusion-reveiw\n", 2,
            "router.complex_with_tools must name a panel");
        row("host name", "server:\n  host: example.org\n", 2, "must be an IP address");
        row("open to the network", "server:\n  host: 0.0.0.0\n  api_key: none\n", 3, "only on a loopback address");
        row("one key for both", "server:\n  api_key: secret\n  admin_key: secret\n", 3, "a key of its own");
        row("newer format", "server: {port: new}\nformat: 2\n", 2, "has format 2");
    }
    void anErrorNamesTheLineAndTheCause() {
        QFETCH(QByteArray, bytes);
        QFETCH(int, line);
        QFETCH(QString, cause);
        const auto loaded = parseSettings(bytes.toStdString(), "config.yaml");
        QVERIFY(!loaded);
        const QString message = toQString(loaded.error().message);
        QVERIFY2(message.startsWith(QString("config.yaml, line %1: ").arg(line)), qPrintable(message));
        QVERIFY2(message.contains(cause), qPrintable(message));
        QVERIFY2(!message.contains("secret"), qPrintable(message));
        QCOMPARE(loaded.error().kind, ErrorKind::Configuration);
    }

    void aRoleOnNoPanelMayBeMistyped() {
        const LoadedSettings loaded = parseSettings("roles: {critik: {model: a/b}}", "c.yaml").value();
        QCOMPARE(loaded.warnings.size(), 1U);
        QVERIFY(loaded.warnings[0].contains("roles.critik is on no panel") && loaded.warnings[0].contains("critic, "));
    }

    void anUnknownKeyWarnsWithTheNearest_data() {
        QTest::addColumn<QString>("unknown");
        QTest::addColumn<QString>("nearest");
        QTest::newRow("server: {prot: 1}") << "server.prot" << "server.port";
        QTest::newRow("Budget: {on_limit: refuse}") << "Budget" << "budget";
        QTest::newRow("hourly_call_limit: 5") << "hourly_call_limit" << "budget.hourly_call_limit";
        QTest::newRow("judge: {threshold: 1}") << "judge.threshold" << "judge.convergence_threshold";
        QTest::newRow("roles: {critic: {promt: x}}") << "roles.critic.promt" << "roles.critic.prompt";
        QTest::newRow("providers: [{preset: qwen, apiKey: x}]") << "providers[0].apiKey" << "providers[0].api_key";
        QTest::newRow("models: {a/b: {enable: no}}") << "models.a/b.enable" << "models.a/b.enabled";
    }
    void anUnknownKeyWarnsWithTheNearest() {
        QFETCH(QString, unknown);
        QFETCH(QString, nearest);
        const LoadedSettings loaded = parseSettings(std::string("\n") + QTest::currentDataTag(), "c.yaml").value();
        QCOMPARE(loaded.warnings.size(), 1U);
        QCOMPARE(toQString(loaded.warnings[0]),
                 QString("c.yaml, line 2: %1 is not a known key and has no effect. The nearest is %2.")
                     .arg(unknown, nearest));
    }
};

FUSION_TEST(MistakesTest)

} // namespace fusion

#include "mistakes_test.moc"
