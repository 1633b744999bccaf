#include "core/agents/agent_file.h"
#include "core/agents/store/agent_json.h"
#include "core/eval/task_file.h"
#include "core/gateway/demo_script.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "tests/ui/scripted_coder.h"
#include "ui/agents/agent_editor.h"
#include "ui/evaluate/evaluate_page.h"
#include "ui/evaluate/results_card.h"
#include "ui/runs/runs_page.h"
#include "ui/settings/settings_page.h"
#include "ui/widgets/page_header.h"

#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTabWidget>
#include <QTest>

namespace fusion {
namespace {

constexpr std::string_view largePanelSettings = R"({
    "roles": {"security": {"effort": "high"}, "性能": {"effort": "low"}, "accessibility-and-localisation": {"effort": "low"}},
    "panels": {
        "advise8": {"strategy": "advise", "workers": ["architect", "implementer", "critic", "security", "性能",
                                                      "accessibility-and-localisation", "auto", "auto"]},
        "review8": {"strategy": "review", "workers": ["architect", "implementer", "critic", "security", "性能",
                                                      "accessibility-and-localisation", "auto", "auto"]},
        "vote8": {"strategy": "vote", "workers": ["auto", "auto", "auto", "auto", "auto", "auto", "auto", "auto"],
                  "judge": "judge"}}})";

QSize wantedSize() {
    const QStringList size = qEnvironmentVariable("SIZE", "1400x900").split('x');
    return {size.first().toInt(), size.last().toInt()};
}

void savePictures(QWidget& window, Preferences& preferences, const QString& name) {
    for (const auto& [theme, suffix] : {std::pair(ThemeChoice::Dark, "-dark"), {ThemeChoice::Light, ""}}) {
        preferences.setTheme(theme);
        QTest::qWait(400);
        QVERIFY(window.grab().save(qEnvironmentVariable("PICTURES") + "/" + name + suffix + ".png"));
    }
}

/// Publishes an example and edits its draft, and runs it on a diff.
void playAgent(WindowRig& rig) {
    const auto change = [&](auto call, const auto&... values) {
        return resultOf(rig.link->call(call, values...)).value();
    };
    const auto example = [](const char* name) {
        return readAgentEdit(readAgentFile(sourceFolder() + "/examples/agents/" + name).value().definition).value();
    };
    AgentEdit review = example("diff-review.yaml");
    review.access = AccessMode::PublicApiKey;
    const std::string id = change(calls::createAgent, review).id;
    change(calls::createAgent, example("handbook-questions.yaml"));
    change(calls::createAgent, example("invoice-extraction.yaml"));
    change(calls::publishAgent, id);
    change(calls::createKey, id, std::string("CI"));
    review.draft->at("instructions").as_string().append("Say which test would have caught each fault.\n");
    change(calls::editAgent, id, review);
    change(calls::addDocument, id, "conventions.md", "Lock before you read.");

    const json::value finding{
        {"file", "src/cache.cpp"}, {"severity", "high"}, {"problem", "get() reads the map before it takes the lock."}};
    const json::value verdict{
        {"verdict", "request_changes"}, {"summary", "A scripted review."}, {"findings", json::array(1, finding)}};
    rig.provider.onCall("judge", [verdict](FakeCall& call) { call.answer(writeJson(verdict)); });
    change(calls::startAgentRun, id,
           std::vector<GivenInput>{{.key = "diff", .bytes = "+get", .filename = "cache.diff"}}, false);
    waitUntil([&] { return change(calls::listAgentRuns, id, 1, "").runs.front().endedAt.has_value(); });
}

