#include "core/text/strings.h"
#include "tests/core/protocol/provider_replies.h"
#include "tests/core/protocol/wire_scripts.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion::scripts {

class RepliesTest : public QObject {
    Q_OBJECT

    static Request asking(Protocol protocol, bool stream) {
        Request request = decoded(protocol, "'messages':[{'role':'user','content':'hi'}],'input':'hi','thinking':{'"
                                            "type':'adaptive'},'stream_options':{'include_usage':true}");
        request.stream = stream;
        return request;
    }

    static ReplyReader::Ending reading(Protocol provider, bool streamed = true) {
        return read(providerReply(provider, streamed), targetFor(provider), greeting(), {1});
    }

    /// The types of a stream's events without their common start, and without keep-alives.
    static std::string typesOf(const json::array& events) {
        std::vector<std::string> types;
        for (const json::value& each : events) {
            if (const std::string type(stringAt(each, "type")); type != "ping" && type != "response.in_progress")
                types.push_back(replaced(replaced(type, "response.", ""), "content_block_", ""));
        }
        return joined(types, " ");
    }

    static std::string withoutEvents(const std::string& stream, const QString& pattern) {
        return QString::fromStdString(stream)
            .remove(QRegularExpression("event: [\\w.]*(" + pattern + ")\n.*\n\n"))
            .toStdString();
    }

private slots:
    void carriesAReplyInEveryPair_data() {
        QTest::addColumn<Protocol>("provider");
        QTest::addColumn<Protocol>("client");
        QTest::addColumn<int>("streams");
        for (const Protocol provider : allProtocols) {
            for (const Protocol client : allProtocols) {
                for (int streams = 0; streams < 4; ++streams)
                    QTest::newRow(std::format("{} to {} {:02b}", nameOf(provider), nameOf(client), streams).c_str())
                        << provider << client << streams;
            }
        }
    }
    void carriesAReplyInEveryPair() {
        QFETCH(Protocol, provider);
        QFETCH(Protocol, client);
        QFETCH(int, streams);
        const auto fromProvider = reading(provider, (streams & 2) != 0);
        QCOMPARE(outline(fromProvider.reply), "reasoning(plan) text(测 ok) call(a f {'x':1}) call(b g {}) tool_calls");
        const std::string bytes = written(asking(client, (streams & 1) != 0), fromProvider);
        const auto seen = read(bytes, targetFor(client)).reply;
        QCOMPARE(outline(seen), "reasoning(plan) text(测 ok) call(call_u_2 f {'x':1}) call(call_u_3 g {}) tool_calls");
        QCOMPARE(seen->usage, (Usage{.input = 1000, .cachedInput = 900, .output = 5}));
        QCOMPARE(bytes.contains("x_tier"), provider == client);
        QCOMPARE(bytes.contains("\"sig\""), provider == client && client != Protocol::Chat);
    }

    void replaysSignedReasoningUnchanged() {
        const auto replayed = [](Protocol protocol, const char* pointer) {
            Request request = greeting();
            request.messages.push_back({Speaker::Assistant, reading(protocol).reply->parts});
            return at(sent(request, targetFor(protocol)), pointer);
        };
        QCOMPARE(replayed(Protocol::Messages, "/messages/1/content/0"),
                 "{'type':'thinking','thinking':'plan','signature':'sig'}");
        QCOMPARE(replayed(Protocol::Responses, "/input/1"), "{'type':'reasoning','id':'rs_1','summary':[{'type':'"
                                                            "summary_text','text':'plan'}],'encrypted_content':'sig'}");
    }

    void aStreamCutAnywhereBeforeItsStopFails() {
        for (const Protocol protocol : allProtocols) {
            const std::string stream = providerReply(protocol, true);
            const std::size_t stop = stream.rfind(protocol == Protocol::Responses ? "completed" : "_reason\":\"tool");
            for (std::size_t length = 20; length < stop; length += 7)
                QVERIFY(!read(stream.substr(0, length), targetFor(protocol)).reply);
        }
    }

    void readsStreamsThatLeaveEventsOut() {
        const std::string responses = providerReply(Protocol::Responses, true);
        for (const char* missing : {"delta", "delta|added", "done", "delta|added|done"})
            QCOMPARE(outline(read(withoutEvents(responses, missing), targetFor(Protocol::Responses)).reply),
                     outline(reading(Protocol::Responses).reply));
        const std::string messages = withoutEvents(providerReply(Protocol::Messages, true), "_stop");
        QCOMPARE(read(messages, targetFor(Protocol::Messages)).reply, reading(Protocol::Messages).reply);
    }

    void readsTheFailuresOfMessagesAndResponses() {
        const auto outcome = [](Protocol protocol, const char* data) {
            return outline(read(dataEvent(data), targetFor(protocol)).reply);
        };
        QCOMPARE(outcome(Protocol::Messages, "{'type':'error','error':{'type':'overloaded_error'}}"),
                 "error unavailable");
        QCOMPARE(outcome(Protocol::Responses, "{'type':'error','code':'rate_limit_exceeded','message':'x'}"),
                 "error rate_limited");
        QCOMPARE(outcome(Protocol::Responses,
                         "{'type':'response.failed','response':{'error':{'code':'context_length_exceeded'}}}"),
                 "error context_overflow");
        QCOMPARE(outcome(Protocol::Responses, "{'type':'response.incomplete','response':{'output':[{'type':'custom_"
                                              "tool_call','name':'p','input':'+'}]}}"),
                 "length");
    }

