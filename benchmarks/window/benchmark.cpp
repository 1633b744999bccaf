#include "core/runs/run_folder.h"
#include "core/runs/run_index.h"
#include "core/storage/database.h"
#include "core/storage/storage.h"
#include "core/text/strings.h"
#include "tests/runner/test_runner.h"
#include "tests/ui/window_rig.h"
#include "ui/runs/runs_page.h"
#include "ui/settings/replayer.h"
#include "ui/settings/settings_page.h"

#include <QScrollBar>
#include <QTest>
#include <QThreadPool>

#include <ctime>
#include <format>
#include <iostream>

using namespace std::chrono_literals;

namespace fusion {
namespace {

double millisecondsOn(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

/// Unlike waitUntil, it adds no delay of its own.
void spinUntil(const std::function<bool()>& condition) {
    const QDeadlineTimer deadline(5min);
    while (!condition()) {
        if (deadline.hasExpired())
            qFatal("The benchmark is stuck");
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

/// The demo's answers, which have headings, lists, tables and code, repeated up to the size.
std::string longAnswer(std::size_t size) {
    std::string text;
    while (text.size() < size) {
        for (const char* part : {"en/architect", "en/implementer", "zh/critic"})
            text += resourceText(std::format("demo/{}.md", part)) + "\n";
    }
    return text;
}

/// Each run has its folder, or the clean-up would take it out of the index.
void fillHistory(const QString& dataFolder, int count) {
    const auto storage = Storage::open(dataFolder).value();
    const std::string filler = longAnswer(1000);
    for (int number = 0; number < count; ++number) {
        Run run{.origin = {.startedAt = SystemClock().now() - number * 5s},
                .status = RunStatus::Succeeded,
                .answer = filler};
        run.id = run.origin.turnId = newRunId(run.origin.startedAt);
        run.origin.question = std::format("{} #{}#", number % 2 ? "Design the update service" : "重构配置模块", number);
        writeRunFolder(dataFolder + "/runs", run, {}).value();
        storage->post([entry = indexEntry(run)](Database& database) { addToIndex(database, entry); });
    }
}

/// An agent that reads, edits and builds by turns. Each result has 4 KB. Gives the turn's id.
std::string saveLongTurn(const QString& dataFolder, int steps) {
    const auto storage = Storage::open(dataFolder).value();
    std::string code;
    for (int line = 0; line < 100; ++line)
        code += std::format("    total += prices[{0}] * counts[{0}];\n", line);
    const std::string before = code.substr(0, 400);
    std::string turnId;
    for (int step = 0; step < steps; ++step) {
        const WallTime time = SystemClock().now() - 1h + step * 5s;
        Run run{.id = newRunId(time), .status = RunStatus::Succeeded, .answer = "The next file."};
        turnId = step == 0 ? run.id : turnId;
        run.origin = {.startedAt = time,
                      .kind = step == 0 ? RequestKind::HumanTurn : RequestKind::ToolStep,
                      .turnId = turnId,
                      .step = step,
                      .question = step == 0 ? "Port the shop" : ""};
        const std::string path = std::format("src/part{}.cpp", step / 3);
        const json::value arguments{{"file_path", path},
                                    {"command", "make"},
                                    {"old_string", before},
                                    {"new_string", replaced(before, "[3]", "[three]")}};
        run.toolCalls = {{std::array{"Read", "Edit", "Bash"}.at(step % 3), writeJson(arguments), std::to_string(step)}};
        run.toolResults = {{std::to_string(step - 1), code, step % 30 == 0}};
        writeRunFolder(dataFolder + "/runs", run, {}).value();
        storage->post([entry = indexEntry(run)](Database& database) { addToIndex(database, entry); });
    }
    return turnId;
}

} // namespace

/// Prints the window's figures. See docs/desktop.md for the method.
class WindowBenchmark : public QObject {
    Q_OBJECT

private slots:
    void threeLongStreams() {
        constexpr std::size_t size = 200'000;
        constexpr std::size_t piece = 50;
        constexpr int bytesPerMillisecond = 10;
        WindowRig rig;
        rig.provider.hold();
        rig.ask("Design a cache");
        const std::array calls{&rig.callTo("architect"), &rig.callTo("implementer"), &rig.callTo("critic")};
        const std::string text = longAnswer(size);

        std::size_t sent = 0;
        QTimer sender;
        const double start = millisecondsOn(CLOCK_MONOTONIC);
        connect(&sender, &QTimer::timeout, this, [&] {
            const auto due = static_cast<std::size_t>((millisecondsOn(CLOCK_MONOTONIC) - start) * bytesPerMillisecond);
            while (sent < std::min(due, size)) {
                const std::string_view next = firstBytes(std::string_view(text).substr(sent), piece);
                for (FakeCall* call : calls)
                    call->text(next);
                sent += next.size();
            }
        });
        sender.start(5ms);

        std::array<double, 4> work{};
        std::array<int, 4> updates{};
        const auto quarter = [&] { return std::min<std::size_t>(3, sent * 4 / size); };
        const auto* texts = rig.window().findChild<WorkerPane*>()->findChild<TextStack*>();
        const MarkdownView* view = &texts->view(0);
        connect(view, &MarkdownView::textChanged, &sender, [&] { ++updates[quarter()]; });
        double longestWork = 0;
        double longestWait = 0;
        while (sent < size) {
            const double workBefore = millisecondsOn(CLOCK_THREAD_CPUTIME_ID);
            const double before = millisecondsOn(CLOCK_MONOTONIC);
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            const double pass = millisecondsOn(CLOCK_THREAD_CPUTIME_ID) - workBefore;
            work[quarter()] += pass;
            longestWork = std::max(longestWork, pass);
            longestWait = std::max(longestWait, millisecondsOn(CLOCK_MONOTONIC) - before);
        }
        sender.stop();
        QTRY_COMPARE(view->sourceText().size(), sent);
        std::cout << std::format("Longest pass of the event loop: {:.1f} ms of work, {:.1f} ms by the clock\n",
                                 longestWork, longestWait);
        for (std::size_t each = 0; each < work.size(); ++each)
            std::cout << std::format("Work for an update of all three panes, quarter {}: {:.1f} ms\n", each + 1,
                                     work[each] / updates[each]);
    }

    void fiftyThousandRuns() {
        WindowRig rig;
        rig.stop();
        fillHistory(rig.options().dataFolder, 50'000);
        rig.start();
        // The clean-up at the start runs in this pool, and would count as the list's work.
        QVERIFY(QThreadPool::globalInstance()->waitForDone(QDeadlineTimer(2min)));
        rig.window().hide();

        double start = millisecondsOn(CLOCK_MONOTONIC);
        double workBefore = millisecondsOn(CLOCK_PROCESS_CPUTIME_ID);
        RunsPage page(*rig.link);
        const auto* model = page.findChild<RunListModel*>();
        const auto report = [&](const char* what, int rows) {
            spinUntil([&] { return model->turnCount() == rows; });
            page.repaint();
            std::cout << std::format("{}: {:.0f} ms of work, {:.0f} ms by the clock\n", what,
                                     millisecondsOn(CLOCK_PROCESS_CPUTIME_ID) - workBefore,
                                     millisecondsOn(CLOCK_MONOTONIC) - start);
            workBefore = millisecondsOn(CLOCK_PROCESS_CPUTIME_ID);
        };
        page.resize(1200, 660);
        page.show();
        report("Opening the list of 50,000 runs", 200);
        for (const auto& [words, rows] :
             {std::pair("#49999#", 1), {"配置", 200}, {"update nowhere", 0}, {"update", 200}, {"没有", 0}}) {
            start = millisecondsOn(CLOCK_MONOTONIC);
            page.findChild<QLineEdit*>()->setText(words);
            report(std::format("Searching for \"{}\"", words).c_str(), rows);
        }
    }

    void sixHundredSteps() {
        WindowRig rig;
        rig.chat(chatBody("fusion-single", "hi")).wait();
        rig.stop();
        const std::string turnId = saveLongTurn(rig.options().dataFolder, 600);
        rig.start();
        QTRY_VERIFY(rig.shownText().contains("Answer from single."));
        QVERIFY(QThreadPool::globalInstance()->waitForDone(QDeadlineTimer(2min)));
        auto* transcript = rig.window().findChild<TranscriptView*>();

        double longestPass = 0;
        const auto timed = [&](const auto& pass) {
            const double before = millisecondsOn(CLOCK_THREAD_CPUTIME_ID);
            pass();
            longestPass = std::max(longestPass, millisecondsOn(CLOCK_THREAD_CPUTIME_ID) - before);
        };
        const auto passUntil = [&](const auto& condition) {
            const QDeadlineTimer deadline(1min);
            while (!condition() && !deadline.hasExpired())
                timed([] { QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents); });
            QVERIFY(condition());
        };
        const double start = millisecondsOn(CLOCK_MONOTONIC);
        const QModelIndex row = rig.window().findChild<RunListModel*>()->rowOf(turnId)->index();
        timed([&] { rig.window().findChild<RunTree*>()->setCurrentIndex(row); });
        passUntil([&] { return transcript->topLevelItemCount() > 600; });
        timed([&] { rig.window().repaint(); });
        std::cout << std::format("Opening a turn of 600 steps: {:.0f} ms by the clock\n",
                                 millisecondsOn(CLOCK_MONOTONIC) - start);
        passUntil([&] { return rig.shownText("The change").contains("three"); });
        std::cout << std::format("Its first diff is on show after {:.0f} ms\n",
                                 millisecondsOn(CLOCK_MONOTONIC) - start);

        QTimer scroller;
        int pages = 0;
        connect(&scroller, &QTimer::timeout, this, [&] {
            transcript->verticalScrollBar()->triggerAction(QAbstractSlider::SliderPageStepAdd);
            ++pages;
        });
        scroller.start(100ms);
        passUntil([&] { return pages >= 50; });
        std::cout << std::format("Longest pass while it opens and scrolls by 50 pages: {:.1f} ms of work\n",
                                 longestPass);
    }

    void replayOfTwoHundredTurns() {
        json::array models;
        for (int number = 0; number < 300; ++number)
            models.emplace_back(std::format("maker{}-model-{}", number % 12, number));
        WindowRig rig(
            writeJson(json::object{{"provider", {{"models", models}}}, {"budget", {{"hourly_call_limit", 10'000}}}}));
        constexpr std::array starts{"Design a cache. ", "Refactor this. ", "Fix the typo. ", "重构配置模块。"};
        for (int turn = 0; turn < turnsToReplay; ++turn) {
            constexpr std::string_view tools = R"({"tools": [{"type": "function", "function": {"name": "read"}}]})";
            rig.chat(chatBody("fusion-auto",
                              starts.at(turn % starts.size()) + std::string(firstBytes(longAnswer(1000), 1000)),
                              turn % 3 ? tools : "{}"))
                .wait();
        }
        auto* page = qobject_cast<SettingsPage*>(rig.window().showPage(Page::Settings));
        auto* replayer = page->findChild<DraftReplayer*>();
        page->replayTurn({});
        QTest::qWait(1s);
        int replays = 0;
        connect(replayer, &DraftReplayer::replayed, this, [&] { ++replays; });
        double longestPass = 0;
        const auto report = [&](const char* what, const auto& begin) {
            const double start = millisecondsOn(CLOCK_MONOTONIC);
            const auto timed = [&](const auto& pass) {
                const double before = millisecondsOn(CLOCK_THREAD_CPUTIME_ID);
                pass();
                longestPass = std::max(longestPass, millisecondsOn(CLOCK_THREAD_CPUTIME_ID) - before);
            };
            replays = 0;
            timed(begin);
            while (replays == 0)
                timed([] { QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents); });
            timed([&] { rig.window().repaint(); });
            std::cout << std::format("{}: {:.0f} ms by the clock\n", what, millisecondsOn(CLOCK_MONOTONIC) - start);
        };
        report("Reading 200 turns and replaying them, with 300 models", [&] { replayer->load(); });
        report("Replaying them after an edit",
               [&] { page->findChild<Draft*>()->set({"router", "complex_keywords"}, json::array{"typo"}); });
        const DraftReplay replay = replayer->replay().value_or(DraftReplay());
        QCOMPARE(std::ssize(replay.turns), turnsToReplay);
        QVERIFY(replay.changedTurns > 0);
        std::cout << std::format("Longest pass meanwhile: {:.1f} ms of work\n", longestPass);
    }

    void hiddenAndIdle() {
        WindowRig rig;
        rig.ask("Design a cache");
        QTRY_VERIFY(rig.find<QAbstractButton>("Run again"));
        rig.window().close();
        const auto idleFor = [](std::chrono::seconds time) {
            QEventLoop loop;
            QTimer::singleShot(time, &loop, &QEventLoop::quit);
            loop.exec();
        };
        idleFor(2s);
        const double before = millisecondsOn(CLOCK_PROCESS_CPUTIME_ID);
        idleFor(60s);
        QVERIFY(!rig.window().isVisible());
        std::cout << std::format("Hidden and idle for a minute: {:.4f}% of a core\n",
                                 (millisecondsOn(CLOCK_PROCESS_CPUTIME_ID) - before) / 600);
    }
};

FUSION_TEST(WindowBenchmark)

} // namespace fusion

#include "benchmark.moc"
