#include "core/text/strings.h"
#include "tests/core/upstream/call_rig.h"
#include "tests/runner/test_runner.h"
#include "tests/support/placeholders.h"

#include <QTest>

namespace fusion {

using namespace std::chrono_literals;

/// Replies of every form, good and bad, as they come over a socket. JSON is written with apostrophes here.
class StreamTest : public QObject {
    Q_OBJECT

    static std::string bytesOf(const QString& text) { return replaced(text.toStdString(), "'", "\""); }
    static QString chunk(const QString& text) { return "data: {'choices':[{'delta':{'content':'" + text + "'}}]}\n\n"; }
    static QString stop() { return "data: {'choices':[{'delta':{},'finish_reason':'stop'}]}\n\n"; }
    static QString done() { return "data: [DONE]\n\n"; }
    static QString plain(const QString& text) {
        return "{'choices':[{'message':{'content':'" + text + "'},'finish_reason':'stop'}]}";
    }

    /// Answers each connection with these bytes, HTTP or not, and closes it.
    static std::unique_ptr<QTcpServer> rawServer(CallRig& rig, const QByteArray& reply) {
        auto server = std::make_unique<QTcpServer>();
        server->listen(QHostAddress::LocalHost);
        connect(server.get(), &QTcpServer::newConnection, server.get(), [server = server.get(), reply] {
            QTcpSocket* socket = server->nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, socket, [socket, reply] {
                if (!socket->readAll().endsWith('}'))
                    return;
                socket->write(reply);
                socket->disconnectFromHost();
            });
        });
        rig.provider.baseUrl = std::format("http://127.0.0.1:{}/v1", server->serverPort());
        rig.options.maxRetries = 0;
        return server;
    }

private slots:
    void aStreamIsAskedForWhateverTheClientWants_data() {
        QTest::addColumn<Protocol>("protocol");
        QTest::addColumn<QString>("path");
        QTest::newRow("chat") << Protocol::Chat << "/v1/chat/completions";
        QTest::newRow("messages") << Protocol::Messages << "/v1/messages";
        QTest::newRow("responses") << Protocol::Responses << "/v1/responses";
    }
    void aStreamIsAskedForWhateverTheClientWants() {
        QFETCH(Protocol, protocol);
        CallRig rig;
        rig.provider.protocol = protocol;
        rig.request.stream = false;
        rig.fake.hold();
        rig.start();
        QTRY_COMPARE(rig.fake.calls().size(), 1);
        QTEST(QString::fromStdString(rig.fake.lastCall().path), "path");
        QCOMPARE(boolAt(rig.fake.lastCall().body, "stream"), true);
    }

    void aLongReplyOutlastsTheTimeoutWhileAnyOutputFlows() {
        CallRig rig;
        rig.request.stream = false;
        rig.fake.hold();
        const WatchedCall& call = rig.start();
        QTRY_COMPARE(rig.fake.calls().size(), 1);
        for (const QString delta : {"{'reasoning_content':'Hm'}", "{'content':'Well'}",
                                    "{'tool_calls':[{'index':0,'id':'a','function':{'name':'write','arguments':'{'}}]}",
                                    "{'tool_calls':[{'index':0,'function':{'arguments':'}'}}]}"}) {
            const std::string before = call.text;
            rig.clock.advance(29s);
            rig.fake.lastCall().raw(bytesOf("data: {'choices':[{'delta':" + delta + "}]}\n\n"));
            QTRY_VERIFY(call.text != before);
        }
        rig.fake.lastCall().raw(bytesOf(stop())).end();
        QTRY_COMPARE(call.log, "started delta succeeded finished");
    }

    void everyFormGivesTheSameDeltasAndReply_data() {
        QTest::addColumn<QString>("label");
        QTest::addColumn<QString>("body");
        const QString events = chunk("测") + chunk("试");
        const QString whole = events + stop() + done();
        QTest::newRow("events") << "text/event-stream" << whole;
        QTest::newRow("CRLF and comments") << "text/event-stream" << (": hi\n\n" + whole).replace("\n", "\r\n");
        QTest::newRow("no [DONE]") << "text/event-stream" << events + stop();
        QTest::newRow("no finish") << "text/event-stream" << events + done();
        QTest::newRow("no choices at first") << "text/event-stream" << "data: {'choices':[]}\n\n" + whole;
        QTest::newRow("events labelled as JSON") << "application/json" << whole;
        QTest::newRow("JSON") << "application/json" << plain("测试");
        QTest::newRow("JSON after blank lines") << "text/event-stream" << "\n\n \n" + plain("测试");
        QTest::newRow("JSON after comments") << "text/plain" << ": working\n\n" + plain("测试");
    }
    void everyFormGivesTheSameDeltasAndReply() {
        QFETCH(QString, label);
        QFETCH(QString, body);
        for (const bool asksForStream : {true, false}) {
            CallRig rig;
            if (!asksForStream)
                rig.upstream.dialect(rig.provider, describeModel(rig.provider, "alpha", {}))
                    .adjustments.insert(Adjustment::NeverStream);
            rig.fake.onCall([&](FakeCall& call) { call.begin(200, {{"content-type", label.toStdString()}}); });
            const WatchedCall& call = rig.start();
            QTRY_COMPARE(rig.fake.calls().size(), 1);
            QCOMPARE(boolAt(rig.fake.lastCall().body, "stream"), asksForStream);
            for (const char byte : bytesOf(body)) {
                rig.fake.lastCall().raw({&byte, 1});
                QCoreApplication::processEvents(); // One pass writes the byte, and the next reads it.
                QCoreApplication::processEvents();
            }
            rig.fake.lastCall().end();
            QTRY_COMPARE(call.outcome(), "测试");
            QCOMPARE(call.text, "测试");
        }
    }

