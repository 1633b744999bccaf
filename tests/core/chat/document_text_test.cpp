#include "core/chat/document_text.h"
#include "tests/runner/test_runner.h"
#include "tests/support/sample_documents.h"
#include "tests/support/system.h"

#include <QStringEncoder>
#include <QTest>

namespace fusion {

class DocumentTextTest : public QObject {
    Q_OBJECT

private slots:
    void aPdfIsReadWholeAndInOrder_data();
    void aPdfIsReadWholeAndInOrder();
    void aWordDocumentKeepsItsStructure();
    void aStrayByteIsReplacedAndNamed_data();
    void aStrayByteIsReplacedAndNamed();
    void whatCannotBeReadNamesTheCause_data();
    void whatCannotBeReadNamesTheCause();
    void aFileThatSwellsMeetsItsLimit();
    void aFileThatRunsAwayMeetsItsLimit();
};

#ifndef Q_MOC_RUN
namespace {

QString outcomeOf(const QByteArray& bytes, const ProcessLimits& limits = {}) {
    const auto text = readDocumentText(bytes, limits);
    return QString::fromStdString(text ? text->whole() : text.error());
}

QByteArray tableAt(int y, const QList<int>& edges, const QStringList& rows, int pitch = 14) {
    QByteArray drawing;
    for (const QString& row : rows) {
        for (qsizetype column = 0; const QString& cell : row.split('\t'))
            drawing += textAtPoint(edges[column++], y, cell);
        y -= pitch;
    }
    return drawing;
}

} // namespace

void DocumentTextTest::aPdfIsReadWholeAndInOrder_data() {
    QTest::addColumn<QByteArray>("pdf");
    QTest::addColumn<QStringList>("lines");
    const auto add = [](const char* name, const QByteArray& drawing, const QStringList& lines,
                        const QByteArray& entries = {}) {
        QTest::newRow(name) << pdfDrawing({drawing}, entries) << lines;
    };
    const QStringList left{"The pump starts when the tank is", "half empty, and it runs until the",
                           "float reaches the upper mark on", "the gauge."};
    const QStringList right{"In winter the pipes are drained", "every evening, since frost would",
                            "burst them before the morning", "shift has come to look at them."};
    const QStringList third{"Spare seals are kept in the shed", "behind the gate, on the top shelf."};
    const QByteArray columns = linesAtPoint(72, 700, left) + linesAtPoint(320, 700, right);
    const QStringList prices{"Item\tPrice\tStock\tShelf", "Bolt\t0.20\t900\tA1", "Washer\t0.05\t12\tB7"};

    add("cropped",
        textAtPoint(110, 680, "Top") + textAtPoint(300, 400, "Middle") + textAtPoint(110, 110, "Bottom") +
            textAtPoint(10, 10, "Outside"),
        {"Top", "Middle", "Bottom"}, "/CropBox[100 100 500 700]");
    add("Chinese, not embedded", textAtPoint(72, 700, "保修期为两年"), {"保修期为两年"});
    add("Chinese and English", linesAtPoint(72, 700, {"Warranty", "保修期为两年"}), {"Warranty", "保修期为两年"});
    add("two columns", columns, left + right);
    add("two columns, turned", columns, left + right, "/Rotate 90");
    add("two columns, out of step", linesAtPoint(320, 695, right) + linesAtPoint(72, 700, left), left + right);
    add("three columns", linesAtPoint(40, 700, left) + linesAtPoint(220, 700, right) + linesAtPoint(400, 700, third),
        left + right + third);
    const QStringList chineseLeft{"水箱半空的时候水泵就会启动并", "一直运转到浮子升至刻度上限为", "止。"};
    const QStringList chineseRight{"冬天每晚都要把管道里的水排空", "否则早班到来之前管道就会被冻", "裂，造成损失。"};
    add("two Chinese columns", linesAtPoint(72, 700, chineseLeft, 16) + linesAtPoint(320, 700, chineseRight, 16),
        chineseLeft + chineseRight);
    add("a table", tableAt(700, {72, 200, 320, 450}, prices), prices);
    add("a title, columns, a table, columns and a foot",
        textAtPoint(230, 740, "Running the pumping station") + columns + tableAt(640, {72, 200, 320, 450}, prices) +
            linesAtPoint(72, 580, right) + linesAtPoint(320, 580, left) + textAtPoint(72, 40, "Page 3"),
        QStringList{"Running the pumping station"} + left + right + prices + right + left + QStringList{"Page 3"});
    add("a table in one column", columns + tableAt(646, {72, 120, 160, 200}, prices, 12) + linesAtPoint(320, 652, left),
        left + prices + right + left);
    const QStringList faults{"Fault\tRemedy", "The pump does not start at all\tCheck the fuse in the grey box",
                             "The gauge shows nothing today\tTap the glass and wait a minute",
                             "Water stands on the shed floor\tClose the valve beside the gate"};
    add("a table of sentences", tableAt(700, {72, 320}, faults, 18), faults);
    const auto sideBySide = [](int y, const QStringList& one, const QStringList& other) {
        return linesAtPoint(72, y, one) + linesAtPoint(320, y, other);
    };
    add("a table of paragraphs",
        sideBySide(700, third, right) + sideBySide(644, right, third) + sideBySide(588, third, left),
        {third.join(' ') + '\t' + right.join(' '), right.join(' ') + '\t' + third.join(' '),
         third.join(' ') + '\t' + left.join(' ')});
    add("paragraphs that start together",
        sideBySide(700, left, right) + sideBySide(644, left, right) + sideBySide(588, left, right),
        left + left + left + right + right + right);
    add("close cells", tableAt(700, {72, 104, 140, 178}, prices.first(2)), prices.first(2));
}

void DocumentTextTest::aPdfIsReadWholeAndInOrder() {
    QFETCH(const QByteArray, pdf);
    QFETCH(const QStringList, lines);
    QCOMPARE(outcomeOf(pdf).split('\n', Qt::SkipEmptyParts), lines);
}

void DocumentTextTest::aWordDocumentKeepsItsStructure() {
    const QByteArray body =
        wordParagraph("价格", R"(<w:pStyle w:val="2"/><w:tabs><w:tab w:val="left"/></w:tabs>)") +
        R"(<w:p><w:r><w:t xml:space="preserve">Due in </w:t></w:r><w:del><w:r><w:delText>30</w:delText></w:r></w:del>
           <w:ins><w:r><w:t>14</w:t></w:r></w:ins><w:r><w:tab/><w:t>days</w:t><w:footnoteReference w:id="1"/></w:r></w:p>)" +
        wordParagraph("Net", R"(<w:numPr><w:numId w:val="1"/></w:numPr>)") +
        wordTable({{"Kind", "Item", "Price"},
                   {R"(<w:tcPr><w:vMerge w:val="restart"/></w:tcPr>)" + wordParagraph("Steel"), "a|b", "1"},
                   {"<w:tcPr><w:vMerge/></w:tcPr><w:p/>", wordParagraph("Nut") + wordParagraph("M8"), "2"},
                   {R"(<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>)" + wordParagraph("Total"), "3"}});
    QCOMPARE(outcomeOf(docxWith(
                 body, {{"styles", R"(<w:style w:styleId="2"><w:name w:val="heading 2"/></w:style>)"},
                        {"footnotes", R"(<w:footnote w:id="1">)" + wordParagraph("Working days") + "</w:footnote>"},
                        {"header1", wordParagraph("Draft")}})),
             "## 价格\n\nDue in 14\tdays[^f1]\n\n- Net\n\n| Kind | Item | Price |\n| --- | --- | --- |\n"
             "| Steel | a\\|b | 1 |\n| Steel | Nut M8 | 2 |\n| Total |  | 3 |\n\n[^f1]: Working days\n\nDraft");
}

