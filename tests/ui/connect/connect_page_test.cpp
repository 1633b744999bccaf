#include "core/gateway/gateway_link.h"
#include "core/platform/conventions.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "ui/connect/client_card.h"
#include "ui/connect/connect_page.h"
#include "ui/connect/way_chooser.h"

#include <QClipboard>
#include <QDir>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QStackedWidget>
#include <QTemporaryDir>
#include <QTest>
#include <QTreeWidget>

namespace fusion {

class ConnectPageTest : public QObject {
    Q_OBJECT

private slots:
    void init();
    void cleanup();
    void previewsConnectsAndUndoes();
    void connectsTheToolAndTheStatusLineInOneProject();
    void aModelApprovesOnlyOnceTicked();
    void givesTheCommandForASingleStart();
    void offersAnUpdateWhenTheKeyChanges();
    void namesABrokenFileUntilItIsMended();
    void copiesTheKeyThatItNeverShows();

private:
    void writeSettings(const std::string& key) const;
    void choose(const QString& client) const;
    void click(const QString& name) const;
    QString shownText() const;

    std::unique_ptr<QTemporaryDir> home_;
    std::unique_ptr<GatewayLink> gateway_;
    std::unique_ptr<ConnectPage> page_;
};

#ifndef Q_MOC_RUN
namespace {

constexpr const char* pageKey = "a-key-that-is-long-enough-1234";

} // namespace

void ConnectPageTest::init() {
    home_ = std::make_unique<QTemporaryDir>();
    writeSettings(pageKey);
    gateway_ = GatewayLink::start(
                   {.configFile = home_->filePath("config.yaml"), .dataFolder = home_->filePath("data"), .port = 0})
                   .value();
    QProcessEnvironment environment;
    environment.insert(homeVariable, home_->path());
    environment.insert("CODEX_HOME", home_->path());
    environment.insert("HTTP_PROXY", "http://proxy.example");
    page_ = std::make_unique<ConnectPage>(*gateway_, environment);
    page_->show();
}

void ConnectPageTest::cleanup() {
    page_.reset();
    gateway_.reset();
}

void ConnectPageTest::writeSettings(const std::string& key) const {
    QVERIFY(writePrivateFile(home_->filePath("config.yaml"),
                             "server: {api_key: " + key +
                                 "}\nproviders: [{name: p, base_url: 'http://127.0.0.1:9', models: [m]}]\n"
                                 "models: {p/m: {context_window: 65000}}\nhealth: {probe: 'off'}\n"));
}

void ConnectPageTest::choose(const QString& client) const {
    auto* list = page_->findChild<QListWidget*>();
    const QRect row = list->visualItemRect(list->findItems(client, Qt::MatchStartsWith).at(0));
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, row.center());
}

void ConnectPageTest::click(const QString& name) const {
    for (QAbstractButton* button : page_->findChildren<QAbstractButton*>()) {
        if (button->isVisible() && (button->text() == name || button->accessibleName() == name))
            return button->click();
    }
    QFAIL(qPrintable("No button is called " + name));
}

QString ConnectPageTest::shownText() const {
    QStringList lines{page_->findChild<QListWidget*>()->currentItem()->text()};
    for (QWidget* widget : page_->findChildren<QWidget*>()) {
        if (!widget->isVisible())
            continue;
        lines << widget->property("text").toString() + widget->property("plainText").toString();
        if (auto* table = qobject_cast<QTreeWidget*>(widget)) {
            for (QTreeWidgetItemIterator row(table); *row; ++row)
                lines << (*row)->text(0) + " | " + (*row)->text(1) + " | " + (*row)->text(2);
        }
    }
    return lines.join('\n');
}

