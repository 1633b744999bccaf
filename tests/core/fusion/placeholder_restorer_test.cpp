#include "core/fusion/judge/placeholder_restorer.h"
#include "core/text/strings.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

class PlaceholderRestorerTest : public QObject {
    Q_OBJECT

    const std::string password_ = "dum\"my\\2xyz";
    const std::string file_ = "DB_PASSWORD='" + password_ + "'\n";
    const Redactor redactor_{
        Settings{.server = {.adminKey = "dummy-admin-key"}, .providers = {{.apiKey = "dummy-provider-key"}}}};
    const std::string placeholder_ = redactor_.secretsIn(file_).begin()->first;

    PlaceholderRestorer afterReading(const std::string& output, OutputFormat format = {}) const {
        const Message result{Speaker::User, {Part{ToolResult{"call", {Part{TextPart{output}}}}}}};
        return {redactor_, std::make_shared<const Request>(Request{.messages = {result}, .format = std::move(format)})};
    }

    static Reply writing(const std::string& content) {
        return {.parts = {Part{ToolCall{.name = "write", .arguments = writeJson(json::object{{"text", content}})}}}};
    }

private slots:
    void restoresAStreamHoweverItIsCut() {
        const std::string form = "R @@ REDACTED_12 RED@ and REDACTED_";
        const std::string written = replaced(form, "@", placeholder_);
        for (std::size_t size = 1; size <= written.size(); ++size) {
            PlaceholderRestorer restorer = afterReading(file_);
            std::string sent;
            for (std::size_t at = 0; at < written.size(); at += size)
                sent += restorer.read(written.substr(at, size));
            QCOMPARE(sent + restorer.finish(), replaced(form, "@", password_));
        }
    }

    void aReplyWithNoPlaceholderIsNotHeldBackAndNeedsNoRequest() {
        PlaceholderRestorer restorer(redactor_, nullptr);
        QCOMPARE(restorer.read("READ this. "), "READ this. ");
        QCOMPARE(restorer.restore(writing("plain")).value(), writing("plain"));
    }

    void restoresToolCallsAsTheFileSpellsTheSecret() {
        for (const std::string& output : {file_, writeJson(json::object{{"output", file_}})})
            QCOMPARE(afterReading(output).restore(writing(redactor_.mask(file_))).value(), writing(file_));
    }

    void restoresTextAndRawInputButNotReasoning() {
        const auto reply = [&](const std::string& text) {
            return Reply{.parts = {Part{ReasoningPart{placeholder_}}, Part{TextPart{text}},
                                   Part{ToolCall{.arguments = text, .custom = true}}}};
        };
        QCOMPARE(afterReading(file_).restore(reply(placeholder_)).value(), reply(password_));
    }

    void anAnswerInJsonStaysJson() {
        QCOMPARE(afterReading(file_, {.kind = OutputFormat::Kind::JsonObject}).read('"' + placeholder_ + '"'),
                 writeJson(json::value(password_)));
    }

    void neverPutsInASecretThatTheRequestLacks() {
        const std::string providerKey = redactor_.mask("dummy-provider-key");
        QCOMPARE(afterReading(file_).read(providerKey), providerKey);
        QVERIFY(afterReading(file_).restore(writing(providerKey)).error().message.contains("read the file again"));
    }

    void aPlaceholderThatAFileReallyHoldsMayBeWritten() {
        QCOMPARE(afterReading(placeholder_).restore(writing(placeholder_)).value(), writing(placeholder_));
    }
};

FUSION_TEST(PlaceholderRestorerTest)

} // namespace fusion

#include "placeholder_restorer_test.moc"
