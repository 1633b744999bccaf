#include "core/upstream/models/model_info.h"
#include "core/upstream/models/model_table.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

class ModelTableTest : public QObject {
    Q_OBJECT

    static ModelTable sample() {
        const auto at = [](double input) {
            return json::object{{"cost", {{"input", input}, {"output", input}}},
                                {"limit", json::object{{"context", 1000}}}};
        };
        const auto retiredAt = [&](double input) {
            json::object entry = at(input);
            entry["status"] = "deprecated";
            entry["release_date"] = "2026-03";
            return entry;
        };
        const auto offering = [](json::object models) { return json::object{{"models", std::move(models)}}; };
        return ModelTable::fromCatalogue(
            json::object{
                {"openai", offering({{"gpt-9", at(2)}, {"gpt-9-2026-01-01", retiredAt(7)}, {"gpt-8", at(-1)}})},
                {"anthropic", offering({{"claude-opus-9-1", at(5)}})},
                {"google", offering({{"gemma-9", json::object()}})},
                {"alibaba", offering({{"kimi-k9", retiredAt(4)}})},
                {"plan", offering({{"minimax-m9", at(0)}})},
                {"openrouter", offering({{"openai/gpt-9", at(3)},
                                         {"moonshotai/kimi-k9", at(1)},
                                         {"google/gemma-9", at(0.5)},
                                         {"google/gemma-9:free", at(0)},
                                         {"openrouter/auto", at(9)}})}},
            {});
    }

private slots:
    void aPromptIsSizedByTheLimitOnInput() {
        QCOMPARE(describeModel({.preset = "openai"}, "gpt-5", {}).contextWindow, 272'000);
        QCOMPARE(describeModel({}, "openai/gpt-5", {}, {.contextWindow = 400'000}).contextWindow, 272'000);
        QCOMPARE(describeModel({}, "gpt-5", {}, {.contextWindow = 900'000}).contextWindow, 900'000);
        const ModelFacts downloaded = catalogueFacts(parseJson(R"({"limit": {"context": 400, "input": 272},
            "cost": {"input": 1, "output": 4}, "experimental": {"modes": {"fast":
                {"cost": {"output": 10}, "provider": {"body": {"service_tier": "priority"}}}}}})")
                                                         .value());
        const ModelInfo model = describeModel({}, "new-1", {}, downloaded);
        QCOMPARE(model.contextWindow, 272);
        QCOMPARE(model.price.value().serviceTiers.at("priority"), 2.5);
    }

    void theOwnPriceWinsThenTheMakersThenTheHigher_data() {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<QString>("id");
        QTest::addColumn<double>("input");
        constexpr double unknown = -9;
        QTest::newRow("own") << "openrouter" << "openai/gpt-9" << 3.;
        QTest::newRow("own, though lower") << "openrouter" << "moonshotai/kimi-k9" << 1.;
        QTest::newRow("own, under another name") << "qwen" << "kimi-k9" << 4.;
        QTest::newRow("own and free") << "openrouter" << "google/gemma-9:free" << 0.;
        QTest::newRow("own has none") << "gemini" << "models/gemma-9" << 0.5;
        QTest::newRow("the maker's") << "" << "openai/gpt-9" << 2.;
        QTest::newRow("the higher") << "kimi" << "Kimi-K9" << 4.;
        QTest::newRow("a listed date") << "" << "x/gpt-9-2026-01-01" << 7.;
        QTest::newRow("another date") << "openai" << "gpt-9-2026-05-05" << 2.;
        QTest::newRow("latest") << "" << "claude-opus-9.1-latest" << 5.;
        QTest::newRow("Vertex") << "" << "claude-opus-9-1@20260101" << 5.;
        QTest::newRow("Bedrock") << "" << "us.anthropic.claude-opus-9-1-20260101-v1:0" << 5.;
        QTest::newRow("a snapshot") << "kimi" << "kimi-k9-0905-preview" << 4.;
        QTest::newRow("another tier") << "openai" << "gpt-9-pro" << unknown;
        QTest::newRow("another version") << "openai" << "gpt-9.1" << unknown;
        QTest::newRow("a stranger's plan") << "minimax" << "MiniMax-M9" << unknown;
        QTest::newRow("a stranger's router") << "" << "auto" << unknown;
        QTest::newRow("negative") << "openai" << "gpt-8" << unknown;
    }
    void theOwnPriceWinsThenTheMakersThenTheHigher() {
        QFETCH(QString, preset);
        QFETCH(QString, id);
        const ModelFacts facts = sample().facts({.preset = preset.toStdString()}, id.toStdString());
        QTEST(facts.price.value_or(Price{.input = -9}).input, "input");
    }

    void limitsAreNotLentToASnapshotOrALocalServer() {
        QCOMPARE(sample().facts({}, "gpt-9").contextWindow, 1000);
        QVERIFY(!sample().facts({}, "gpt-9-1106-preview").contextWindow);
        QVERIFY(!sample().facts({.local = true}, "gpt-9").contextWindow);
    }

    void onlyItsProviderOrItsMakerRetiresAModel() {
        QCOMPARE(sample().facts({.preset = "qwen"}, "kimi-k9").deprecated, true);
        QCOMPARE(sample().facts({}, "gpt-9-2026-01-01").deprecated, true);
        QCOMPARE(sample().facts({}, "gpt-9").deprecated, false);
        QVERIFY(!sample().facts({.preset = "kimi"}, "kimi-k9").deprecated.value_or(false));
        QVERIFY(sample().facts({}, "kimi-k9").released == std::chrono::sys_days(std::chrono::year(2026) / 3 / 1));
    }

    void everyPresetHasPricesWithNoDownload_data() {
        QTest::addColumn<QString>("id");
        QTest::newRow("openrouter") << "anthropic/claude-opus-5.5";
        QTest::newRow("openai") << "gpt-6.1-sol";
        QTest::newRow("anthropic") << "claude-sonnet-5-5";
        QTest::newRow("deepseek") << "deepseek-v4-pro";
        QTest::newRow("qwen") << "qwen3.8-max";
        QTest::newRow("kimi") << "kimi-k2.6";
        QTest::newRow("glm") << "glm-5.1";
        QTest::newRow("glm-china") << "glm-5.1";
        QTest::newRow("minimax") << "MiniMax-M3";
        QTest::newRow("gemini") << "models/gemini-flash-latest";
    }
    void everyPresetHasPricesWithNoDownload() {
        QFETCH(QString, id);
        const ModelInfo model = describeModel({.preset = QTest::currentDataTag()}, id.toStdString(), {});
        QVERIFY(model.price.value_or(Price{}).output > 0);
        QVERIFY(model.contextWindow > 100'000);
        QVERIFY(model.maxOutput && model.released && model.vision && model.chat);
        QCOMPARE(model.tools, true);
    }
};

FUSION_TEST(ModelTableTest)

} // namespace fusion

#include "model_table_test.moc"
