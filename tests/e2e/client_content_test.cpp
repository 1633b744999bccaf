// What clients send reaches every model of a run, and what a provider streams reaches the client in its order.
#include "core/text/strings.h"
#include "tests/e2e/agent_rig.h"
#include "tests/runner/test_runner.h"

#include <QTest>

#include <format>

namespace fusion {

class ClientContentTest : public QObject {
    Q_OBJECT

    static std::string speaking(Protocol protocol) {
        return std::format(R"({{"provider": {{"protocol": "{}"}}}})", nameOf(protocol));
    }
    static json::object documentOf(const QByteArray& pdf) {
        return {{"type", "document"},
                {"source",
                 {{"type", "base64"}, {"media_type", "application/pdf"}, {"data", pdf.toBase64().toStdString()}}}};
    }
    static std::string withContent(std::string_view model, const json::value& part) {
        const json::object message{{"role", "user"}, {"content", json::array(1, part)}};
        return writeJson({{"model", model}, {"messages", json::array(1, message)}});
    }

private slots:
    void everyCallOfARunCarriesThePrivacyFields_data() {
        QTest::addColumn<Protocol>("provider");
        QTest::addColumn<std::string>("model");
        for (const Protocol provider : {Protocol::Chat, Protocol::Messages, Protocol::Responses}) {
            for (const char* model : {"fusion-fast", "fusion-review", "fusion-vote", "fusion-cascade"})
                QTest::newRow(std::format("{} {}", model, nameOf(provider)).c_str()) << provider << std::string(model);
        }
    }
    void everyCallOfARunCarriesThePrivacyFields() {
        QFETCH(const Protocol, provider);
        QFETCH(const std::string, model);
        GatewayRig rig(speaking(provider));
        const std::string preferences = R"({"zdr":true,"data_collection":"deny","ignore":["leaky"]})";
        QCOMPARE(rig.chat(model, "Design it", R"({"store": false, "provider": )" + preferences + '}').wait().status,
                 200);
        QVERIFY(rig.provider.calls().size() > 1);
        for (const FakeCall* call : rig.provider.calls()) {
            QCOMPARE(writeJson(member(call->body, "provider")), preferences);
            QCOMPARE(writeJson(member(call->body, "store")), provider == Protocol::Messages ? "null" : "false");
        }
    }

    void aClaudeWorkersTranscriptIsNotWrittenToTheCache() {
        GatewayRig rig(R"({"provider": {"protocol": "anthropic", "models": ["claude-opus-5", "judge"]},
                           "roles": {"critic": {"model": "fake/claude-opus-5"}, "judge": {"model": "fake/judge"}}})");
        QCOMPARE(rig.chat("fusion-fast", "Design it").wait().status, 200);
        const json::value& body = rig.callTo("claude-opus-5").body;
        QVERIFY(!writeJson(body.at("messages")).contains("cache_control"));
        QVERIFY(writeJson(body.at("system")).contains("cache_control"));
    }

    void aLimitOfZeroIsOneCallThatWritesNothing() {
        for (const auto& [provider, limit] : {std::pair{Protocol::Messages, 0}, {Protocol::Chat, 1}}) {
            GatewayRig rig(speaking(provider));
            for (const char* model : {"fusion-critical", "fusion-vote"}) {
                const std::size_t before = rig.provider.calls().size();
                const json::value reply =
                    rig.post("/v1/messages", chatBody(model, "Design it", R"({"max_tokens": 0})")).wait().document();
                QCOMPARE(writeJson(reply.at("content")) + writeJson(reply.at("stop_reason")), R"([]"max_tokens")");
                QCOMPARE(rig.provider.calls().size(), before + 1);
                QCOMPARE(integerAt(rig.provider.lastCall().body, "max_tokens"), limit);
                QCOMPARE(boolAt(rig.provider.lastCall().body, "stream"), limit > 0);
            }
        }
    }

    void aDocumentsContentIsCounted() {
        GatewayRig rig;
        const auto count = [&](const json::value& part) {
            return integerAt(rig.post("/v1/messages/count_tokens", withContent("m", part)).wait().document(),
                             "input_tokens")
                .value_or(0);
        };
        const QString line = QString("word ").repeated(20);
        const json::object source{{"type", "text"}, {"data", line.repeated(40).toStdString()}};
        for (const json::object& block :
             {json::object{{"type", "document"}, {"source", source}}, documentOf(pdfWith(QStringList(40, line)))}) {
            const std::int64_t tokens = count(block);
            QVERIFY2(tokens >= 1000 && tokens < 1200, std::to_string(tokens).c_str());
        }
        QCOMPARE(count(documentOf(pdfWith({"", ""}))) / 100, 24);
    }

    void aProviderThatTakesNoFilesGetsThePdfsText() {
        GatewayRig rig;
        rig.provider.onCall([](FakeCall& call) {
            call.rawBody.contains("file_data") ? call.fail(400, "unknown variant `file`, expected `text`")
                                               : call.answer("912");
        });
        const std::string body = withContent("fusion-single", documentOf(pdfWith({"The rent is 912 euros"})));
        for (const std::size_t calls : {2U, 3U}) {
            QCOMPARE(rig.post("/v1/messages", body).wait().status, 200);
            QCOMPARE(rig.provider.calls().size(), calls);
            QVERIFY(rig.provider.lastCall().rawBody.contains("The rent is 912 euros"));
        }
    }

