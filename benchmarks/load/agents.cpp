// What the agent runtime adds to a call, and how long retrieval takes.
#include "core/agents/store/agents.h"

#include "benchmarks/load/report.h"
#include "core/agents/document_indexer.h"
#include "core/agents/store/passage_search.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"

#include <QElapsedTimer>
#include <QTest>

#include <random>

namespace fusion {
namespace {

double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

void reportSpread(std::string_view name, std::vector<double> times) {
    std::ranges::sort(times);
    report("{:<58}{:>7.2f} ms{:>9.2f} ms", name, times[times.size() / 2], times[(times.size() - 1) * 99 / 100]);
}

/// Text whose words are as unevenly common as those of a language: the nth is a share of 1/n of the first.
class ZipfText {
public:
    explicit ZipfText(bool chinese)
        : chinese_(chinese), ranks_(30'000, 0.5, 30'000.5, [](double rank) { return 1 / rank; }) {}

    std::string words(int count) {
        std::string text;
        while (count-- > 0) {
            const int rank = ranks_(random_);
            const auto character = [](int number) { return QChar(0x4E00 + number % 3000); };
            text += chinese_ ? (QString(character(rank)) + character(rank / 3000 + rank * 7)).toStdString()
                             : std::format("w{}x ", rank);
        }
        return text;
    }

private:
    bool chinese_;
    std::mt19937 random_{1}; // NOLINT(bugprone-random-generator-seed): every run measures the same text.
    std::discrete_distribution<int> ranks_;
};

} // namespace

class Agents : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { report("{:<58}{:>10}{:>12}", "", "Median", "p99"); }

    void textRun() {
        GatewayProcess gateway(R"({"budget": {"hourly_call_limit": 1000000, "daily_call_limit": 1000000}})");
        gateway.serve();
        ClientCall direct(gateway.provider.port(), "");
        ClientCall admin(gateway.port, "");
        const auto post = [&](const std::string& path, const std::string& body) {
            admin.send(httpRequest("POST", path, {{"x-api-key", std::string(GatewayRig::adminKey)}}, body));
            return admin.wait().document();
        };
        const json::value created = post("/agents", R"({"name": "Bench", "draft": {"instructions": "Summarise {{text}}",
            "inputs": [{"key": "text", "type": "text"}], "outputs": [{"key": "summary", "type": "text"}],
            "bindings": {"model": {"model": "fusion-single"}}}})");
        const std::string agent = "/agents/" + std::string(stringAt(created, "id"));
        post(agent + "/publish", "{}");
        const std::string text = ZipfText(false).words(200);
        const std::string run = std::format(R"({{"input_item_list": [{{"key": "text", "value": "{}"}}]}})", text);
        const std::string chat = GatewayProcess::post("/v1/chat/completions", chatBody("single", text, streamed));

        std::vector<double> added;
        for (int round = -10; round < 300; ++round) {
            const double alone = millisecondsOf([&] {
                direct.send(chat);
                direct.wait();
            });
            const double through = millisecondsOf([&] { post(agent + "/fusion-runs", run); });
            QCOMPARE(stringAt(admin.document(), "status"), "succeeded");
            if (round >= 0)
                added.push_back(through - alone);
        }
        reportSpread("Added to a direct call by a text run of 1 KB", added);
    }

    void retrieval_data() {
        QTest::addColumn<bool>("chinese");
        QTest::newRow("Latin") << false;
        QTest::newRow("Chinese") << true;
    }
    void retrieval() {
        QFETCH(const bool, chinese);
        const QTemporaryDir folder;
        SystemClock clock;
        const auto storage = Storage::open(folder.path()).value();
        AgentStore store(*storage, clock);
        const std::string agent = resultOf(store.query(createAgent, AgentEdit{.name = "Bench"})).value().id;
        DocumentIndexer indexer(store);
        ZipfText text(chinese);
        std::int64_t passages = 0;
        for (int file = 0; file < 100; ++file) {
            std::string document;
            for (int section = 0; section < 100; ++section)
                document += "# " + text.words(3) + '\n' + text.words(130) + '\n';
            passages += resultOf(indexer.add(agent, std::to_string(file), QByteArray::fromStdString(document)))
                            .value()
                            .passages;
        }
        QCOMPARE(passages, 10'000);

        for (const int words : {3, 12, 200}) {
            std::vector<double> times;
            for (int round = 0; round < 300; ++round) {
                const std::string query = text.words(words);
                times.push_back(millisecondsOf(
                    [&] { QVERIFY(!resultOf(searchPassages(store, agent, query, 5))->passages.empty()); }));
            }
            reportSpread(
                std::format("Retrieval in 10,000 passages, {}, query of {} words", QTest::currentDataTag(), words),
                times);
        }
    }
};

FUSION_TEST(Agents)

} // namespace fusion

#include "agents.moc"
