#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/models/model_info.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

class ModelInfoTest : public QObject {
    Q_OBJECT

    static ModelInfo described(const QString& id) { return describeModel({.name = "relay"}, id.toStdString(), {}); }

private slots:
    void namesSplitAtPunctuationAndDigits() {
        QCOMPARE(joined(nameTokens("Qwen3-Coder:30b"), " "), "qwen 3 coder 30 b");
        QCOMPARE(joined(nameTokens("【官转】特价claude"), " "), "官转 特价 claude");
        QCOMPARE(joined(described("mini/MiniMax-M2.7").tokens, " "), "minimax m 2 7");
    }

    void theNameGivesFamilyMakerAndVersion_data() {
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* id, const char* expected) { QTest::newRow(id) << expected; };
        row("claude-opus", "claude anthropic");
        row("claude-opus-4-6", "claude anthropic 4 6");
        row("claude-opus-4-20250514", "claude anthropic 4");
        row("us.anthropic.claude-3-5-sonnet-20241022-v2:0", "claude anthropic 3 5");
        row("claude/deepseek-v4-pro", "deepseek deepseek 4");
        row("hewei/MiniMax-M2.7", "minimax minimax 2 7");
        row("DeepSeek-R1-Distill-Qwen-32B", "deepseek deepseek 1");
        row("gemini-2.5-pro-preview-05-06", "gemini google 2 5");
        row("gemma-3-27b-it", "gemma google 3");
        row("gpt-5-2025-08-07", "gpt openai 5");
        row("gpt-4-0613", "gpt openai 4");
        row("gpt-oss-120b", "gpt-oss openai");
        row("o3-mini", "gpt openai 3");
        row("Qwen2.5-1.5B-Instruct", "qwen alibaba 2 5");
        row("qwen-plus-2025-07-28", "qwen alibaba");
        row("mixtral:8x7b-q4_0", "mistral mistral");
        row("command-r-08-2024", "command cohere");
        row("vendor/model-y:free", "model model");
        row("???", "relay/??? relay/???");
    }
    void theNameGivesFamilyMakerAndVersion() {
        const ModelInfo model = described(QTest::currentDataTag());
        QString found = toQString(model.family + ' ' + model.maker);
        for (const int number : model.version)
            found += ' ' + QString::number(number);
        QTEST(found, "expected");
    }

    void onlyChatModelsChat() {
        for (const char* id : {"text-embedding-3-small", "BAAI/bge-reranker-v2-m3", "whisper-1", "gpt-4o-mini-tts",
                               "dall-e-3", "gpt-image-1", "nomic-embed-text:latest", "omni-moderation-latest"})
            QVERIFY2(!described(id).chat, id);
        for (const char* id : {"gpt-4o", "qwen3-vl-plus", "image/claude-opus", "llama-3.2-11b-vision-instruct"})
            QVERIFY2(described(id).chat, id);
    }

    void overridesOutrankAListWhichOutranksTheTable() {
        Settings settings;
        settings.models["relay/openai/gpt-4o-2024-11-20"] = {.family = "own", .contextWindow = 1000};
        const ModelInfo model = describeModel({.name = "relay", .priceMultiplier = 2}, "openai/gpt-4o-2024-11-20",
                                              settings, {.contextWindow = 2000, .maxOutput = 300});
        QCOMPARE(model.family, "own");
        QCOMPARE(model.contextWindow, 1000);
        QCOMPARE(model.maxOutput, 300);
        QCOMPARE(model.price,
                 (Price{.input = 5, .output = 20, .cachedInput = 2.5, .serviceTiers = {{"priority", 1.7}}}));
    }

    void anUnknownPriceIsNotZeroButALocalOneIs() {
        QVERIFY(!described("mystery").price);
        QCOMPARE(describeModel({.name = "home", .local = true}, "gpt-4o", {}).price, Price{});
    }

    void aListsFactsAreReadAndSurviveTheDisk() {
        const ModelFacts facts = listedFacts(
            json::object{{"context_length", 9000},
                         {"top_provider", json::object{{"max_completion_tokens", 700}}},
                         {"supported_parameters", json::array{"seed", "top_p"}},
                         {"architecture", json::object{{"input_modalities", json::array{"text", "image"}},
                                                       {"output_modalities", json::array{"image", "audio"}}}},
                         {"pricing", json::object{{"prompt", "0.000002"}, {"completion", "0.000004"}}}});
        QCOMPARE(facts, (ModelFacts{false, 9000, 700, false, true, Price{.input = 2, .output = 4}}));
        QCOMPARE(catalogueFacts(catalogueEntry(facts)), facts);
    }

    void aPriceThatVariesIsUnknown() {
        const json::object pricing{{"prompt", "-1"}, {"completion", "-1"}};
        QCOMPARE(listedFacts(json::object{{"context_length", 0}, {"pricing", pricing}}), ModelFacts{});
    }
};

FUSION_TEST(ModelInfoTest)

} // namespace fusion

#include "model_info_test.moc"
