#include "core/config/loading.h"
#include "core/gateway/link/news.h"
#include "core/gateway/link/wire.h"
#include "tests/runner/test_runner.h"

#include <QTest>

#include <cmath>

namespace fusion {
namespace {

template <typename Value>
Value afterTravelling(const Value& value) {
    Value arrived{};
    if (!wire::unpack(parseJson(writeJson(wire::pack(value))).value(), arrived))
        qFatal("The value did not unpack.");
    return arrived;
}

struct Sample {
    int number = 0;
    std::optional<std::string> text;
    RunStatus status = RunStatus::Running;
};

} // namespace

class WireTest : public QObject {
    Q_OBJECT

private slots:
    void aRunArrivesWithTheMembersThatItsPublicFormatLeavesOut() {
        Run run{.id = "run", .origin = {.startedAt = WallTime(Milliseconds(1'800'000'000'123)), .project = "/项目"}};
        run.error = Error{.message = "No.", .retryAfter = std::chrono::seconds(3), .log = "A child's log"};
        run.seats["judge"] = {.text = "Yes", .stance = Stance::Objects, .cost = {0.1 + 0.2, 1}};
        QCOMPARE(afterTravelling(run), run);
    }

    void settingsArriveWithTheirStrategies() {
        const SettingsVersion sent = std::make_shared<const Settings>(defaultSettings());
        const SettingsVersion arrived = afterTravelling(sent);
        QCOMPARE(arrived->panelNamed(route::vote)->strategy, sent->panelNamed(route::vote)->strategy);
        QCOMPARE(wire::pack(arrived), wire::pack(sent));
    }

    void awkwardValuesArriveUnchanged() {
        const std::string bytes("caf\xC3\0\xFF\n", 7);
        QCOMPARE(afterTravelling(bytes), bytes);
        QCOMPARE(afterTravelling(QByteArray::fromStdString(bytes)).toStdString(), bytes);
        QVERIFY(std::isinf(afterTravelling(HUGE_VAL)));
        QVERIFY(std::isnan(afterTravelling(std::nan(""))));
        QVERIFY(afterTravelling(std::optional(json::value())).has_value());
        QCOMPARE(afterTravelling(Result<void>(std::unexpect, storageError("Full"))).error().message, "Full");
        QVERIFY(afterTravelling(Result<void>()).has_value());
        const json::value deepest = parseJson(std::string(256, '[') + std::string(256, ']')).value();
        QCOMPARE(afterTravelling(std::vector{deepest, deepest}).back(), deepest);
    }

    void anotherShapeIsRefused_data() {
        QTest::addColumn<QString>("written");
        for (const char* written : {"null", "[1, null]", "[1, null, 0, 0]", R"(["1", null, 0])", "[1, [2], 0]",
                                    "[1, null, 99]", "[1, null, -1]", "[1e30, null, 0]"})
            QTest::newRow(written) << written;
    }
    void anotherShapeIsRefused() {
        QFETCH(QString, written);
        Sample sample;
        QVERIFY(wire::unpack(parseJson(R"([1, ["a"], 2])").value(), sample));
        QVERIFY(!wire::unpack(parseJson(written.toStdString()).value(), sample));
    }
};

FUSION_TEST(WireTest)

} // namespace fusion

#include "wire_test.moc"
