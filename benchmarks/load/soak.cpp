// 20,000 mixed requests, 100 at a time, with a provider that fails one call in ten and clients that leave.
#include "benchmarks/load/cap_trial.h"
#include "core/storage/storage.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"

#include <QRegularExpression>
#include <QTest>
#include <QTimer>

#include <random>

namespace fusion {
namespace {

/// Each request has a token of its own, which the provider repeats. Any other token in a reply is a crossing.
std::set<QString> tokensIn(std::string_view text) {
    static const QRegularExpression token("token-\\d+-");
    std::set<QString> found;
    for (const QRegularExpressionMatch& match : token.globalMatch(QString::fromUtf8(text)))
        found.insert(match.captured());
    return found;
}

void answerOrFail(FakeCall& call, std::mt19937& random) {
    const std::string token = tokensIn(call.rawBody).begin()->toStdString();
    switch (random() % 40) {
    case 0: return call.fail(503, "Busy");
    case 1: return call.fail(400, "Refused");
    case 2: return call.reset();
    case 3: return call.text(token).end();
    default: call.text(token);
    }
    if (call.rawBody.contains("\"tools\""))
        call.toolCall("read", "{}");
    QTimer::singleShot(static_cast<int>(random() % 20), &call, [&call] { call.answer(" and more"); });
}

std::string mixedRequest(int number, std::mt19937& random) {
    constexpr std::array paths{"/v1/chat/completions", "/v1/messages", "/v1/responses"};
    constexpr std::array models{"fusion-single", "fusion-auto", "fusion-fast", "fusion-critical", "fake/spare"};
    const std::size_t protocol = random() % paths.size();
    const std::string text = std::format("token-{}- {}", number, std::string(random() % 4 ? 0 : random() % 8000, 'x'));
    json::object body{{"model", models.at(random() % models.size())}, {"stream", random() % 2 == 0}};
    body[protocol == 2 ? "input" : "messages"] = json::array(1, json::object{{"role", "user"}, {"content", text}});
    // Stored replies would fill their 64 MB, and hide a leak meanwhile.
    if (protocol == 2)
        body["store"] = false;
    if (protocol == 1 && random() % 2 == 0)
        body["tools"] =
            json::array(1, json::object{{"name", "read"}, {"input_schema", json::object{{"type", "object"}}}});
    return GatewayProcess::post(paths.at(protocol), writeJson(body));
}

qsizetype finalEventsIn(const ClientCall& call) {
    return std::ranges::count_if(call.events(), [](const SseEvent& event) {
        constexpr std::array names{"message_stop", "error", "response.completed", "response.failed",
                                   "response.incomplete"};
        return std::ranges::contains(names, event.name) || event.data == "[DONE]" ||
               (event.name.empty() && event.data.starts_with("{\"error"));
    });
}

} // namespace

class Soak : public QObject {
    Q_OBJECT

private slots:
    void everyRequestEndsOnceAndNothingGrows();
    void noRequestFailsWithAKeyAndAModelDown();
    void theCapHoldsUnderLoad();
};

void Soak::everyRequestEndsOnceAndNothingGrows() {
    constexpr int requests = 20'000;
    constexpr int stages = 5;
    struct Client {
        std::unique_ptr<ClientCall> call;
        int number = 0;
        bool leaves = false;
    };
    std::mt19937 random(20'000);
    GatewayProcess gateway(R"({"budget": {"hourly_call_limit": 1000000, "daily_call_limit": 1000000}})");
    std::set<QString> reached;
    gateway.provider.onCall([&](FakeCall& call) {
        reached.merge(tokensIn(call.rawBody));
        answerOrFail(call, random);
    });
    gateway.serve();

    std::map<std::string, int> endings;
    std::vector<std::pair<qint64, qsizetype>> footprints;
    std::list<Client> clients;
    const auto isOver = [&](const Client& client) {
        const QString token = QString("token-%1-").arg(client.number);
        const ClientCall& call = *client.call;
        if (!call.complete) {
            const bool left = client.leaves && reached.contains(token);
            endings["left"] += left ? 1 : 0;
            return left;
        }
        const bool stream = call.header("content-type") == "text/event-stream";
        const std::set<QString> tokens = tokensIn(call.body);
        if (std::ranges::any_of(tokens, [&](const QString& other) { return other != token; }))
            ++endings["crossed"];
        else if (stream && finalEventsIn(call) != 1)
            ++endings["not one final event"];
        else
            ++endings[call.status != 200 || call.body.contains("fake/") ? "error"
                      : tokens.empty()                                  ? "empty"
                                                                        : "answer"];
        return true;
    };
    for (int sent = 0, stage = 1; stage <= stages; ++stage) {
        for (const int target = requests * stage / stages; sent < target || !clients.empty();) {
            for (; clients.size() < 100 && sent < target; ++sent)
                clients.emplace_back(std::make_unique<ClientCall>(gateway.port, mixedRequest(sent, random)), sent,
                                     random() % 20 == 0);
            waitUntil([&] { return clients.remove_if(isOver) > 0; });
        }
        waitUntil([&] { return gateway.admin("/admin/status").at("live_runs") == 0; });
        gateway.admin("/admin/runs"); // Answered once all before it is on disk.
        footprints.emplace_back(gateway.memory("Pss") / 1024,
                                QDir(QString("/proc/%1/fd").arg(gateway.server.processId())).count());
        report("After {} requests: {} MB, {} open files", sent, footprints.back().first, footprints.back().second);
    }
    QCOMPARE(gateway.stop(), 0);
    QCOMPARE(gateway.server.readAllStandardError(), "");

    const auto storage = Storage::open(gateway.dataFolder()).value();
    const auto count = [&](std::string rows) {
        return storage->query([&](Database& database) { return database.integer("SELECT count(*) FROM " + rows); })
            .result();
    };
    const auto counted = std::ssize(gateway.provider.calls());
    report("{} answers, {} errors, {} clients left", endings["answer"], endings["error"], endings["left"]);
    report("The provider counted {} calls. The ledger holds {}: {} succeeded, {} failed, {} cancelled", counted,
           count("ledger"), count("ledger WHERE outcome = 'succeeded'"), count("ledger WHERE outcome = 'failed'"),
           count("ledger WHERE outcome = 'cancelled'"));
    QCOMPARE(endings["answer"] + endings["error"] + endings["left"], requests);
    QCOMPARE(count("runs WHERE status != 'running'"), requests);
    QCOMPARE(count("ledger WHERE outcome = 'started'"), 0);
    QCOMPARE_GE(count("ledger"), counted);
    QCOMPARE_LE(count("ledger WHERE outcome = 'succeeded'"), counted);
    QCOMPARE_LE(footprints.back().first, footprints[1].first * 5 / 4);
    QCOMPARE_LE(footprints.back().second, 400);
}

void Soak::noRequestFailsWithAKeyAndAModelDown() {
    constexpr int requests = 5000;
    json::value changes = parseJson(R"({"budget": {"hourly_call_limit": 1000000, "daily_call_limit": 1000000},
                                        "provider": {"api_key": ["dummy-empty-key", "dummy-good-key"]}})")
                              .value();
    for (const char* role : role::builtIn) {
        changes.set_at_pointer(std::format("/roles/{}/model", role),
                               json::array{std::format("fake/down-{}", role), std::format("fake/{}", role)});
    }
    GatewayProcess gateway(writeJson(changes));
    std::map<std::string, int> calls;
    gateway.provider.onCall([&](FakeCall& call) {
        if (call.header("authorization").contains("empty")) {
            ++calls["empty"];
            call.fail(429, "You exceeded your current quota");
        } else if (call.model.starts_with("down")) {
            ++calls["down"];
            call.fail(503, "Down");
        } else {
            ++calls["answered"];
            call.answer(tokensIn(call.rawBody).begin()->toStdString());
        }
    });
    gateway.serve();

    std::mt19937 random(requests);
    std::list<ClientCall> clients;
    int answers = 0;
    for (int sent = 0; sent < requests || !clients.empty();) {
        for (; clients.size() < 100 && sent < requests; ++sent)
            clients.emplace_back(gateway.port, mixedRequest(sent, random));
        waitUntil([&] {
            return 0 < clients.remove_if([&](const ClientCall& call) {
                answers += call.complete && call.status == 200 && tokensIn(call.body).size() == 1 ? 1 : 0;
                return call.complete;
            });
        });
    }
    report("{} of {} requests were answered. The provider answered {} calls, and refused {} for the empty key and {} "
           "for a model that was down",
           answers, requests, calls["answered"], calls["empty"], calls["down"]);
    QCOMPARE(answers, requests);
    QVERIFY(calls["empty"] > 0 && calls["down"] > 0);
    QCOMPARE(gateway.stop(), 0);
}

void Soak::theCapHoldsUnderLoad() {
    CapTrial trial(100);
    for (int round = 0; round < 20 && !QTest::currentTestFailed(); ++round) {
        trial.allowMore(static_cast<double>(1 + trial.random() % 20));
        trial.gateway.serve();
        std::list<ClientCall> clients;
        for (int sent = 0; sent < 200 || !clients.empty();) {
            for (; clients.size() < 100 && sent < 200; ++sent)
                clients.emplace_back(trial.gateway.port, trial.request());
            waitUntil([&] { return clients.remove_if([](const ClientCall& call) { return call.complete; }) > 0; });
        }
        trial.check();
        QCOMPARE(trial.gateway.stop(), 0);
    }
    trial.conclude();
}

FUSION_TEST(Soak)

} // namespace fusion

#include "soak.moc"