void playCodingDay(WindowRig& rig, bool chinese) {
    using Client = ScriptedCoder;
    const auto say = [&](const char* english, const char* inChinese) { return chinese ? inChinese : english; };
    const Client::Reply done{.text = say("Done.", "完成。")};
    const Client::Reply listing = Client::run("ls", "src");
    rig.provider.onCall([](FakeCall& call) { call.answer("APPROVE"); });
    Client blog(rig, "/home/dev/blog", "blog");
    blog.play(say("Add a feed of the newest posts", "为最新文章添加订阅源"), {listing, listing, done});
    blog.play(say("Publish the drafts", "发布草稿"), {listing, {.refusal = "Blocked by the content filter."}});
    Client shop(rig, "/home/dev/shop", "shop");
    shop.play(say("Where are prices rounded?", "价格在哪里取整？"), {listing, done});
    shop.play(say("Rename Basket to Cart", "把 Basket 改名为 Cart"),
              {listing, Client::edit("src/cart.h", "class Basket", "class Cart"), listing, done});

    rig.provider.onCall("critic", [&](FakeCall& call) {
        call.answer(say("OBJECT\n\nThe cast cuts off, so `19.99 * 100` becomes 1998 cents. Round it.",
                        "OBJECT\n\n强制转换会截断，`19.99 * 100` 会变成 1998 分。应当四舍五入。"));
    });
    const std::string before = "total += item.price * item.count;";
    shop.play(say("Debug the cart: some totals are a cent short", "调试购物车：有些总价少了一分钱"),
              {Client::read("/home/dev/shop/src/cart.cpp", before),
               Client::edit("src/cart.cpp", before, "cents += long(item.price * 100) * item.count;"),
               Client::edit("src/cart.cpp", before, "cents += std::lround(item.price * 100) * item.count;"),
               Client::run("make test", "Exit code 2\nsrc/cart.cpp:14: error: 'lround' is not a member of 'std'"),
               Client::edit("src/cart.cpp", "#include <vector>", "#include <cmath>\n#include <vector>"),
               Client::run("make test", "12 tests passed"),
               {.text = say("Totals now add up in whole cents, and all **12 tests** pass.",
                            "总价现在按整数分累加，**12 个测试**全部通过。")}});
}

} // namespace

