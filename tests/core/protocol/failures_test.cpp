#include "core/time/calendar.h"
#include "tests/core/protocol/wire_scripts.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion::scripts {

class FailuresTest : public QObject {
    Q_OBJECT

    static std::string saying(const std::string& message) { return "{'error':{'message':'" + message + "'}}"; }

private slots:
    void classesByWordsBeforeStatus_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<std::string>("body");
        QTest::addColumn<std::string>("expected");
        const auto row = [](int status, const std::string& body, const std::string& expected) {
            QTest::newRow((std::to_string(status) + body).c_str()) << status << body << expected;
        };
        row(429, "{'error':{'message':'Check your plan','code':'insufficient_quota'}}", "no_credit 402");
        row(400, saying("Your credit balance is too low to access the API"), "no_credit 402");
        row(402, "", "no_credit 402");
        row(400, "{'code':'Arrearage','message':'Access denied'}", "no_credit 402");
        row(403, "{'error':{'type':'exceeded_current_quota_error','message':'suspended'}}", "no_credit 402");
        row(403, saying("Insufficient account balance"), "no_credit 402");
        row(429, "{'error':{'code':'1113','message':'x'}}", "no_credit 402");
        row(500, saying("余额不足"), "no_credit 402");
        row(429, saying("You exceeded your current quota. Please retry in 12s."), "rate_limited 429 retryable");
        row(429, saying("Input tokens exceed your limit of 30000 per minute"), "rate_limited 429 retryable");
        row(429, "{'error':{'code':'1309','message':'x'}}", "no_credit 402");
        row(429, saying("Free allocated quota exceeded."), "no_credit 402");
        for (const std::string words :
             {"Allocated quota exceeded", "You exceeded your current quota: error-code#token-limit"})
            row(429, "{'error':{'code':'insufficient_quota','message':'" + words + "'}}", "rate_limited 429 retryable");
        row(401, saying("no"), "authentication 401");
        row(400, "[{'error':{'code':400,'message':'API key not valid','status':'INVALID_ARGUMENT'}}]",
            "authentication 401");
        row(403, saying("Not in your region"), "forbidden 403");
        row(404, "{'error':'no such model'}", "not_found 404");
        row(422, "{'detail':'bad'}", "invalid_request 400");
        row(400, saying("max_tokens has to lie in [1, 8192]"), "invalid_request 400");
        row(400, "{'error':{'code':'content_filter','message':'no'}}", "refusal 400");
        row(500, "oops", "provider 500 retryable");
        row(500, saying("Content exists risk"), "refusal 400");
        row(501, "oops", "provider 501");
        for (const int status : {520, 521, 522, 523})
            row(status, "<html>Cloudflare</html>", "unavailable 502 retryable");
        row(402, "{'error':{'message':'Add more credits','metadata':{'limit_source':'openrouter_in_flight_budget'}}}",
            "rate_limited 429 retryable");
        row(403, "{'error':{'message':'Budget limit exceeded','metadata':{'limit_source':'openrouter_key_limit'}}}",
            "no_credit 402");
        row(403, saying("Missing Authorization header"), "authentication 401");
        row(502, "<html>Bad gateway</html>", "unavailable 502 retryable");
        row(529, "{'type':'error','error':{'type':'overloaded_error'}}", "unavailable 529 retryable");
        row(504, "", "timeout 504 retryable");
    }
    void classesByWordsBeforeStatus() {
        QFETCH(int, status);
        QFETCH(std::string, body);
        QFETCH(std::string, expected);
        const Error error = failure(status, longForm(body));
        QCOMPARE(std::format("{} {}{}", nameOf(error.kind), error.status, error.retryable ? " retryable" : ""),
                 expected);
    }

    void putsEveryOverflowInOneForm_data() {
        QTest::addColumn<std::string>("body");
        QTest::addColumn<int>("tokens");
        QTest::addColumn<int>("limit");
        const auto row = [](const std::string& body, int tokens = 1001, int limit = 1000) {
            QTest::newRow(body.c_str()) << body << tokens << limit;
        };
        row("{'error':{'code':'context_length_exceeded','message':'Too much'}}");
        row(saying("The maximum context length is 8192 tokens. However, your messages resulted in 9000 tokens."), 9000,
            8192);
        row(saying("prompt is too long: 210000 tokens > 200000 maximum"), 210000, 200000);
        row(saying("The maximum context length is 128,000 tokens. However, you requested about 140000 tokens (108000 "
                   "of text input, 32000 in the output)."),
            140000, 128000);
        row(saying("Range of input length should be [1, 30720]"), 30721, 30720);
        row(saying("Your request exceeded model token limit: 262144 (requested: 270000)"), 270000, 262144);
        row("{'error':{'code':'1261','message':'x'}}");
        row("{'error':{'code':1261}}");
        row("{'error':'Context size has been exceeded.'}");
        row("{'error':{'type':'exceed_context_size_error','message':'x','n_prompt_tokens':5000,'n_ctx':4096}}", 5000,
            4096);
        row('[' + saying("The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).") +
                ']',
            1200000, 1048576);
        row("{'error':{'message':'Provider returned error','metadata':{'raw':'Input is too long for requested "
            "model'}}}");
        row("{'base_resp':{'status_code':2013,'status_msg':'context window exceeds limit'}}");
    }
    void putsEveryOverflowInOneForm() {
        QFETCH(std::string, body);
        QFETCH(int, tokens);
        QFETCH(int, limit);
        Target target = targetFor(Protocol::Chat);
        target.contextWindow = 1000;
        const Error expected = contextOverflow(tokens, limit);
        QCOMPARE(failure(400, longForm(body), greeting(), target).message, expected.message);
        QCOMPARE(failure(502, longForm(body), greeting(), target), expected);
        QCOMPARE(read(dataEvent(body), target).reply.error(), expected);
    }

    void aPageIsNamedAsNoApiReply() {
        for (const Error& error : {failure(502, "\n<html>x</html>"), read("<html>x</html>").reply.error()}) {
            QVERIFY(error.message.contains("https://relay.example/v1/x"));
            QVERIFY(error.message.contains("not an API reply"));
        }
    }

    void quotesOnlyValidText() {
        const Error error = failure(500, "bad \xff" + std::string(100000, 'x'));
        QVERIFY(error.message.size() < 3000);
        QVERIFY(parseJson(clientCodec(Protocol::Chat).encodeError(error)));
    }

    void namesWhereARedirectLeads() {
        const Error error = classifyFailure({.status = 308, .headers = {{"location", "https://b.example"}}}, greeting(),
                                            targetFor(Protocol::Chat));
        QCOMPARE(error.status, 502);
        QVERIFY(error.message.contains("https://b.example"));
    }

    void readsRetryAfter() {
        const auto seconds = [](const std::string& value) {
            const HttpFailure limited{
                .status = 429, .headers = {{"retry-after", value}}, .now = fromIsoTime("2026-03-01T09:30:00.000Z")};
            return classifyFailure(limited, greeting(), targetFor(Protocol::Chat))
                .retryAfter.value_or(std::chrono::seconds(-1))
                .count();
        };
        QCOMPARE(seconds("7"), 7);
        QCOMPARE(seconds("0.2"), 1);
        QCOMPARE(seconds("Sun, 01 Mar 2026 09:30:20 GMT"), 20);
        QCOMPARE(seconds("Sun, 01 Mar 2026 09:00:00 GMT"), 0);
        QCOMPARE(seconds("soon"), -1);
    }
};

FUSION_TEST(FailuresTest)

} // namespace fusion::scripts

#include "failures_test.moc"