    void aModelThatSeesGetsTheImage() {
        GatewayRig rig(R"({"models": {"fake/single": {"vision": false}, "fake/spare": {"vision": true}}})");
        const std::string question = R"({"role": "user", "content": [{"type": "text", "text": "What is this?"},
            {"type": "image_url", "image_url": {"url": "data:image/png;base64,QUJD"}}]})";
        const std::string followUp =
            R"(, {"role": "assistant", "content": "A cat."}, {"role": "user", "content": "Colour?"})";
        for (const std::string& messages : {question, question + followUp}) {
            QCOMPARE(rig.chat("fusion-auto", "", R"({"messages": [)" + messages + "]}").wait().status, 200);
            QCOMPARE(rig.provider.lastCall().model, "spare");
            QVERIFY(rig.provider.lastCall().rawBody.contains("QUJD"));
        }
    }

    void aClientThatDoesNotStreamGetsNoThoughts() {
        GatewayRig rig;
        const std::string thoughts = QString("Add them. ").repeated(60).toStdString() + "\n</think>\n\n";
        rig.provider.onCall([&](FakeCall& call) {
            call.text(thoughts).answer(call.model == "judge" ? "## Internal analysis\nFine.\n## Public answer\n42"
                                                             : "42");
        });
        for (const char* model : {"fusion-single", "fusion-vote", "fusion-fast"}) {
            QCOMPARE(rig.chat(model, "What is 40 + 2?").wait().text(), "42");
            QCOMPARE(rig.newestRun().answer, "42");
        }
        QVERIFY(!rig.provider.lastCall("judge").rawBody.contains("Add them."));
    }

    void blocksOfMessagesKeepTheirOrder_data() {
        QTest::addColumn<std::string>("model");
        for (const char* model : {"fake/single", "fusion-single", "fusion-fast", "fusion-vote"})
            QTest::newRow(model) << std::string(model);
    }
    void blocksOfMessagesKeepTheirOrder() {
        QFETCH(const std::string, model);
        const json::array blocks = json::parse(R"([
            [{"type": "compaction", "content": null, "encrypted_content": null},
             {"type": "compaction_delta", "content": "So far", "encrypted_content": "sealed"}],
            [{"type": "text", "text": ""}, {"type": "text_delta", "text": "I will look."}],
            [{"type": "server_tool_use", "id": "s", "name": "web_search", "input": {}},
             {"type": "input_json_delta", "partial_json": "{}"}],
            [{"type": "web_search_tool_result", "tool_use_id": "s", "content": []}],
            [{"type": "text", "text": ""}, {"type": "text_delta", "text": "It says "}],
            [{"type": "text", "text": ""}, {"type": "text_delta", "text": "42"},
             {"type": "citations_delta", "citation": {"type": "web_search_result_location", "url": "u"}}]])")
                                       .as_array();
        GatewayRig rig(speaking(Protocol::Messages));
        rig.provider.onCall([&](FakeCall& call) {
            for (int index = 0; const json::value& block : blocks) {
                call.raw(sseEvent("content_block_start", {{"index", index}, {"content_block", block.at(0)}}));
                for (std::size_t piece = 1; piece < block.as_array().size(); ++piece)
                    call.raw(sseEvent("content_block_delta", {{"index", index}, {"delta", block.at(piece)}}));
                call.raw(sseEvent("content_block_stop", {{"index", index++}}));
            }
            call.raw(sseEvent("message_delta", {{"delta", json::object{{"stop_reason", "end_turn"}}}})).end();
        });
        json::array received;
        const std::string body = chatBody(model, "Look it up", R"({"stream": true, "max_tokens": 900,
            "tools": [{"type": "web_search_20250305", "name": "web_search"}]})");
        for (const SseEvent& event : rig.post("/v1/messages", body).wait().events()) {
            const json::value data = json::parse(event.data);
            if (event.name == "content_block_start")
                received.push_back(json::array(1, data.at("content_block")));
            else if (event.name == "content_block_delta")
                received.at(data.at("index").as_int64()).as_array().push_back(data.at("delta"));
        }
        QVERIFY2(received == blocks, writeJson(received).c_str());
    }

    void itemsOfResponsesKeepTheirOrderAndCitations() {
        const std::string output =
            R"([{"type": "web_search_call", "id": "ws_1"}, {"type": "message", "role": "assistant",
            "content": [{"type": "output_text", "text": "42", "annotations": [{"type": "url_citation", "url": "u"}]}]}])";
        GatewayRig rig(speaking(Protocol::Responses));
        rig.provider.onCall([&](FakeCall& call) { call.respond(200, R"({"output": )" + output + '}'); });
        const ClientCall& call =
            rig.post("/v1/responses", R"({"model": "fusion-single", "input": "Look", "stream": true})").wait();
        const json::value items = json::parse(call.events().back().data).at_pointer("/response/output");
        QCOMPARE(items.as_array().size(), 2U);
        QCOMPARE(items.at(0), json::parse(output).at(0));
        QCOMPARE(items.at_pointer("/1/content"), json::parse(output).at_pointer("/1/content"));
    }

    void aClientThatStreamsGetsItsModelsSignature() {
        GatewayRig rig(speaking(Protocol::Messages));
        rig.provider.onCall([](FakeCall& call) {
            call.respond(200,
                         R"({"type": "message", "content": [{"type": "thinking", "thinking": "Hm", "signature": "c2ln"},
                                  {"type": "text", "text": "42"}]})");
        });
        const std::string body =
            chatBody("fake/single", "Think", R"({"stream": true, "thinking": {"type": "adaptive"}})");
        QVERIFY(rig.post("/v1/messages", body).wait().body.contains(R"("signature":"c2ln")"));
    }
};

FUSION_TEST(ClientContentTest)

} // namespace fusion

#include "client_content_test.moc"