void ConnectPageTest::previewsConnectsAndUndoes() {
    const QString file = home_->filePath("config.toml");
    QVERIFY(writePrivateFile(file, "model = 'mine' # why\n"));
    page_->hide();
    page_->show();
    choose("Codex");
    click("As the model");
    QVERIFY(shownText().contains("lists only the threads"));
    QVERIFY(shownText().startsWith("Codex\nNot connected"));
    QVERIFY(shownText().contains(R"(model | "mine" | "fusion-auto")"));
    QTRY_VERIFY(shownText().contains("model_context_window | not set | 65000"));
    QVERIFY(shownText().contains("HTTP_PROXY is set"));
    QVERIFY(!shownText().contains(pageKey));

    click("Connect");
    QVERIFY(shownText().startsWith("Codex\nConnected"));
    QVERIFY(shownText().contains(R"(model | "fusion-auto" | "mine")"));
    QVERIFY(readFile(file)->contains(pageKey) && readFile(file)->contains(gateway_->status().url.toStdString()));

    click("Undo");
    QVERIFY(shownText().startsWith("Codex\nNot connected"));
    QCOMPARE(*readFile(file), "model = 'mine' # why\n");
}

void ConnectPageTest::connectsTheToolAndTheStatusLineInOneProject() {
    const QTemporaryDir project;
    page_->findChild<QStackedWidget*>()->currentWidget()->findChild<WayChooser*>()->setProject(project.path());
    click("Show the panel's stage and the day's cost in its status line");
    QVERIFY(shownText().contains("mcpServers.fusion.timeout | not set | 600000") &&
            shownText().contains("status --line"));
    QVERIFY(shownText().contains(project.filePath(".mcp.json")) && !QFile::exists(project.filePath(".mcp.json")));

    click("Connect");
    QVERIFY(shownText().startsWith("Claude Code\nConnected as a tool"));
    QVERIFY(readFile(project.filePath(".mcp.json"))->contains("\"mcp\""));
    QVERIFY(readFile(project.filePath(".claude/settings.local.json"))->contains("status --line"));
    QVERIFY(!QFile::exists(home_->filePath(".claude.json")));

    click("Undo");
    QVERIFY(QDir(project.path()).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot));
}

void ConnectPageTest::aModelApprovesOnlyOnceTicked() {
    const QString file = home_->filePath(".claude/settings.json");
    click("As the model");
    click("Connect");
    QVERIFY(readFile(file)->contains("disableAutoMode"));
    click("Let a model of the gateway approve commands in its automatic mode");
    QVERIFY(shownText().contains(R"(disableAutoMode | "disable" | not set)") &&
            readFile(file)->contains("disableAutoMode"));
    click("Update");
    QVERIFY(!readFile(file)->contains("disableAutoMode"));
    QVERIFY(shownText().startsWith("Claude Code\nConnected as the model"));
}

void ConnectPageTest::givesTheCommandForASingleStart() {
    choose("opencode");
    click("Just once");
    click("Copy the command");
    QVERIFY(QGuiApplication::clipboard()->text().contains(" run opencode --config " + home_->filePath("config.yaml")));
}

void ConnectPageTest::offersAnUpdateWhenTheKeyChanges() {
    click("As the model");
    click("Connect");
    writeSettings("another-key");
    QTRY_VERIFY(shownText().startsWith("Claude Code\nOut of date"));
    click("Update");
    QVERIFY(readFile(home_->filePath(".claude/settings.json"))->contains("another-key"));
}

void ConnectPageTest::namesABrokenFileUntilItIsMended() {
    const QString file = home_->filePath("config.toml");
    choose("Codex");
    QVERIFY(writePrivateFile(file, "model = \n"));
    click("Connect");
    QVERIFY(shownText().contains(file + " does not parse (line 1"));

    QVERIFY(writePrivateFile(file, ""));
    click("Check again");
    QVERIFY(shownText().startsWith("Codex\nNot connected"));
    QCOMPARE(*readFile(file), "");
}

void ConnectPageTest::copiesTheKeyThatItNeverShows() {
    choose("curl");
    QVERIFY(shownText().contains("Bearer ••••••••1234") && !shownText().contains(pageKey));
    click("Copy the snippet");
    QVERIFY(QGuiApplication::clipboard()->text().contains(QString("Bearer ") + pageKey));
    click("Copy the key");
    QCOMPARE(QGuiApplication::clipboard()->text(), pageKey);
}
#endif

FUSION_TEST(ConnectPageTest)

} // namespace fusion

#include "connect_page_test.moc"