void DocumentTextTest::aStrayByteIsReplacedAndNamed_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("warning");
    QTest::newRow("Latin-1") << QByteArray("+锁\n+caf\xE9 é\n") << "+锁\n+caf\uFFFD é\n"
                             << "1 in all, the first on line 2";
    QTest::newRow("the last byte") << QByteArray("caf\xE9") << "caf\uFFFD" << "1 in all, the first on line 1";
    QTest::newRow("NUL") << QByteArray("a\0b", 3) << "a\uFFFDb" << "1 in all";
    QTest::newRow("a real U+FFFD") << QByteArray("\uFFFD\uFFFD\uFFFD") << "\uFFFD\uFFFD\uFFFD" << "";
    QTest::newRow("empty") << QByteArray() << "" << "";
    QTest::newRow("a mark and CR") << QByteArray("\xEF\xBB\xBF一\r二\r\n") << "一\n二\n" << "";
    QTest::newRow("UTF-16") << QByteArray(QStringEncoder(QStringConverter::Utf16BE,
                                                         QStringConverter::Flag::WriteBom)(u"一\r\n"))
                            << "一\n"
                            << "";
}

void DocumentTextTest::aStrayByteIsReplacedAndNamed() {
    QFETCH(const QByteArray, bytes);
    QFETCH(const QString, text);
    QFETCH(const QString, warning);
    QCOMPARE(outcomeOf(bytes), text);
    const QString given = QString::fromStdString(readDocumentText(bytes)->warning);
    QVERIFY2(given.contains(warning) && given.isEmpty() == warning.isEmpty(), qPrintable(given));
    QCOMPARE(decodedText(bytes).has_value(), warning.isEmpty());
}

