#include "ui/transcript/line_delegate.h"

#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/label.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

QString iconOfAction(ToolAction action) {
    switch (action) {
    case ToolAction::Read: return u"eye"_s;
    case ToolAction::Search: return u"search"_s;
    case ToolAction::Run: return u"terminal"_s;
    case ToolAction::Edit:
    case ToolAction::Write: return u"edit"_s;
    case ToolAction::Fetch: return u"globe"_s;
    case ToolAction::Delegate: return u"agents"_s;
    case ToolAction::Plan: return u"check"_s;
    case ToolAction::Other: return u"code"_s;
    }
    std::unreachable();
}

struct LineLook {
    QString icon;
    Colour iconInk = Colour::Muted;
    Colour ink = Colour::Text;
    TextStyle style = TextStyle::Body;
};

LineLook lookOf(const TranscriptLine& line) {
    using enum TranscriptLine::Kind;
    if (line.failed)
        return {u"failed"_s, Colour::Error, Colour::Error, line.kind == Failure ? TextStyle::Strong : TextStyle::Body};
    switch (line.kind) {
    case Question: return {u"person"_s, Colour::Text, Colour::Text, TextStyle::Strong};
    case Panel: return {u"runs"_s, Colour::Accent, Colour::Accent, TextStyle::Strong};
    case Remark: return {u"sparkle"_s, Colour::Muted, Colour::Muted};
    case Writing: return {u"running"_s, Colour::Accent, Colour::Muted};
    case Answer: return {u"done"_s, Colour::Ok, Colour::Text, TextStyle::Strong};
    default: return {iconOfAction(line.action)};
    }
}

} // namespace

TranscriptRow::TranscriptRow(TranscriptLine line) : line(std::move(line)) {
    (new QTreeWidgetItem(this))->setFlags(Qt::NoItemFlags);
}

QVariant TranscriptRow::data(int column, int role) const {
    if (role == Qt::DisplayRole)
        return line.sideJob.isEmpty() ? line.text : line.sideJob + u" · "_s + line.text;
    if (role == Qt::AccessibleDescriptionRole && line.edits)
        return u"+%1 −%2"_s.arg(line.added).arg(line.removed);
    return QTreeWidgetItem::data(column, role);
}

QSize LineDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    // The tree makes a child's row as tall as its widget.
    return {0, index.parent().isValid() ? 1 : option.fontMetrics.height() + 10};
}

void LineDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    if (index.parent().isValid())
        return;
    const auto& row = *static_cast<const TranscriptRow*>(tree_.itemFromIndex(index));
    const TranscriptLine& line = row.line;
    const bool current = tree_.currentItem() == &row;
    const bool focused = current && tree_.hasFocus() && tree_.window()->testAttribute(Qt::WA_KeyboardFocusChange);
    drawBox(*painter, option.rect.adjusted(0, 1, 0, -1), tint(Colour::Accent, current ? 0.1 : 0),
            tint(Colour::Accent, focused ? 1 : 0));

    const LineLook look = lookOf(line);
    const QRect glyph(option.rect.left() + 6, option.rect.center().y() - 6, 14, 14);
    tintedIcon(row.isExpanded() ? u"chevron-down"_s : u"chevron-right"_s).paint(painter, glyph);
    tintedIcon(look.icon, look.iconInk).paint(painter, glyph.translated(20, 0));

    QRect room = option.rect.adjusted(48, 0, -8, 0);
    const auto atRight = [&](const QString& text, Colour ink, int leastWidth = 0) {
        const int width = drawLine(*painter, room, text, TextStyle::Small, ink, Qt::AlignRight);
        room.setRight(room.right() - std::max(width, leastWidth) - 6);
    };
    atRight(QString::number(line.step), Colour::Muted, 24);
    if (line.removed > 0)
        atRight(u"−%1"_s.arg(line.removed), Colour::Error);
    if (line.added > 0)
        atRight(u"+%1"_s.arg(line.added), Colour::Ok);
    drawLine(*painter, room, index.data().toString(), look.style, look.ink);
}

} // namespace fusion
