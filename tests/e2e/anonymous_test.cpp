#include "tests/e2e/agent_rig.h"
#include "tests/runner/test_runner.h"

#include <QTest>

using namespace std::chrono_literals;

namespace fusion {

class AnonymousTest : public QObject {
    Q_OBJECT

private slots:
    void anIdempotencyKeyGivesNoOtherCallersRun_data();
    void anIdempotencyKeyGivesNoOtherCallersRun();
    void uploadsStayWithinTheSizeLimit();
    void nothingIsEvictedWhileCleanUpIsHeldBack();
};

#ifndef Q_MOC_RUN
namespace {

class AnonymousRig : public AgentRig {
public:
    explicit AnonymousRig(std::string_view changes = R"({"logging": {"max_size_mb": 1}})")
        : AgentRig(changes),
          runs(published(
                   draftWith(R"({"inputs": [{"key": "topic", "type": "text"}, {"key": "scan", "type": "image"}]})"),
                   R"({"public_access_mode": "public_anonymous"})") +
               "/fusion-runs") {}

    ClientCall& startAnonymously(std::string_view body, Headers headers = {}) {
        return send(httpRequest("POST", "/public" + runs, std::move(headers), body)).wait();
    }

    static std::string uploadOf(char filler, int kilobytes = 400) {
        const QByteArray bytes = tinyPng() + QByteArray(kilobytes * qsizetype{1024}, filler);
        return std::format(R"({{"input_item_list": [{{"key": "scan", "filename": "a.png", "base64": "{}"}}]}})",
                           bytes.toBase64().toStdString());
    }

    qsizetype storedFiles() const { return QDir(options().dataFolder + "/files").entryList(QDir::Files).size(); }

    std::string runs;
};

} // namespace
#endif

void AnonymousTest::anIdempotencyKeyGivesNoOtherCallersRun_data() {
    QTest::addColumn<QString>("key");
    QTest::addColumn<QString>("topic");
    QTest::addColumn<int>("status");
    QTest::newRow("a guessed key, other inputs") << "order-1" << "dogs" << 201;
    QTest::newRow("a guessed key, the same inputs") << "order-1" << "cats" << 201;
    QTest::newRow("a UUID, other inputs") << "7c9e6679-7425-40de-944b-e07fc1f90ae7" << "dogs" << 409;
}

void AnonymousTest::anIdempotencyKeyGivesNoOtherCallersRun() {
    QFETCH(const QString, key);
    QFETCH(const QString, topic);
    AnonymousRig rig;
    rig.script({"The first result.", "Another."});
    const Headers headers{{"idempotency-key", key.toStdString()}};
    const std::string id = textAt(rig.startAnonymously(runBody(R"({"topic": "cats"})"), headers).document(), "/id");
    const ClientCall& second = rig.startAnonymously(runBody(R"({"topic": ")" + topic.toStdString() + "\"}"), headers);
    QTEST(second.status, "status");
    QVERIFY(!second.body.contains(id) && !second.body.contains("first result"));
    QCOMPARE(second.body.contains("was ignored"), second.status == 201);
}

void AnonymousTest::uploadsStayWithinTheSizeLimit() {
    AnonymousRig rig;
    const std::string owners = textAt(rig.ask("POST", rig.runs, rig.uploadOf('a')), "/id");
    const std::string first = textAt(rig.startAnonymously(rig.uploadOf('a')).document(), "/id");
    QCOMPARE(rig.startAnonymously(rig.uploadOf('b')).status, 201);
    QCOMPARE(rig.startAnonymously(rig.uploadOf('c')).status, 429);
    QCOMPARE(rig.startAnonymously(rig.uploadOf('c', 1100)).status, 413);
    QCOMPARE(rig.storedFiles(), 2);

    rig.clock.jump(25h);
    QCOMPARE(rig.startAnonymously(rig.uploadOf('c')).status, 201);
    QCOMPARE(rig.startAnonymously(rig.uploadOf('d')).status, 201);
    waitUntil([&] { return rig.storedFiles() == 3; });
    QCOMPARE(rig.admin("GET", rig.runs + '/' + first).wait().status, 404);
    QCOMPARE(rig.admin("GET", rig.runs + '/' + owners + "/inputs/scan").wait().status, 200);
}

void AnonymousTest::nothingIsEvictedWhileCleanUpIsHeldBack() {
    AnonymousRig rig(R"({"logging": {"max_size_mb": 1, "max_size": 100}})");
    QCOMPARE(rig.startAnonymously(rig.uploadOf('a', 600)).status, 201);
    rig.clock.jump(25h);
    QCOMPARE(rig.startAnonymously(rig.uploadOf('b', 600)).status, 429);
    QCOMPARE(rig.storedFiles(), 1);
}

FUSION_TEST(AnonymousTest)

} // namespace fusion

#include "anonymous_test.moc"
