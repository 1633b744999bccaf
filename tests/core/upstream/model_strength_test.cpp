#include "core/config/loading.h"
#include "core/upstream/models/model_strength.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {
namespace {

ModelInfo rated(const QString& id, const Settings& settings = defaultSettings()) {
    return describeModel({.name = "r"}, id.toStdString(), settings);
}

} // namespace

class ModelStrengthTest : public QObject {
    Q_OBJECT

private slots:
    void theIndexIsFoundUnderAnySpelling_data() {
        QTest::addColumn<double>("strength");
        QTest::newRow("claude-opus-4-5") << 149.9;
        QTest::newRow("anthropic/claude-opus-4.5") << 149.9;
        QTest::newRow("us.anthropic.claude-opus-4-5-20251101-v1:0") << 149.9;
        QTest::newRow("claude-sonnet-3-7-latest") << 141.6;
        QTest::newRow("gpt-4o-2024-08-06") << 129.1;
        QTest::newRow("gpt-35-turbo") << 117.8;
        QTest::newRow("models/gemini-3.1-pro-preview") << 154.8;
        QTest::newRow("deepseek-ai/DeepSeek-R1-0528") << 141.8;
        QTest::newRow("Meta-Llama-3.1-8B-Instruct") << 114.9;
        QTest::newRow("gemma3:27b-it-q4_K_M") << 130.8;
        QTest::newRow("gemma3:27b-it-q2_K") << 124.8;
    }
    void theIndexIsFoundUnderAnySpelling() {
        QFETCH(const double, strength);
        const ModelInfo model = rated(QTest::currentDataTag());
        QCOMPARE(model.strength.value(), strength);
        QVERIFY(model.strengthSource == ModelInfo::StrengthSource::Table);
    }

    void namesAreRankedStrongestFirst_data() {
        QTest::addColumn<QStringList>("ids");
        for (const char* order :
             {"gpt-8 gpt-7.2 gpt-7 gpt-7-mini gpt-5.5 gpt-7-nano o4-mini gpt-4o", "gpt-5.10 gpt-5.9",
              "claude-opus-6 claude-sonnet-6 claude-haiku-6 claude-haiku-4-5",
              "gemini-5-pro gemini-5-flash gemini-5-flash-lite gemma-5-27b", "grok-4.7 grok-4.20",
              "qwen4:72b qwen4:30b-a3b qwen4:14b qwen4:latest qwen4:0.6b",
              "deepseek-r1:70b deepseek-r1:14b deepseek-r1:1.5b", "deepseek-v5 deepseek-chat deepseek-coder:6.7b",
              "newcomer-70b newcomer-7b newcomer-360m"})
            QTest::newRow(order) << QString(order).split(' ');
    }
    void namesAreRankedStrongestFirst() {
        QFETCH(const QStringList, ids);
        for (qsizetype place = 1; place < ids.size(); ++place)
            QVERIFY2(rated(ids[place - 1]).strength > rated(ids[place]).strength, qPrintable(ids[place]));
    }

    void aLowPriceGivesAwayAnUnknownTier() {
        const auto at = [](double input) {
            return describeModel({.name = "r"}, "gpt-7-pebble", defaultSettings(), {.price = Price{input, 4 * input}})
                .strength.value();
        };
        QVERIFY(at(0.1) < at(2) - 5);
    }

    void theUsersOwnFigureComesFirst() {
        Settings settings = defaultSettings();
        settings.models["r/gpt-5"].strength = 99;
        QCOMPARE(rated("gpt-5", settings).strength.value(), 99.);
        QVERIFY(rated("gpt-5", settings).strengthSource == ModelInfo::StrengthSource::Measured);
    }

    void aliasesAndSnapshotsAreOneModel_data() {
        QTest::addColumn<bool>("same");
        QTest::newRow("claude-haiku-4-5 claude-haiku-4-5-20251001") << true;
        QTest::newRow("claude-opus-6-1 anthropic/claude-opus-6.1") << true;
        QTest::newRow("gemini-flash-latest gemini-5-flash-preview") << true;
        QTest::newRow("gpt-5.6 gpt-5.6-sol") << true;
        QTest::newRow("qwen3:14b qwen3:14b-q8_0") << true;
        QTest::newRow("newcomer newcomer-2027-01-05") << true;
        QTest::newRow("qwen3:14b qwen3:8b") << false;
        QTest::newRow("gpt-7 gpt-7-mini") << false;
        QTest::newRow("claude-opus-6 claude-opus-6-1") << false;
        QTest::newRow("deepseek-r1 deepseek-v3") << false;
        QTest::newRow("newcomer-101 newcomer-102") << false;
    }
    void aliasesAndSnapshotsAreOneModel() {
        QFETCH(const bool, same);
        const QStringList ids = QString(QTest::currentDataTag()).split(' ');
        QCOMPARE(isSameModel(rated(ids[0]), rated(ids[1])), same);
    }
};

FUSION_TEST(ModelStrengthTest)

} // namespace fusion

#include "model_strength_test.moc"
