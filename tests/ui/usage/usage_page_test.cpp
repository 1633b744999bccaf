#include "core/budget/ledger.h"
#include "core/storage/storage.h"
#include "core/text/text.h"
#include "core/time/calendar.h"
#include "tests/runner/test_runner.h"
#include "tests/ui/models/page_rig.h"
#include "ui/usage/day_chart.h"
#include "ui/usage/usage_breakdown.h"
#include "ui/usage/usage_csv.h"

#include <QComboBox>
#include <QFileDialog>

namespace fusion {
namespace {

/// Its ledger holds a few calls from the last two months.
struct UsageRig : PageRig {
    UsageRig() {
        Storage::open(dataFolder()).value()->post([](Database& database) {
            std::int64_t row = 0;
            const auto call = [&](int daysAgo, const char* model, const char* role, int cached, Cost cost,
                                  const char* project = "", const char* key = "") {
                writeLedgerRow(database, {.id = ++row,
                                          .startedAt = toWallTime(QDateTime::currentDateTime().addDays(-daysAgo)),
                                          .runId = role == std::string("probe") ? "" : "run",
                                          .role = role,
                                          .model = model,
                                          .outcome = "succeeded",
                                          .usage = {.input = 1000, .cachedInput = cached, .output = 50},
                                          .cost = cost,
                                          .project = project,
                                          .keyName = key});
            };
            call(60, "p/old", "single", 0, {.dollars = 7});
            call(10, "p/big", "judge", 900, {.dollars = 1}, "/w/shop", "ci");
            call(10, "p/small", "critic", 100, {.dollars = 0.25}, "/w/shop");
            call(10, "p/small", "probe", 0, {.dollars = 0.25});
            call(2, "=<b>odd", "critic", 0, {.dollars = 0.1, .unpricedCalls = 1});
        });
        open(Page::Usage);
        QTRY_VERIFY(find<DayChart>().isVisible());
    }

    QString total(const QString& measure) const { return button(measure).accessibleDescription(); }

    QStringList bars(const QString& chart) const {
        const auto& list = find<UsageBreakdown>(chart);
        QStringList rows;
        for (int row = 0; row < list.topLevelItemCount(); ++row)
            rows.append(list.topLevelItem(row)->text(UsageBreakdown::Name) + ' ' +
                        list.topLevelItem(row)->text(UsageBreakdown::Figure));
        return rows;
    }

