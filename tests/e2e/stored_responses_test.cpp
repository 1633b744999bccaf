// previous_response_id, item_reference, compaction and the count of input tokens.
#include "core/server/response_store.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_rig.h"

#include <QTest>

#include <format>

namespace fusion {

class StoredResponsesTest : public QObject {
    Q_OBJECT

    static json::value ask(GatewayRig& rig, json::object body, const std::string& route = {}, Headers headers = {}) {
        body.emplace("model", "fusion-single");
        const ClientCall& call = rig.post("/v1/responses" + route, writeJson(body), std::move(headers)).wait();
        return call.events().empty() ? call.document() : json::parse(call.events().back().data).at("response");
    }
    static json::value fromUser(std::string_view text) { return {{"role", "user"}, {"content", text}}; }
    static json::value referenceTo(const json::value& reply) {
        return {{"type", "item_reference"}, {"id", reply.at_pointer("/output/0/id")}};
    }
    /// The contents of the newest call's messages.
    static std::string seen(const GatewayRig& rig) {
        std::string contents;
        for (const json::value& message : arrayAt(rig.provider.lastCall().body, "messages"))
            contents.append(stringAt(message, "content")).append("|");
        return contents;
    }
    static std::string faultOf(const json::value& reply) {
        const json::value& error = member(reply, "error");
        return std::format("{} {}", stringAt(error, "param"), stringAt(error, "code"));
    }

private slots:
    void aChainOfResponsesIsOneConversation() {
        GatewayRig rig;
        const json::value first = ask(rig, {{"input", "One"}, {"instructions", "Old"}});
        const json::value second =
            ask(rig, {{"input", "Two"}, {"previous_response_id", first.at("id")}, {"stream", true}});
        QCOMPARE(second.at("previous_response_id"), first.at("id"));
        QCOMPARE(second.at("store"), true);
        ask(rig, {{"input", "Three"}, {"previous_response_id", second.at("id")}, {"instructions", "New"}});
        QCOMPARE(seen(rig), "New|One|Answer from single.|Two|Answer from single.|Three|");
        ask(rig, {{"input", "Branch"}, {"previous_response_id", first.at("id")}});
        QCOMPARE(seen(rig), "One|Answer from single.|Branch|");
        const json::value wrong = json::array(1, json::object{{"role", "robot"}});
        QCOMPARE(faultOf(ask(rig, {{"input", wrong}, {"previous_response_id", first.at("id")}})),
                 "input[0].role invalid_request");
    }

    void aProviderNeverGetsTheGatewaysIds() {
        GatewayRig rig(R"({"provider": {"protocol": "responses"}})");
        const json::value first = ask(rig, {{"input", "One"}});
        QCOMPARE(ask(rig, {{"input", "Two"}, {"previous_response_id", first.at("id")}}).at("status"), "completed");
        const std::string& body = rig.provider.lastCall().rawBody;
        QVERIFY(body.contains("One") && !body.contains("previous") && !body.contains("msg_"));
    }

    void aReferenceStandsForItsItem() {
        GatewayRig rig;
        const json::value first = ask(rig, {{"input", "One"}, {"stream", true}});
        const json::value bare = json::object{{"id", first.at_pointer("/output/0/id")}};
        for (const json::value& reference : {referenceTo(first), bare}) {
            ask(rig, {{"input", json::array{fromUser("One"), reference, fromUser("Two")}}});
            QCOMPARE(seen(rig), "One|Answer from single.|Two|");
        }
    }

    void storeFalseKeepsNothing() {
        GatewayRig rig;
        const json::value first = ask(rig, {{"input", "One"}, {"store", false}});
        QCOMPARE(first.at("store"), false);
        QCOMPARE(faultOf(ask(rig, {{"input", "Two"}, {"previous_response_id", first.at("id")}})),
                 "previous_response_id previous_response_not_found");
        QCOMPARE(faultOf(ask(rig, {{"input", json::array{fromUser("One"), referenceTo(first)}}})),
                 "input[1].id not_found");
        QCOMPARE(rig.provider.calls().size(), 1U);
    }