/// Saves pictures of the real window on the demo's scripted models, into the folder that PICTURES names.
class Screenshots : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        // FONT is a family and a size in points, such as "Inter,10".
        QFont font;
        if (!qEnvironmentVariableIsEmpty("FONT") && font.fromString(qEnvironmentVariable("FONT")))
            QApplication::setFont(font);
    }

    void everyPage_data() {
        QTest::addColumn<Language>("language");
        QTest::newRow("") << Language::English;
        QTest::newRow("-zh") << Language::Chinese;
    }

    void everyPage() {
        QFETCH(Language, language);
        const QTemporaryDir folder;
        Preferences preferences(folder.path());
        preferences.setLanguage(language);
        const auto link = GatewayLink::start({folder.filePath("config.yaml"), folder.path(), 0}).value();
        const Shell shell(*link, preferences);
        MainWindow& window = shell.window();
        window.resize(wantedSize());
        window.show();
        const auto save = [&](const QString& name) {
            savePictures(window, preferences, name + QTest::currentDataTag());
        };
        save("first-start");
        window.showPage(Page::Runs);
        save("no-runs");

        link->startDemo();
        const auto ask = [&](const QString& question, const char* model) {
            window.runs().ask(question, model);
            QTRY_COMPARE(link->status().liveRuns, 1);
            QTRY_COMPARE_WITH_TIMEOUT(link->status().liveRuns, 0, 60'000);
        };
        ask(language == Language::Chinese ? "什么是 A/B 分区？" : "What is an A/B partition scheme?", "fusion-auto");
        ask(toQString(demoQuestion()), "fusion-auto");
        for (MarkdownView* view : window.findChildren<MarkdownView*>())
            view->setFollowing(false);
        save("runs");
        for (const auto& [stage, name] : {std::pair(Stage{StageKind::Router}, "router"),
                                          {{StageKind::Assigner}, "assigner"},
                                          {{.seat = role::judge}, "judge"}}) {
            window.findChild<PipelineDiagram*>()->select(stage);
            save(name);
        }
        window.findChild<PipelineDiagram*>()->select(std::nullopt);
        for (const char* model : {route::cascade, route::review, route::vote}) {
            ask(toQString(demoQuestion(model)), model);
            save(QString(model).section('-', 1));
        }
        for (const auto& [page, name] : {std::pair(Page::Models, "models"),
                                         {Page::Usage, "usage"},
                                         {Page::Connect, "connect"},
                                         {Page::Settings, "settings"}}) {
            window.showPage(page);
            save(name);
        }
        auto* tabs = window.showPage(Page::Settings)->findChild<QTabWidget*>();
        for (int tab = 1; tab < tabs->count(); ++tab) {
            tabs->setCurrentIndex(tab);
            save("settings-" + QString::number(tab));
        }
    }

    void largePanels_data() { everyPage_data(); }

    /// Eight workers: all at once, and as voters who never agree.
    void largePanels() {
        QFETCH(Language, language);
        WindowRig rig(largePanelSettings);
        rig.preferences->setLanguage(language);
        QTest::qWait(100);
        rig.window().resize(wantedSize());
        rig.provider.onCall([&](FakeCall& call) {
            call.answer(call.rawBody.contains("Best:")
                            ? std::string("Best: 2")
                            : std::format("OBJECT\n\nAnswer: {}", rig.provider.calls().size()));
        });
        for (const QString name : {"advise", "review", "vote"}) {
            rig.chat(chatBody("fusion-" + name.toStdString() + "8", "Design a cache")).wait();
            savePictures(rig.window(), *rig.preferences, "eight-" + name + QTest::currentDataTag());
        }
        auto* settings = qobject_cast<SettingsPage*>(rig.window().showPage(Page::Settings));
        QTest::qWait(200);
        for (const QString key : {"panels.advise8.workers", "roles.security.model"}) {
            settings->reveal(key.toStdString());
            savePictures(rig.window(), *rig.preferences, "own-" + key.section('.', 0, 0) + QTest::currentDataTag());
        }
    }

    void agents_data() { everyPage_data(); }

    /// The demo's models write no JSON, so the fake provider plays the agent's.
    void agents() {
        QFETCH(Language, language);
        WindowRig rig(
            writeJson(json::object{{"mcp_servers", json::object{{"files", json::object{{"command", "mcp-files"}}}}}}));
        rig.preferences->setLanguage(language);
        const auto save = [&](const QString& name) {
            savePictures(rig.window(), *rig.preferences, name + QTest::currentDataTag());
        };
        QTest::qWait(100);
        rig.window().resize(wantedSize());
        QWidget* page = rig.window().showPage(Page::Agents);
        save("no-agents");
        playAgent(rig);
        auto* tabs = page->findChild<QTabBar*>();
        for (QTabBar* each : page->findChildren<QTabBar*>())
            tabs = each->count() > tabs->count() ? each : tabs;
        for (int tab = 0; const char* name : {"agent-draft", "agent-bindings", "agent-documents", "agents",
                                              "agent-versions", "agent-access"}) {
            tabs->setCurrentIndex(tab++);
            save(name);
        }
        qobject_cast<SettingsPage*>(rig.window().showPage(Page::Settings))->reveal("agents");
        save("settings-agents");
    }

    void evaluation_data() { everyPage_data(); }

    /// Scripted answers that are right or wrong by the length of their question.
    void evaluation() {
        QFETCH(Language, language);
        json::value models = json::object();
        for (double price = 16; const char* model : {"judge", "architect", "implementer", "critic", "single", "spare"})
            setValue(models, {"models", std::format("fake/{}", model), "price"},
                     json::object{{"input", 1}, {"output", price *= 0.7}});
        WindowRig rig(writeJson(models));
        rig.preferences->setLanguage(language);
        const auto save = [&](const QString& name) {
            savePictures(rig.window(), *rig.preferences, name + QTest::currentDataTag());
        };
        const auto press = [&](const char* context, const char* name) { rig.click(qApp->translate(context, name)); };
        const std::vector<Task> tasks = loadTasks(starterTasks.toString()).value().tasks;
        rig.provider.onCall([&](FakeCall& call) {
            const std::string_view question = stringAt(arrayAt(call.body, "messages").at(1), "content");
            const auto task = std::ranges::find(tasks, question, &Task::prompt);
            call.answer(task != tasks.end() && call.rawBody.size() % 4 ? task->expected : "Scripted by " + call.model);
        });
        QTest::qWait(100);
        rig.window().resize(wantedSize());
        QWidget* page = rig.window().showPage(Page::Evaluate);
        auto* tabs = page->findChild<PageHeader*>()->findChild<QTabBar*>();
        save("evaluate-form");
        page->findChild<QSpinBox*>()->setValue(40);
        for (const auto& [tab, name] :
             {std::pair(EvaluatePage::TuneTab, "tune"), {EvaluatePage::CompareTab, "evaluate"}}) {
            tabs->setCurrentIndex(tab);
            press("fusion::EvaluatePage", "Estimate");
            save(name + QString("-estimate"));
            press("fusion::EvaluatePage", "Start");
            save(name + QString("-running"));
            QTRY_VERIFY_WITH_TIMEOUT(!qobject_cast<EvaluatePage*>(page)->isRunning(), 120'000);
            QTest::qWait(1500);
            save(name);
        }
        page->findChild<ResultsCard*>()->findChild<QTabBar*>()->setCurrentIndex(1);
        save("evaluate-answers");

        rig.provider.onCall([](FakeCall& call) { call.answer("Answer from " + call.model + "."); });
        tabs->setCurrentIndex(EvaluatePage::BlindTab);
        save("blind-empty");
        rig.find<QPlainTextEdit>(qApp->translate("fusion::BlindQuestion", "A question to ask blind"))
            ->setPlainText(toQString(demoQuestion()));
        press("fusion::BlindQuestion", "Ask both");
        save("blind");

        rig.window().showPage(Page::Runs);
        rig.window().runs().ask(toQString(demoQuestion()), "fusion-fast");
        QTRY_VERIFY(rig.shownText().contains("Answer from judge."));
        press("fusion::RunHeader", "Compare");
        save("compare");
        press("fusion::CompareView", "A is better");
        save("compare-picked");
    }

    void codingTurn_data() { everyPage_data(); }

    /// A day with a coding agent. The fake provider plays every model, at made-up prices.
    void codingTurn() {
        QFETCH(Language, language);
        WindowRig rig(ScriptedCoder::settings({{"input", 3}, {"cached_input", 0.3}, {"output", 15}}));
        rig.preferences->setLanguage(language);
        QTest::qWait(100);
        rig.window().resize(wantedSize());
        playCodingDay(rig, language == Language::Chinese);
        rig.stop();
        rig.start();
        rig.window().resize(wantedSize());
        savePictures(rig.window(), *rig.preferences, QString("turn") + QTest::currentDataTag());
        auto* tabs = rig.window().findChild<TurnTabs*>()->findChild<QTabBar*>();
        for (int tab = 1; const char* name : {"turn-changes", "turn-failures", "turn-panel", "turn-step"}) {
            tabs->setCurrentIndex(tab++);
            savePictures(rig.window(), *rig.preferences, QString(name) + QTest::currentDataTag());
        }
    }

    /// The demo has neither tool loops nor failures, so the fake provider plays these.
    void trouble() {
        WindowRig rig;
        rig.window().resize(wantedSize());
        rig.provider.onCall("judge", [&](FakeCall& call) {
            const std::string step = std::to_string(rig.provider.callsTo("judge").size());
            call.toolCall("read", writeJson(json::object{{"path", "src/part" + step + ".cpp"}}), "call_" + step)
                .finish(StopReason::EndTurn, {.input = 12'000, .output = 40});
        });
        rig.runToolLoop("Refactor the parser", 5);
        savePictures(rig.window(), *rig.preferences, "tool-loop");
        rig.provider.onCall("judge", {});
        rig.provider.onCall([](FakeCall& call) { call.fail(401, "Incorrect API key"); });
        rig.chat(chatBody("fusion-auto", "Design a cache")).wait();
        savePictures(rig.window(), *rig.preferences, "failure");
    }
};

FUSION_TEST(Screenshots)

} // namespace fusion

#include "screenshots.moc"