    void chatStreamStartsWithTheRoleAndEndsWithAFinish() {
        const json::array events = eventsOf(written(greeting("'stream':true"), reading(Protocol::Messages)));
        QCOMPARE(at(events.front(), "/choices/0/delta/role"), "'assistant'");
        QCOMPARE(at(events[2], "/choices/0/delta"), "{}");
        QCOMPARE(at(events[events.size() - 3], "/choices/0/delta/tool_calls/0/index"), "1");
        QCOMPARE(at(events[events.size() - 2], "/choices/0/finish_reason"), "'tool_calls'");
        QCOMPARE(events.back(), "[DONE]");
    }

    void messagesStreamClosesEachBlockBeforeTheNext() {
        const json::array events = eventsOf(written(asking(Protocol::Messages, true), reading(Protocol::Messages)));
        QCOMPARE(typesOf(events), "message_start start delta delta stop start delta delta stop start delta stop start "
                                  "delta stop message_delta message_stop");
        QCOMPARE(
            at(events[events.size() - 2], "/usage"),
            "{'input_tokens':100,'cache_creation_input_tokens':0,'cache_read_input_tokens':900,'output_tokens':5}");
    }

    void messagesClientGetsNoThinkingUnasked() {
        const Request request = decoded(Protocol::Messages, "'messages':[{'role':'user','content':'hi'}]");
        QCOMPARE(at(json::parse(written(request, reading(Protocol::Chat))), "/content/0"),
                 "{'type':'text','text':'测 ok'}");
    }

    void responsesStreamAnnouncesAndFinishesEachItem() {
        const json::array events = eventsOf(written(asking(Protocol::Responses, true), reading(Protocol::Chat)));
        const std::string call =
            "output_item.added function_call_arguments.delta function_call_arguments.done output_item.done ";
        QCOMPARE(typesOf(events), "created output_item.added reasoning_summary_part.added reasoning_summary_text.delta "
                                  "reasoning_summary_text.done "
                                  "reasoning_summary_part.done output_item.done output_item.added content_part.added "
                                  "output_text.delta output_text.delta "
                                  "output_text.done content_part.done output_item.done " +
                                      call + call + "completed");
        for (std::size_t index = 0; index < events.size(); ++index)
            QCOMPARE(at(events[index], "/sequence_number"), std::to_string(index));
        QCOMPARE(at(events[12], "/response/output/1/content/0/text"), "'测'");
        QCOMPARE(at(events.back(), "/response/usage/total_tokens"), "1005");
    }

    void codexGetsItsNamespaceAndCustomCalls() {
        const Request request =
            decoded(Protocol::Responses,
                    "'input':'a','tools':[{'type':'namespace','name':'n','tools':[{'type':'custom','name':'p'}]}]");
        const auto calling = read(fragment("'function':{'name':'n__p','arguments':'{`input`:`+x`}'}") + finish("stop"),
                                  targetFor(Protocol::Chat), request);
        QCOMPARE(at(json::parse(written(request, calling)), "/output"),
                 "[{'id':'ctc_run_0','type':'custom_tool_call','call_id':'call_u_0','name':'p','namespace':'n','input':"
                 "'+x','status':'completed'}]");
    }

    void anEmptyReplyAtTheLimitIsValid() {
        for (const Protocol client : allProtocols) {
            for (const bool stream : {false, true})
                QCOMPARE(
                    outline(read(written(asking(client, stream), read(finish("length"))), targetFor(client)).reply),
                    "length");
        }
    }

    void anErrorAfterContentIsTheOneFinalEvent() {
        const auto last = [](Protocol client, const Error& error, const char* pointer) {
            return at(eventsOf(written(asking(client, true), {{{.text = "a"}}, std::unexpected(error)})).back(),
                      pointer);
        };
        const Error busy{.kind = ErrorKind::Unavailable, .status = 529, .message = "busy", .retryable = true};
        QCOMPARE(last(Protocol::Chat, busy, "/error/message"), "'busy'");
        QCOMPARE(last(Protocol::Messages, busy, ""),
                 "{'type':'error','error':{'type':'overloaded_error','message':'busy'}}");
        QCOMPARE(last(Protocol::Responses, busy, "/response/error"), "{'code':'server_error','message':'busy'}");
        QCOMPARE(last(Protocol::Responses, invalidRequest("no"), "/response/error/code"), "'invalid_prompt'");
    }

    void anOverflowCarriesTheCodeThatClientsCompactOn() {
        for (const Protocol client : allProtocols)
            QCOMPARE(at(json::parse(clientCodec(client).encodeError(contextOverflow(2, 1))), "/error/code"),
                     "'context_length_exceeded'");
    }
};

FUSION_TEST(RepliesTest)

} // namespace fusion::scripts

#include "replies_test.moc"
