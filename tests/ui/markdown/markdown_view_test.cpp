#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "tests/support/waiting.h"
#include "ui/markdown/markdown_view.h"
#include "ui/theme/colours.h"
#include "ui/theme/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QClipboard>
#include <QDesktopServices>
#include <QScrollBar>
#include <QTest>
#include <QTextBlock>
#include <QTextTable>
#include <QToolButton>

namespace fusion {

class MarkdownViewTest : public QObject {
    Q_OBJECT

public slots:
    void noteOpened(const QUrl& url) { opened_ << url.toString(); }

private slots:
    void init();
    void cleanup() { view_.reset(); }
    void rendersBlocksAsText_data();
    void rendersBlocksAsText();
    void modelTextIsInert_data();
    void modelTextIsInert();
    void opensOnlyWebLinks();
    void highlightsCodeInTheThemesColours();
    void rendersATable();
    void breaksNoWordInATable();
    void copiesEachCodeBlockAsItWasWritten();
    void streamsToTheSameDocumentInAnyChunking();
    void keepsItsTailBounded();
    void followsTheStreamOnlyFromTheEnd();
    void onlyBuffersWhileHidden();
    void showsTheRawText();

private:
    void settle() const {
        waitUntil([this] { return view_->isSettled(); });
    }
    void render(const QString& text) const {
        view_->setSourceText(text.toStdString());
        settle();
    }

