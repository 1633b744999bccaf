#include "core/storage/private_files.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "tests/ui/window_rig.h"
#include "ui/ask/ask_box.h"

#include <QClipboard>
#include <QDropEvent>
#include <QMimeData>
#include <QPainter>
#include <QPdfWriter>
#include <QPlainTextEdit>
#include <QTest>

namespace fusion {
namespace {

struct AskRig : WindowRig {
    explicit AskRig(std::string_view changes = "{}") : WindowRig(changes) {
        QObject::connect(link.get(), &GatewayLink::runEvent, link.get(), [this](const RunEvent& event) {
            if (const auto* started = event.as<event::Started>())
                origins.push_back(started->origin);
        });
    }

    /// Asks, and waits until the box takes the next question.
    void converse(const QString& question) const {
        find<QPlainTextEdit>("Question")->insertPlainText(question);
        waitUntil([&] { return find<QAbstractButton>("Send")->isEnabled(); });
        click("Send");
        waitUntil([&] { return find<QAbstractButton>("Send") != nullptr; });
    }

    QString write(const QString& name, std::string_view content) const {
        writeRecordFile(folder.filePath(name), content).value();
        return folder.filePath(name);
    }

    void drop(const QStringList& paths) const {
        QMimeData data;
        QList<QUrl> urls;
        std::ranges::transform(paths, std::back_inserter(urls), &QUrl::fromLocalFile);
        data.setUrls(urls);
        QDragEnterEvent enter({}, Qt::CopyAction, &data, {}, {});
        QDropEvent release({}, Qt::CopyAction, &data, {}, {});
        QCoreApplication::sendEvent(&window(), &enter);
        QCoreApplication::sendEvent(&window(), &release);
    }

    /// The texts of the messages that the model got last.
    QStringList heardBy(std::string_view model) const {
        QStringList texts;
        for (const json::value& message : arrayAt(provider.callsTo(model).back()->body, "messages"))
            texts << toQString(stringAt(message, "content"));
        return texts;
    }

    std::vector<RunOrigin> origins;
};

} // namespace

class AskBoxTest : public QObject {
    Q_OBJECT

private slots:
    void aFollowUpRemembersUntilANewConversation() {
        AskRig rig;
        rig.converse("Hello");
        rig.converse("And then?");
        QCOMPARE(rig.heardBy("single"), QStringList({"Hello", "Answer from single.", "And then?"}));
        rig.click("New conversation");
        rig.converse("Good day");
        QCOMPARE(rig.heardBy("single"), QStringList("Good day"));
        QCOMPARE(rig.origins.size(), 3);
        QVERIFY(!rig.origins[0].conversationId.empty());
        QCOMPARE(rig.origins[1].conversationId, rig.origins[0].conversationId);
        QCOMPARE_NE(rig.origins[2].conversationId, rig.origins[0].conversationId);
    }

    void aRealModelCanTakeOverTheConversation() {
        AskRig rig;
        rig.converse("Hello");
        rig.window().askBox().setModel("fake/spare");
        rig.converse("Design a cache");
        QCOMPARE(rig.heardBy("spare"), QStringList({"Hello", "Answer from single.", "Design a cache"}));
        QCOMPARE(rig.provider.calls().size(), 2);
    }

    void stopKeepsWhatWasWritten() {
        AskRig rig;
        rig.provider.onCall("single", [](FakeCall& call) { call.text("One, two"); });
        rig.ask("Count");
        waitUntil([&] { return rig.shownText().contains("One, two"); });
        rig.click("Stop");
        waitUntil([&] { return rig.callTo("single").hungUp && rig.find<QAbstractButton>("Send"); });
        rig.provider.onCall("single", {});
        rig.converse("Go on");
        QCOMPARE(rig.heardBy("single"), QStringList({"Count", "One, two", "Go on"}));
    }

    void escapeStopsTheAnswer() {
        AskRig rig;
        rig.provider.onCall("single", [](FakeCall& call) { call.text("One, two"); });
        rig.window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&rig.window()));
        rig.ask("Count");
        waitUntil([&] { return rig.shownText().contains("One, two"); });
        rig.window().askBox().setFocus();
        QTest::keyClick(rig.window().windowHandle(), Qt::Key_Escape);
        waitUntil([&] { return rig.callTo("single").hungUp; });
        QTRY_VERIFY(rig.find<QAbstractButton>("Send"));
    }

    void anUnansweredQuestionComesBackWithItsFiles() {
        AskRig rig;
        rig.window().askBox().setModel("fake/spare");
        rig.provider.onCall("spare", [](FakeCall& call) { call.fail(400, "No"); });
        rig.drop({rig.write("notes.txt", "Milk")});
        rig.converse("Read this");
        QCOMPARE(rig.window().askBox().draft().text, "Read this");
        rig.provider.onCall("spare", {});
        rig.click("Send");
        waitUntil([&] { return rig.shownText().contains("Answer from spare."); });
        QCOMPARE(rig.heardBy("spare"), QStringList("Read this\n\n`notes.txt`:\n```\nMilk\n```"));
    }

    void filesAndImagesReachThePanelAndNotTheRouter() {
        AskRig rig;
        {
            QPdfWriter pdf(rig.folder.filePath("paper.pdf"));
            QPainter(&pdf).drawText(500, 500, "Zebras");
        }
        rig.drop({rig.write("production.md", "```\nA security migration\n```\nin production\n"),
                  rig.folder.filePath("paper.pdf"), rig.write("unwanted.txt", "Unwanted")});
        rig.click("Remove unwanted.txt");
        QImage picture(4, 4, QImage::Format_RGB32);
        picture.fill(Qt::red);
        QGuiApplication::clipboard()->setImage(picture);
        rig.find<QPlainTextEdit>("Question")->paste();
        rig.converse("Design a cache");
        for (const char* model : {"critic", "judge"}) {
            const std::string& sent = rig.callTo(model).rawBody;
            QVERIFY(sent.contains("A security migration") && sent.contains("Zebras"));
            QVERIFY(sent.contains("data:image/png;base64,"));
            QVERIFY(!sent.contains("Unwanted"));
        }
        QCOMPARE(resultOf(rig.link->run(rig.origins.front().turnId)).value().route, route::fast);
        QVERIFY(rig.window().askBox().draft().attachments.empty());
    }

    void aFileThatCannotGoIsNamed() {
        AskRig rig(R"({"server": {"max_body_mb": 1}})");
        rig.drop({rig.write("program.bin", std::string("\x7F\0\xFF\xFE\0", 5)), rig.folder.path(),
                  rig.write("huge.txt", std::string(2 << 20, 'x')), rig.write("empty.txt", "")});
        for (const char* words : {"program.bin ", "is not a file", "huge.txt is larger than 1 MB", "empty.txt "})
            QTRY_VERIFY2(rig.shownText().contains(words), words);
        QVERIFY(!rig.find<QAbstractButton>("Send")->isEnabled());

        const std::string half(600'000, 'x');
        rig.drop({rig.write("a.txt", half), rig.write("b.txt", half)});
        rig.converse("Compare");
        QVERIFY(rig.shownText().contains("The conversation with its files is larger than 1 MB"));
        QCOMPARE(rig.window().askBox().draft().attachments.size(), 2);
        QVERIFY(rig.provider.calls().empty());
    }
};

FUSION_TEST(AskBoxTest)

} // namespace fusion

#include "ask_box_test.moc"
