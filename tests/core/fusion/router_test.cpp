#include "core/config/loading.h"
#include "core/fusion/routing/router.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

class RouterTest : public QObject {
    Q_OBJECT

private slots:
    void firstRuleThatFiresDecides_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("decision");
        const auto row = [](const QString& text, const QString& decision) {
            QTest::newRow(qPrintable(text.left(40))) << text << decision;
        };
        row("这个配置里的 debug 模式有什么用？", "fusion-fast complex_keyword debug@7");
        row("设计一个 Yocto 系统的 OTA 更新方案", "fusion-fast complex_keyword 设计@0");
        row("Explain our production setup", "fusion-critical critical_keyword production@12");
        row("What is a minimal reproduction?", "fusion-single simple_keyword what is@0");
        row("帮我refactor一下", "fusion-fast complex_keyword refactor@2");
        row("请评估系统架构", "fusion-critical critical_keyword 系统架构@3");
        row("什么是闭包", "fusion-single simple_keyword 什么是@0");
        row("Implementing it now", "fusion-fast complex_keyword implement@0");
        row("ＲＥＦＡＣＴＯＲ this", "fusion-fast complex_keyword refactor@0");
        row("😀 DEBUG", "fusion-fast complex_keyword debug@2");
        row("fusion:single review the architecture", "fusion-single prefix fusion:single@0");
        row("fusion:critical hi", "fusion-critical prefix fusion:critical@0");
        row("say fusion:critical", "fusion-single short_message @0");
        row("rename this\n```\ndebug = production\n```", "fusion-single simple_keyword rename@0");
        row("~~~\nx\n~~~\ndebug it", "fusion-fast complex_keyword debug@10");
        row("\"fusion:fast say hello\"", "fusion-fast prefix fusion:fast@1");
        row("\"design the cache layer\"", "fusion-fast complex_keyword design@1");
        row("fix the typo in ARCHITECTURE.md", "fusion-single simple_keyword typo@8");
        row("Wrong. Try again", "fusion-single short_message @0");
        row("commit the refactor", "fusion-fast complex_keyword refactor@11");
        row(QString("好").repeated(49), "fusion-single short_message @0");
        row(QString("x").repeated(50), "fusion-fast long_message @0");
    }
    void firstRuleThatFiresDecides() {
        QFETCH(const QString, text);
        const RouteDecision got = routeText(text.toStdString(), defaultSettings());
        QTEST(
            QString::fromStdString(std::format("{} {} {}@{}", got.route, nameOf(got.rule), got.keyword, got.position)),
            "decision");
    }

    void onlyProseIsRead_data() {
        QTest::addColumn<QString>("text");
        for (const char* text : {"docs/architecture",
                                 "C:\\work\\production",
                                 "看看architecture.md吧",
                                 "https://example.org/?q=production",
                                 "`design it`",
                                 "/security-review",
                                 "--optimize",
                                 "NODE_ENV=production",
                                 "debug_mode",
                                 "debugMode",
                                 "optimize()",
                                 "Design::Token",
                                 "it says \"cannot reach production today\"",
                                 "> an outage began",
                                 "2026-01-02 10:00:00 lost the production lease",
                                 "[warn] production is slow",
                                 "ERROR a deadlock",
                                 "TypeError: design is undefined",
                                 "main.c:3:1: cannot optimize",
                                 "    at Object.run (production:3:1)",
                                 "  File \"a.py\", line 3, in debug\n    return design",
                                 "@@ -1,2 +1,2 @@\n the design\n- in production\n+ an outage",
                                 "$ make production",
                                 "if (debug) {"})
            QTest::newRow(text) << text;
    }
    void onlyProseIsRead() {
        QFETCH(const QString, text);
        const Settings settings = defaultSettings();
        QCOMPARE(routeText("See this\n" + text.toStdString(), settings).keyword, "");
        QCOMPARE(routeText("See this\n" + text.toStdString() + "\nNow rewrite it.", settings).keyword, "rewrite");
    }

    void aCodingAgentGetsAPanelForHardTasks_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("afterAnAnswer");
        const auto rows = [](const char* first, const char* later, std::initializer_list<const char*> texts) {
            for (const char* text : texts)
                QTest::newRow(text) << text << first << later;
        };
        rows(route::single, route::single,
             {"commit the refactor and push", "Please commit the architecture notes", "run the migrations",
              "add the new field to the form, give it a label, and put it below the address of the customer",
              "fix the typo in the production guide", "remove the debug logging", "open a PR for the redesign",
              "merge the refactor branch", "where is the retry implemented?", "what went wrong?",
              "I pasted the wrong link", "if it still fails, tell me", "don't refactor anything, just add the flag",
              "提交这次重构并推送", "把重构的代码提交一下", "删掉调试日志", "跑一下集成测试", "这样对不对"});
        rows(route::review, route::review,
             {"Design a cache for the sessions", "commit this, then refactor the parser",
              "Is there a race between the two writers?", "remove the deadlock in the pool",
              "Is this open to SQL injection?", "Write the migration that splits the users table",
              "What are the pros and cons of a queue here?", "Error: timeout. Could it be a deadlock?",
              "- refactor the parser\n- keep its tests", "提交订单时有并发问题", "这个接口有没有越权的风险"});
        rows(route::critical, route::critical,
             {"run the data migration on production", "Wrong, that causes data loss", "请评估系统架构"});
        rows(route::single, route::review,
             {"Wrong. Try again", "still fails", "That didn’t work", "you edited the wrong file", "不对", "还是报错"});
    }
    void aCodingAgentGetsAPanelForHardTasks() {
        QFETCH(const QString, text);
        const std::string typed = text.toStdString();
        QTEST(QString::fromStdString(routeAgentText(typed, {}, defaultSettings()).route), "first");
        QTEST(QString::fromStdString(routeAgentText(typed, typed, defaultSettings()).route), "afterAnAnswer");
    }

    void agentKeywordsCallNoPanelInAChat() {
        QCOMPARE(routeText("Explain dependency injection", defaultSettings()).route, route::single);
    }

    void onlyTheFollowUpCanPushBack() {
        QCOMPARE(routeAgentText("thanks\n\nthe total is wrong", "thanks", defaultSettings()).rule,
                 RouteRule::AgentTask);
    }

    void keywordsAreTextNotPatterns() {
        const Settings settings{.router = {.complexKeywords = {"c++", "a.b", ""}, .shortMessageChars = 50}};
        QCOMPARE(routeText("in C++ please", settings).route, route::fast);
        QCOMPARE(routeText("about a.b", settings).route, route::fast);
        QCOMPARE(routeText("axb ccc", settings).route, route::single);
    }
};

FUSION_TEST(RouterTest)

} // namespace fusion

#include "router_test.moc"