    int pixelsOf(Colour role) const {
        const QImage image = find<DayChart>().grab().toImage().convertToFormat(QImage::Format_RGB32);
        const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
        return static_cast<int>(std::count(pixels, pixels + image.width() * image.height(), colour(role).rgb()));
    }
};

} // namespace

class UsagePageTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs); }

    void eachMeasureIsChartedByModelAndRole() {
        const UsageRig rig;
        QCOMPARE(rig.bars("By project"), (QStringList{"/w/shop $1.25", "No project $0.35 (assumed)"}));
        QCOMPARE(rig.bars("By key"), (QStringList{"ci $1.00", "Main key $0.60 (assumed)"}));
        QVERIFY(rig.says("Workers took 22% of the cost, $0.35"));
        rig.click("Calls");
        QCOMPARE(rig.total("Calls"), "4\n4k tokens in, 200 out");
        QCOMPARE(rig.bars("By model"), (QStringList{"p/small 2", "=<b>odd 1", "p/big 1"}));
        QCOMPARE(rig.bars("By role"), (QStringList{"Critic 2", "Judge 1", "Health checks 1"}));
        QVERIFY(rig.pixelsOf(Colour::Critic) > rig.pixelsOf(Colour::Judge) * 3 / 2);
        QVERIFY(rig.find<UsageBreakdown>("By model").topLevelItem(1)->toolTip(0).contains("&lt;b&gt;"));

        rig.click("Cost");
        QCOMPARE(rig.total("Cost"), "$1.60 (assumed)\nCalls at an assumed price: 1");
        QCOMPARE(rig.bars("By model"), (QStringList{"p/big $1.00", "p/small $0.50", "=<b>odd $0.10 (assumed)"}));
        QCOMPARE(rig.bars("By role").first(), "Critic $0.35 (assumed)");
        QVERIFY(rig.pixelsOf(Colour::Judge) > rig.pixelsOf(Colour::Critic) * 2);

        rig.click("Cache hits");
        QCOMPARE(rig.total("Cache hits"), "25%\n1k of 4k prompt tokens");
        QCOMPARE(rig.bars("By model"), (QStringList{"p/big 90%", "p/small 5%", "=<b>odd 0%"}));
    }

    void onlyProbesAndChecksAreHealthChecks() {
        std::vector<UsageRow> rows;
        for (const char* name : {"probe", "安全", "worker-1", "legal", "check", "worker-2", "judge"})
            rows.push_back({.role = name, .calls = 1});
        QStringList groups;
        for (const UsageGroup& group : UsageGroups::byRole(rows))
            groups << group.label + ' ' + QString::number(group.totals.calls);
        QCOMPARE(groups, (QStringList{"Judge 1", "Workers with no role 2", "Legal 1", "安全 1", "Health checks 2"}));
    }

    void thePeriodBoundsTheTotals() {
        const UsageRig rig;
        QTest::keyClick(&rig.find<QComboBox>(), Qt::Key_Down);
        QTRY_VERIFY(rig.total("Cost").startsWith("$8.60 (assumed)"));
        QTest::keyClick(&rig.find<QComboBox>(), Qt::Key_Home);
        QTRY_VERIFY(rig.total("Cost").startsWith("$0.10 (assumed)"));
    }

    void theKeyboardReadsEachDay() {
        const UsageRig rig;
        QCOMPARE(rig.tabStops(), (QStringList{"Period", "Export CSV…", "Cost", "Cost by day", "By project", "By model",
                                              "By role", "By key"}));
        rig.button("Cost").setFocus();
        QTest::keyClick(&rig.button("Cost"), Qt::Key_Right);
        auto& chart = rig.find<DayChart>("Calls by day");
        chart.setFocus();
        QTest::keyClick(&chart, Qt::Key_Left);
        QTest::keyClick(&chart, Qt::Key_Left);
        QCOMPARE(chart.accessibleDescription(), QDate::currentDate().addDays(-2).toString("MMM d") +
                                                    "\nCost: $0.10 (assumed)\nCalls: 1\nCache hits: 0%\nOf it, "
                                                    "workers: $0.10\nCalls at an assumed price: 1");
    }

    void aNewCallEndsTheEmptyState() {
        PageRig rig;
        rig.provider.setModels({"alpha"});
        rig.open(Page::Usage, "models: {fake/alpha: {price: {input: 1000, output: 5000}}}");
        QTRY_VERIFY(rig.says("No calls in this period"));
        QVERIFY(!rig.button("Export CSV…").isEnabled());
        rig.click("Ask a question");
        QCOMPARE(rig.window->currentPage(), Page::Runs);
        rig.window->showPage(Page::Usage);
        rig.link->ask("Hello", "fusion-single");
        QTRY_VERIFY(rig.find<DayChart>().isVisible());
        QTRY_COMPARE(rig.button("Cost").accessibleDescription(), "$0.20\nEvery call has a price");
    }

    void exportWritesThePeriodOrSaysWhyNot() {
        const UsageRig rig;
        rig.click("Export CSV…");
        auto& dialog = rig.find<QFileDialog>();
        emit dialog.fileSelected(rig.configFile() + "/usage.csv");
        QTRY_VERIFY(rig.says("It was not saved"));
        emit dialog.fileSelected(rig.folder.filePath("usage.csv"));
        QTRY_VERIFY(rig.says("Saved as " + QDir::toNativeSeparators(rig.folder.filePath("usage.csv"))));
        const QStringList lines = toQString(readFile(rig.folder.filePath("usage.csv")).value()).split("\r\n");
        QCOMPARE(lines.size(), 6);
        QCOMPARE(lines[1].section(',', 1), "\"p/big\",\"judge\",1,1000,900,50,1.00000000,0,\"/w/shop\",\"ci\"");
        QCOMPARE(lines[4].section(',', 1), "\"'=<b>odd\",\"critic\",1,1000,0,50,0.10000000,1,\"\",\"\"");
    }

    void textNeverBecomesAFormula_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("written");
        QTest::newRow("plain") << "p/gpt-4+模型" << "p/gpt-4+模型";
        for (const QString start : {"=", "+", "-", "@", "＝", " =", "\u3000="})
            QTest::newRow(qUtf8Printable(start)) << start + "1" << "'" + start + "1";
        QTest::newRow("a tab") << "\t=1" << "'\t'=1";
        QTest::newRow("another separator") << "p/a;=1" << "p/a;'=1";
        QTest::newRow("a new line") << "p/a\n@b" << "p/a\n'@b";
        QTest::newRow("quotes") << "p/a\",\"=1" << "p/a\"\",'\"\"=1";
    }
    void textNeverBecomesAFormula() {
        QFETCH(QString, name);
        QFETCH(QString, written);
        const std::string csv = usageCsv({{.day = "d", .model = name.toStdString(), .role = "r"}});
        QCOMPARE(toQString(csv).section("\r\n", 1),
                 "\"d\",\"" + written + "\",\"r\",0,0,0,0,0.00000000,0,\"\",\"\"\r\n");
    }

    void anAxisReachesTheHighestBarInRoundSteps() {
        QCOMPARE(ChartAxis::reaching(0, UsageMeasure::Calls).top(), 1);
        QCOMPARE(ChartAxis::reaching(0, UsageMeasure::Cost).top(), 1);
        QCOMPARE(ChartAxis::reaching(3, UsageMeasure::Calls).step, 1);
        QCOMPARE(ChartAxis::reaching(173, UsageMeasure::Calls).top(), 200);
        QCOMPARE(ChartAxis::reaching(0.031, UsageMeasure::Cost).top(), 0.04);
        QCOMPARE(ChartAxis::reaching(0.2, UsageMeasure::CacheHits).top(), 1);
    }
};

FUSION_TEST(UsagePageTest)

} // namespace fusion

#include "usage_page_test.moc"
