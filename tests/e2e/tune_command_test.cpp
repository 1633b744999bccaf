#include "core/storage/private_files.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QTest>

namespace fusion {
namespace {

constexpr std::array tunedModels{"architect", "implementer", "critic"};

/// Each model is wrong on a quarter of the questions, which the others get right.
std::string replyTo(int question, std::size_t model) {
    return std::format("Answer: {}", question % 4 == static_cast<int>(model) ? 0 : question);
}

void writeQuestions(const GatewayProcess& program, bool withAnswers) {
    std::string lines;
    for (int question = 1; question <= 100; ++question) {
        json::object row{
            {"prompt", std::format("Question {}?", question)}, {"grader", "number"}, {"expected", question}};
        for (std::size_t model = 0; withAnswers && model < tunedModels.size(); ++model)
            row["answers"].set_at_pointer(std::format("/{}/text", tunedModels.at(model)),
                                          json::value(replyTo(question, model)));
        lines += writeJson(row) + '\n';
    }
    QVERIFY(writePrivateFile(program.home.filePath("tasks.jsonl"), lines));
}

json::value reportIn(const GatewayProcess::Outcome& outcome) {
    return parseJson(outcome.output.toStdString()).value_or(nullptr);
}

} // namespace

class TuneCommandTest : public QObject {
    Q_OBJECT

private slots:
    void asksOnceWithinTheCapAndSavesWhatItReported() {
        GatewayProcess program(R"({"logging": {"enabled": false}, "budget": {"hourly_call_limit": 1000}})");
        for (std::size_t model = 0; model < tunedModels.size(); ++model) {
            program.provider.onCall(tunedModels.at(model), [model](FakeCall& call) {
                const auto asked = QRegularExpression("Question (\\d+)").match(QString::fromStdString(call.rawBody));
                call.answer(replyTo(asked.captured(1).toInt(), model));
            });
        }
        writeQuestions(program, false);
        const QString command = R"("$0" tune ~/tasks.jsonl --models architect,implementer,fake/critic )";
        QVERIFY(program.shell(command + "--dry-run").errors.contains("Calls: 300."));
        QVERIFY(program.shell(R"("$0" tune ~/tasks.jsonl --dry-run)").errors.contains("fake/judge"));
        QCOMPARE(program.shell(command + "--save 'No good'").status, 2);
        QCOMPARE(program.shell(R"("$0" tune ~/tasks.jsonl --models critic)").status, 2);
        QCOMPARE(program.provider.calls().size(), 0);

        const auto capped = program.shell(command + "--max-calls 30");
        QCOMPARE(capped.status, 1);
        QVERIFY2(capped.errors.contains("at least 20 tasks"), qPrintable(capped.errors));
        QCOMPARE(program.provider.calls().size(), 30);

        const auto whole = program.shell(command + "--json --save mine");
        QVERIFY2(whole.status == 0, qPrintable(whole.errors));
        QCOMPARE(program.provider.calls().size(), 300);
        const json::value report = reportIn(whole);
        QCOMPARE(stringAt(report, "reason"), "better");
        QCOMPARE(numberAt(member(report, "recommended"), "score"), 1.0);

        const json::value real = reportIn(program.shell(R"("$0" eval ~/tasks.jsonl --arms fusion-mine --json)"));
        QCOMPARE(integerAt(arrayAt(real, "arms").at(0), "correct"), 100);
        QCOMPARE(integerAt(arrayAt(real, "arms").at(0), "calls"), 250);
    }

    void recordedAnswersNeedNoConfiguration() {
        GatewayProcess program;
        writeQuestions(program, true);
        QVERIFY(QFile::remove(program.configFile()));
        const auto outcome = program.shell(R"("$0" tune ~/tasks.jsonl --html ~/report.html)");
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        QVERIFY(outcome.output.contains("clearly better"));
        QVERIFY(outcome.output.contains("100% |"));
        QVERIFY(readFile(program.home.filePath("report.html")).value().contains("<svg"));
        QVERIFY(!QFileInfo::exists(program.dataFolder()));
    }

    void savesBesideARunningGateway() {
        GatewayProcess program;
        writeQuestions(program, true);
        const std::string yaml =
            std::format("# Mine\nserver: {{port: 0, api_key: {}, admin_key: {}}}\nhealth: {{probe: \"off\"}}\n"
                        "catalogue: {{refresh: never}}\nproviders:\n  - name: fake # At home\n"
                        "    base_url: {}\n    api_key: {}\n",
                        GatewayRig::clientKey, GatewayRig::adminKey, program.provider.baseUrl(), FakeProvider::key);
        QVERIFY(writePrivateFile(program.configFile(), yaml));
        program.serve();
        QCOMPARE(program.shell(R"("$0" tune ~/tasks.jsonl --save mine --dry-run)").status, 0);
        QCOMPARE(readFile(program.configFile()).value(), yaml);
        const auto outcome = program.shell(R"("$0" tune ~/tasks.jsonl --save mine)");
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        const std::string saved = readFile(program.configFile()).value();
        QVERIFY2(saved.starts_with(yaml) && saved.contains("strength:"), saved.c_str());
        QTRY_VERIFY(program.shell(R"("$0" route --model fusion-mine Hello)").output.contains("fake/critic"));
        QCOMPARE(program.provider.calls().size(), 0);
    }
};

FUSION_TEST(TuneCommandTest)

} // namespace fusion

#include "tune_command_test.moc"
