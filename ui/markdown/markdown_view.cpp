#include "ui/markdown/markdown_view.h"

#include "core/text/text.h"
#include "ui/markdown/code_buttons.h"
#include "ui/markdown/prose.h"
#include "ui/markdown/table_widths.h"
#include "ui/theme/fonts.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/on_screen.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>

using namespace std::chrono_literals;

namespace fusion {
namespace {

constexpr auto frameTime = 33ms;
/// The most that one pass of the event loop renders, so that a long text never freezes the window.
constexpr std::size_t stepBytes = 2048;

} // namespace

MarkdownView::MarkdownView(QWidget* parent) : QTextBrowser(parent), codeButtons_(new CodeButtons(*this)) {
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    setUndoRedoEnabled(false);
    setTabStopDistance(4 * QFontMetricsF(fontFor(TextStyle::Code)).horizontalAdvance(u' '));
    // A bar that came and went would change the width, and so lay out the whole text again.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    document()->setDocumentMargin(8);
    timer_.setSingleShot(true);
    restart();

    connect(&timer_, &QTimer::timeout, this, &MarkdownView::renderStep);
    connect(this, &QTextBrowser::anchorClicked, this, [](const QUrl& url) {
        if (isWebLink(url))
            QDesktopServices::openUrl(url);
    });
    QScrollBar* bar = verticalScrollBar();
    connect(bar, &QScrollBar::rangeChanged, this, [this, bar](int, int maximum) {
        if (following_)
            bar->setValue(maximum);
    });
    connect(bar, &QScrollBar::valueChanged, this, [this, bar](int value) {
        if (!editing_)
            following_ = value == bar->maximum();
    });
}

MarkdownView::~MarkdownView() {
    verticalScrollBar()->disconnect(this);
}

void MarkdownView::setSourceText(std::string text) {
    source_ = std::move(text);
    following_ = false;
    restart();
}

void MarkdownView::extendTo(std::string_view text) {
    if (text.size() <= source_.size())
        return;
    source_ += text.substr(source_.size());
    schedule(rendered_ == 0 ? 0ms : frameTime);
}

void MarkdownView::setRaw(bool raw) {
    if (std::exchange(raw_, raw) != raw)
        restart();
}

QVariant MarkdownView::loadResource(int, const QUrl&) {
    return {};
}

void MarkdownView::showEvent(QShowEvent* event) {
    QTextBrowser::showEvent(event);
    onceOnScreen(*this, [this] { schedule(0ms); });
}

void MarkdownView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && dark_ != isDarkTheme())
        restart();
}

void MarkdownView::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitTables(*document());
}

void MarkdownView::restart() {
    const QScopedValueRollback guard(editing_, true);
    writer_.reset();
    clear();
    writer_ = std::make_unique<BlockWriter>(*document());
    segmenter_ = Segmenter(raw_);
    rendered_ = 0;
    frozenEnd_ = 0;
    dark_ = isDarkTheme();
    schedule(0ms);
}

void MarkdownView::schedule(std::chrono::milliseconds delay) {
    if (isOnScreen(*this) && !isSettled() && !timer_.isActive())
        timer_.start(delay);
}

void MarkdownView::renderStep() {
    if (!isOnScreen(*this))
        return;
    const std::string_view step = std::string_view(source_).substr(rendered_, stepBytes);
    rendered_ += step.size();

    const QScopedValueRollback guard(editing_, true);
    writer_->cursor().beginEditBlock();
    writer_->cutBackTo(frozenEnd_);
    for (const Segment& segment : segmenter_.feed(step))
        write(segment, true);
    frozenEnd_ = writer_->cursor().position();
    if (const std::optional<Segment> tail = segmenter_.tail())
        write(*tail, false);
    writer_->cursor().endEditBlock();
    schedule(1ms);
}

void MarkdownView::write(const Segment& segment, bool finished) {
    switch (segment.kind) {
    case Segment::Kind::Prose: return writeProse(segment, *writer_);
    case Segment::Kind::FenceOpened:
        return writer_->openCode(toQString(segment.text), segment.listDepth * BlockWriter::listIndent);
    case Segment::Kind::CodeLine:
        return raw_ ? writer_->writePlainLine(toQString(segment.text))
                    : writer_->writeCodeLine(toQString(segment.text), finished, segment.cut);
    }
}

void MarkdownView::paintEvent(QPaintEvent* event) {
    paintBehindText();
    QTextBrowser::paintEvent(event);
}

void MarkdownView::paintBehindText() {
    QPainter painter(viewport());
    painter.translate(-horizontalScrollBar()->value(), -verticalScrollBar()->value());
    const double margin = document()->documentMargin();
    const double right = viewport()->width() - margin;
    const double bottom = verticalScrollBar()->value() + viewport()->height() + 2 * cornerRadius;
    QRectF code;
    int codePosition = 0;
    std::vector<CodeButtons::Place> buttons;
    const auto endCode = [&] {
        constexpr int padding = BlockWriter::codePadding;
        if (code.isNull())
            return;
        const QRectF box = std::exchange(code, {}).adjusted(0, -padding + 1, 0, padding - 1);
        drawBox(painter, box, colour(Colour::Sunken));
        // The button stays in sight while a long block scrolls by.
        const QRect seen = painter.transform().mapRect(box).toRect() & viewport()->rect();
        if (seen.height() >= CodeButtons::size + 4)
            buttons.push_back({seen.topRight() + QPoint(-2, 3), codePosition});
    };

    // A block early, so that a box that began above the viewport shows no corner.
    QTextBlock block = cursorForPosition({0, 0}).block();
    for (block = block.previous().isValid() ? block.previous() : block; block.isValid(); block = block.next()) {
        QRectF rect = document()->documentLayout()->blockBoundingRect(block);
        const QTextBlockFormat format = block.blockFormat();
        rect.setLeft(margin + format.intProperty(CodeMark));
        rect.setRight(right);
        if (!format.hasProperty(CodeMark) || format.topMargin() > 0)
            endCode();
        if (format.hasProperty(CodeMark)) {
            codePosition = code.isNull() ? block.position() : codePosition;
            code |= rect;
        }
        if (format.hasProperty(QuoteMark))
            painter.fillRect(QRectF(margin + format.leftMargin() - 12, rect.top(), 3, rect.height()),
                             colour(Colour::Border));
        if (format.hasProperty(RuleMark))
            painter.fillRect(QRectF(margin, qRound(rect.center().y()), rect.width(), 1), colour(Colour::Border));
        if (rect.top() > bottom)
            break;
    }
    endCode();
    codeButtons_->place(std::move(buttons));
}

} // namespace fusion