    void usageAfterTheFinishIsWaitedFor() {
        CallRig rig;
        rig.fake.onCall([](FakeCall& call) { call.raw(bytesOf(chunk("Hi") + stop())); });
        const WatchedCall& call = rig.start();
        QTRY_COMPARE(call.text, "Hi");
        rig.fake.lastCall().raw(bytesOf("data: {'choices':[],'usage':{'prompt_tokens':7,'completion_tokens':2}}\n\n"));
        rig.fake.lastCall().end();
        QTRY_VERIFY(call.result);
        QCOMPARE(call.attempts.at(0).usage, (Usage{.input = 7, .output = 2}));
    }

    void aModelThatRefusesStreamsIsAskedPlainlyFromThenOn() {
        CallRig rig;
        rig.fake.onCall([](FakeCall& call) {
            if (boolAt(call.body, "stream") == true)
                call.fail(400, "Your organization must be verified to stream this model.");
            else
                call.answer("Whole");
        });
        QCOMPARE(rig.run().text, "Whole");
        QCOMPARE(rig.run().log, "started delta succeeded finished");
    }

    void aFailureIsNeverAnAnswer_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("body");
        QTest::addColumn<ErrorKind>("kind");
        QTest::addColumn<QString>("cause");
        QTest::addColumn<bool>("retried");
        const QString busy = "{'error':{'code':429,'message':'Busy'}}";
        const QString event = "data: " + busy + "\n\n";
        const QString page = "<!DOCTYPE html><html>Just a moment</html>";
        const QString notApi = "/v1/chat/completions sent a web page";
        QTest::newRow("an error as the body") << 200 << busy << ErrorKind::RateLimited << "Busy" << true;
        QTest::newRow("an error as an event") << 200 << event << ErrorKind::RateLimited << "Busy" << true;
        QTest::newRow("an error after text") << 200 << chunk("A") + event << ErrorKind::RateLimited << "Busy" << false;
        QTest::newRow("no credit") << 200 << "{'base_resp':{'status_code':1008}}" << ErrorKind::NoCredit << "credit"
                                   << false;
        QTest::newRow("an empty body") << 200 << "" << ErrorKind::Network << "cut off" << true;
        QTest::newRow("a cut stream") << 200 << chunk("A") << ErrorKind::Network << "cut off" << false;
        QTest::newRow("a page") << 200 << page << ErrorKind::MalformedReply << notApi << false;
        QTest::newRow("a page with 502") << 502 << page << ErrorKind::Unavailable << notApi << true;
    }
    void aFailureIsNeverAnAnswer() {
        QFETCH(int, status);
        QFETCH(QString, body);
        QFETCH(QString, cause);
        CallRig rig;
        rig.fake.onCall([&](FakeCall& call) { call.respond(status, bytesOf(body)); });
        const WatchedCall& call = rig.start();
        QTRY_COMPARE(call.attempts.size(), 1);
        const Error error = call.attempts[0].error.value();
        QTEST(error.kind, "kind");
        VERIFY_CONTAINS(error.message, cause.toStdString());
        QTEST(call.log.ends_with("retrying"), "retried");
    }

    void aQuoteThatIsCutShortKeepsNoPartOfAKey() {
        CallRig rig;
        rig.provider.apiKey = "sk-" + std::string(300, 'k');
        rig.fake.onCall([](FakeCall& call) { call.respond(200, "Who is " + call.header("authorization")); });
        const std::string message = rig.run().outcome();
        QVERIFY2(outline(message).ends_with("Who is Bearer @"), message.c_str());
    }

    void brokenHttpIsNamed_data() {
        QTest::addColumn<QByteArray>("reply");
        QTest::addColumn<QString>("outcome");
        const QByteArray ok = "HTTP/1.1 200 OK\r\n";
        const QByteArray body = QByteArray::fromStdString(bytesOf(plain("Fine")));
        QTest::newRow("no length") << ok + "\r\n" + body << "Fine";
        QTest::newRow("an interim reply") << "HTTP/1.1 103 Hints\r\n\r\n" + ok + "\r\n" + body << "Fine";
        QTest::newRow("compressed unasked")
            << ok + "content-encoding: deflate\r\n\r\n" + qCompress(body).mid(4) << "Fine";
        QTest::newRow("no reply") << QByteArray() << "broke";
        QTest::newRow("less than its length") << ok + "content-length: 900\r\n\r\n" + body.left(20) << "broke";
        QTest::newRow("a bad chunk") << ok + "transfer-encoding: chunked\r\n\r\nxyz\r\n" << "broke";
        QTest::newRow("a head without end") << ok + QByteArray("x-more: yes\r\n").repeated(100'000) << "broke";
        QTest::newRow("another protocol") << QByteArray("SSH-2.0-OpenSSH\r\n") << "is not an HTTP service";
    }
    void brokenHttpIsNamed() {
        QFETCH(QByteArray, reply);
        QFETCH(QString, outcome);
        CallRig rig;
        const auto server = rawServer(rig, reply);
        const WatchedCall& call = rig.run();
        VERIFY_CONTAINS(call.outcome(), outcome.toStdString());
        QVERIFY(call.result->has_value() || call.outcome().contains(rig.provider.baseUrl));
    }

    void aHandshakeThatStallsTimesOut() {
        CallRig rig;
        const auto server = rawServer(rig, {});
        rig.provider.baseUrl = replaced(rig.provider.baseUrl, "http:", "https:");
        const WatchedCall& call = rig.start();
        QTRY_COMPARE(call.log, "started");
        rig.clock.advance(30s);
        VERIFY_CONTAINS(call.outcome(), "did not answer within 30 s");
    }
};

FUSION_TEST(StreamTest)

} // namespace fusion

#include "stream_test.moc"