    void oneKeyCannotReachAnothersReplies() {
        GatewayRig rig(R"({"server": {"keys": {"ci": {"key": "ci-key-0123456789abcdef"}}}})");
        const Headers ci{{"authorization", "Bearer ci-key-0123456789abcdef"}};
        const json::value first = ask(rig, {{"input", "One"}}, "", ci);
        const json::object next{{"input", "Two"}, {"previous_response_id", first.at("id")}};
        for (const char* route : {"", "/compact", "/input_tokens"}) {
            QCOMPARE(faultOf(ask(rig, next, route)), "previous_response_id previous_response_not_found");
            QVERIFY(member(ask(rig, next, route, ci), "error").is_null());
            QCOMPARE(rig.newestRun().origin.keyName, "ci");
        }
        QCOMPARE(faultOf(ask(rig, {{"input", json::array(1, referenceTo(first))}})), "input[0].id not_found");
    }

    void theLeastRecentlyUsedGoFirst() {
        ResponseStore store(10'000);
        const auto keep = [&](const std::string& id, const std::string& keyName) {
            store.keeperFor({{"input", std::string(3000, 'x')}}, keyName)({{"id", id}, {"output", json::array()}});
        };
        const auto has = [&](const std::string& id, const std::string& keyName) {
            json::object request{{"previous_response_id", id}};
            return store.resolve(request, keyName).has_value();
        };
        keep("theirs", "ci");
        for (const char* id : {"a", "b", "c"})
            keep(id, "");
        QVERIFY(has("a", ""));
        keep("d", "");
        QVERIFY(has("a", "") && !has("b", "") && has("c", "") && has("d", ""));
        QVERIFY(has("theirs", "ci") && !has("theirs", ""));
    }

    void referencesCannotGrowARequestWithoutBound() {
        ResponseStore store(10'000);
        const json::value item{{"id", "big"}, {"content", std::string(3000, 'x')}};
        store.keeperFor({}, "")({{"id", "r"}, {"output", json::array(1, item)}});
        json::object request{{"input", json::array(4, json::object{{"id", "big"}})}};
        QCOMPARE(store.resolve(request, "").error_or(Error()).field, "input");
    }

    void aCompactionsOutputWorksAsTheNextInput() {
        GatewayRig rig;
        const json::value first = ask(rig, {{"input", "Design the architecture"}});
        rig.provider.onCall([](FakeCall& call) { call.answer("The note 备注"); });
        const json::value compacted =
            ask(rig, {{"model", "fusion-critical"}, {"previous_response_id", first.at("id")}}, "/compact");
        QCOMPARE(rig.provider.calls().size(), 2U);
        QVERIFY(seen(rig).starts_with("Design the architecture|Answer from single.|"));
        QCOMPARE(compacted.at("object"), "response.compaction");
        QCOMPARE(compacted.at_pointer("/output/1/type"), "compaction");
        QCOMPARE(compacted.at_pointer("/usage/total_tokens"), 120);

        rig.stop();
        rig.start();
        json::array input = compacted.at("output").as_array();
        input.push_back(fromUser("Go on"));
        ask(rig, {{"model", "fusion-auto"}, {"input", input}});
        QCOMPARE(rig.provider.calls().size(), 3U);
        QCOMPARE(seen(rig), "Design the architecture|The earlier part of this conversation was compacted into this "
                            "note:\n\nThe note 备注|Go on|");
    }

    void halfASummaryCompactsNothing() {
        GatewayRig rig;
        rig.provider.onCall([](FakeCall& call) { call.text("The no").finish(StopReason::Length); });
        QCOMPARE(faultOf(ask(rig, {{"input", "One"}}, "/compact")), " malformed_reply");
    }

    void inputTokensAreEstimatedWithoutACall() {
        GatewayRig rig;
        const json::value first = ask(rig, {{"input", std::string(400, 'x')}});
        QCOMPARE(writeJson(ask(rig, {{"input", std::string(400, 'x')}, {"model", nullptr}}, "/input_tokens")),
                 R"({"input_tokens":104,"object":"response.input_tokens"})");
        QCOMPARE(ask(rig, {{"previous_response_id", first.at("id")}}, "/input_tokens").at("input_tokens"), 113);
        QCOMPARE(rig.provider.calls().size(), 1U);
    }
};

FUSION_TEST(StoredResponsesTest)

} // namespace fusion

#include "stored_responses_test.moc"
