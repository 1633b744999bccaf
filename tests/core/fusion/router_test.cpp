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

    void keywordsAreTextNotPatterns() {
        const Settings settings{.router = {.complexKeywords = {"c++", "a.b", ""}, .shortMessageChars = 50}};
        QCOMPARE(routeText("in C++ please", settings).route, route::fast);
        QCOMPARE(routeText("axb ccc", settings).route, route::single);
    }
};

FUSION_TEST(RouterTest)

} // namespace fusion

#include "router_test.moc"