void DocumentTextTest::whatCannotBeReadNamesTheCause_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("cause");
    QTest::newRow("GBK") << QByteArray("\xCB\xF8\xB6\xA8") << "Save it as UTF-8";
    QTest::newRow("UTF-16 with no mark") << QByteArray("L\0o\0c\0k\0", 8) << "Save it as UTF-8";
    QTest::newRow(".doc") << QByteArray("\xD0\xCF\x11\xE0\xA1\xB1") << "old format";
    QTest::newRow(".xlsx") << zipWith({{"xl/workbook.xml", "<workbook/>"}}) << "not a Word document";
    QTest::newRow("half a .docx") << docxWith(wordParagraph("Text")).first(80) << "damaged .docx";
    QTest::newRow("broken XML") << docxWith(wordParagraph("Text") + "<w:p>") << "damaged .docx";
    QTest::newRow("no words") << docxWith("<w:p/>") << "Word document with no text";
    QTest::newRow("half a PDF") << QByteArray("%PDF-1.4 and no more") << "damaged PDF";
    QTest::newRow("a scan") << pdfWith({"", ""}) << "OCR";
    QTest::newRow("too long") << pdfWith(QStringList(2001, "a")) << "more than 2000 pages";
}

void DocumentTextTest::whatCannotBeReadNamesTheCause() {
    QFETCH(const QByteArray, bytes);
    QFETCH(const QString, cause);
    QVERIFY(!readDocumentText(bytes));
    QVERIFY2(outcomeOf(bytes).contains(cause), qPrintable(outcomeOf(bytes)));
}

void DocumentTextTest::aFileThatSwellsMeetsItsLimit() {
    skipUnderWine("Wine does not limit a job's memory.");
    const QByteArray swollen = docxWith(QByteArray(24 << 20, ' ') + wordParagraph("Text"));
    QVERIFY(outcomeOf(swollen, {.megabytes = 8}).contains("more than 8 MB of memory"));
}

void DocumentTextTest::aFileThatRunsAwayMeetsItsLimit() {
    // Each of 2,000 pages draws the first one's 4 MB again.
    QByteArrayList pages(2000);
    pages.first() = QByteArray("q Q ").repeated(1 << 20);
    const QByteArray endless = pdfDrawing(pages, "/Contents 5 0 R").replace("R/Contents", "R/Ignoring");
    QVERIFY(outcomeOf(endless, {.processorTime = std::chrono::seconds(1)}).contains("takes more than 1 s"));
}
#endif

FUSION_TEST(DocumentTextTest)

} // namespace fusion

#include "document_text_test.moc"