    std::unique_ptr<MarkdownView> view_;
    QStringList opened_;
};

void MarkdownViewTest::init() {
    view_ = std::make_unique<MarkdownView>();
    view_->resize(400, 200);
    view_->show();
}

void MarkdownViewTest::breaksNoWordInATable() {
    render("| Responsibility | Implementation | Notes |\n|-|-|-|\n| **Authentication** service | `configuration` | "
           "Some longer words that may go on several lines |");
    for (const int width : {220, 420, 220}) {
        view_->resize(width, 300);
        view_->document()->documentLayout()->documentSize();
        for (QTextBlock block = view_->document()->begin(); block.isValid(); block = block.next()) {
            for (int line = 1; line < block.layout()->lineCount(); ++line)
                QVERIFY2(block.text().at(block.layout()->lineAt(line).textStart() - 1) == u' ',
                         qPrintable(block.text()));
        }
        QCOMPARE(view_->horizontalScrollBar()->maximum() > 0, width == 220);
    }
}

void MarkdownViewTest::copiesEachCodeBlockAsItWasWritten() {
    const QString first = "if (a < b)\n\n\treturn \"中\";";
    const QString second = QString("word ").repeated(700) + "\nend";
    view_->resize(400, 300);
    render("Text\n\n```cpp\n" + first + "\n```\n```\n" + second + "\n```\n");
    QTRY_COMPARE(view_->findChildren<QToolButton*>().size(), 2);
    const QList<QToolButton*> buttons = view_->findChildren<QToolButton*>();
    QTest::mouseClick(buttons[0], Qt::LeftButton);
    QCOMPARE(QGuiApplication::clipboard()->text(), first);
    QTest::keyClick(buttons[1], Qt::Key_Space);
    QCOMPARE(QGuiApplication::clipboard()->text(), second);

    view_->verticalScrollBar()->setValue(view_->verticalScrollBar()->maximum());
    QTRY_VERIFY(buttons[1]->isHidden());
    QGuiApplication::clipboard()->clear();
    QTest::mouseClick(buttons[0], Qt::LeftButton);
    QCOMPARE(QGuiApplication::clipboard()->text(), second);
}

void MarkdownViewTest::rendersBlocksAsText_data() {
    QTest::addColumn<QString>("source");
    QTest::addColumn<QString>("shown");
    QTest::newRow("heading and emphasis") << "# 方案\n\nA **bold** `word`" << "方案\nA bold word";
    QTest::newRow("numbered list") << "3. one\n4. two" << "3.\tone\n4.\ttwo";
    QTest::newRow("tasks") << "- [x] done\n- [ ] open" << "☑\tdone\n☐\topen";
    QTest::newRow("fence") << "```\n# not a heading\n```\nafter" << "# not a heading\nafter";
    QTest::newRow("fence that is still open") << "```sh\necho *a*" << "echo *a*";
    QTest::newRow("Windows line ends") << "one\r\n\r\ntwo\r\n" << "one\ntwo";
    QTest::newRow("entity") << "a &lt; b" << "a < b";
}

void MarkdownViewTest::rendersBlocksAsText() {
    QFETCH(QString, source);
    render(source);
    QTEST(view_->toPlainText().trimmed(), "shown");
}

void MarkdownViewTest::modelTextIsInert_data() {
    QTest::addColumn<QString>("source");
    QTest::addColumn<QString>("shown");
    for (const char* html : {"<img src='file:///etc/hostname'>", "<b>bold</b>", "<script>alert(1)</script>",
                             "<a href='file:///etc'>x</a>"})
        QTest::newRow(html) << html << html;
    QTest::newRow("image file") << "![a](:/icons/logo.svg)" << "a (:/icons/logo.svg)";
    QTest::newRow("web image") << "![a](http://127.0.0.1:1/a.png)" << "a (http://127.0.0.1:1/a.png)";
    QTest::newRow("file link") << "[a](file:///etc/hostname)" << "a (file:///etc/hostname)";
    QTest::newRow("script link") << "[a](javascript:run)" << "a (javascript:run)";
    QTest::newRow("file autolink") << "<file:///etc/hostname>" << "file:///etc/hostname";
}

void MarkdownViewTest::modelTextIsInert() {
    QFETCH(QString, source);
    render(source);
    QTEST(view_->toPlainText().trimmed(), "shown");
    for (const QTextFormat& format : view_->document()->allFormats())
        QVERIFY(!format.isImageFormat() && !format.toCharFormat().isAnchor());
}

void MarkdownViewTest::opensOnlyWebLinks() {
    for (const char* scheme : {"https", "file"})
        QDesktopServices::setUrlHandler(scheme, this, "noteOpened");
    render("[docs](https://docs.example/a)");
    QCOMPARE(view_->toPlainText().trimmed(), "docs (https://docs.example/a)");
    const QPoint link = view_->cursorRect(view_->document()->find("do")).center();
    QTest::mouseClick(view_->viewport(), Qt::LeftButton, {}, link);
    emit view_->anchorClicked(QUrl("file:///etc/hostname"));
    for (const char* scheme : {"https", "file"})
        QDesktopServices::unsetUrlHandler(scheme);
    QCOMPARE(opened_, QStringList{"https://docs.example/a"});
}

void MarkdownViewTest::highlightsCodeInTheThemesColours() {
    Theme theme(ThemeChoice::Dark);
    const auto inkOf = [this](const char* word) {
        return view_->document()->find(word).charFormat().foreground().color();
    };
    render("```python\nreturn 'text'  # why\n```\n");
    const QColor inDark = colour(Colour::Judge);
    QTRY_COMPARE(inkOf("return"), inDark);
    QCOMPARE(inkOf("text"), colour(Colour::Ok));
    QCOMPARE(inkOf("why"), colour(Colour::Muted));

    theme.choose(ThemeChoice::Light);
    QVERIFY(colour(Colour::Judge) != inDark);
    QTRY_COMPARE(inkOf("return"), colour(Colour::Judge));
}

void MarkdownViewTest::rendersATable() {
    render("| a | b |\n|---|--:|\n| one | two |\n| three | four |\n\nafter");
    const QTextTable* table = view_->document()->find("four").currentTable();
    QVERIFY(table);
    QCOMPARE(QSize(table->columns(), table->rows()), QSize(2, 3));
    QVERIFY(!view_->document()->find("after").currentTable());
}

void MarkdownViewTest::streamsToTheSameDocumentInAnyChunking() {
    const std::string text = "## 设计\n\n- **a**\n  ```c\n  int b;\n  ```\n\n|c|d|\n|-|-|\n|e|f|\n\n> g\n";
    render(toQString(text));
    const QString whole = view_->toHtml();
    for (const std::size_t chunk : {1, 7}) {
        view_->setSourceText({});
        for (std::size_t end = chunk; end < text.size() + chunk; end += chunk) {
            view_->extendTo(std::string_view(text).substr(0, end));
            settle();
        }
        QCOMPARE(view_->toHtml(), whole);
    }
}

void MarkdownViewTest::keepsItsTailBounded() {
    for (const char* piece : {"word ", "字", "- item\n", "| a | b |\n"}) {
        Segmenter segmenter;
        for (int count = 0; count < 5000; ++count)
            segmenter.feed(piece);
        QCOMPARE_LE(segmenter.tail().value_or(Segment()).text.size(), 2 * Segmenter::bound + 1);
    }
}

void MarkdownViewTest::followsTheStreamOnlyFromTheEnd() {
    QScrollBar* bar = view_->verticalScrollBar();
    const auto stream = [&] {
        const int before = bar->maximum();
        view_->extendTo(view_->sourceText() + QByteArray("line\n\n").repeated(40).toStdString());
        waitUntil([&] { return view_->isSettled() && bar->maximum() > before; });
    };
    view_->setFollowing(true);
    stream();
    QCOMPARE(bar->value(), bar->maximum());
    bar->setValue(30);
    stream();
    QCOMPARE(bar->value(), 30);
    bar->setValue(bar->maximum());
    stream();
    QCOMPARE(bar->value(), bar->maximum());
}

void MarkdownViewTest::onlyBuffersWhileHidden() {
    view_->hide();
    view_->extendTo("text");
    QCoreApplication::processEvents();
    QVERIFY(view_->document()->isEmpty());
    view_->show();
    QTRY_COMPARE(view_->toPlainText().trimmed(), "text");
}

void MarkdownViewTest::showsTheRawText() {
    view_->setRaw(true);
    render("# a\n\n**b**");
    QCOMPARE(view_->toPlainText().trimmed(), "# a\n\n**b**");
}

FUSION_TEST(MarkdownViewTest)

} // namespace fusion

#include "markdown_view_test.moc"
