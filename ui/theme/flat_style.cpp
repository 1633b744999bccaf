#include "ui/theme/flat_style.h"

#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"

#include <QAbstractScrollArea>
#include <QPainter>
#include <QPushButton>
#include <QScrollBar>
#include <QStyleOption>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

constexpr const char* primaryProperty = "primary";
constexpr int controlPadding = 14;

bool has(const QStyleOption* option, QStyle::State flags) {
    return option->state.testFlags(flags);
}

bool showsFocus(const QStyleOption* option) {
    return has(option, QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

bool isPrimary(const QStyleOption* option, const QWidget* widget) {
    return widget && widget->property(primaryProperty).toBool() && has(option, QStyle::State_Enabled);
}

QColor pressure(const QStyleOption* option) {
    if (has(option, QStyle::State_Sunken))
        return tint(Colour::Text, 0.12);
    return tint(Colour::Text, has(option, QStyle::State_MouseOver | QStyle::State_Enabled) ? 0.06 : 0);
}

void drawGlyph(const QString& name, const QStyleOption* option, QRect within, QPainter& painter,
               Colour role = Colour::Muted) {
    const int side = std::min({14, within.width() + 4, within.height() + 4});
    tintedIcon(name, role)
        .paint(&painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, within), Qt::AlignCenter,
               has(option, QStyle::State_Enabled) ? QIcon::Normal : QIcon::Disabled);
}

void drawButton(const QStyleOption* option, QPainter& painter, bool primary, bool flat) {
    if (primary)
        drawBox(painter, option->rect, colour(Colour::Accent));
    else if (!flat)
        drawBox(painter, option->rect, colour(Colour::Surface), colour(Colour::Border));
    if (has(option, QStyle::State_On))
        drawBox(painter, option->rect, tint(Colour::Accent, 0.16));
    drawBox(painter, option->rect, pressure(option));
    if (showsFocus(option) && primary)
        drawBox(painter, option->rect.adjusted(2, 2, -2, -2), Qt::transparent, colour(Colour::Surface), 4);
    else if (showsFocus(option))
        drawBox(painter, option->rect, Qt::transparent, colour(Colour::Accent));
}

void drawField(const QStyleOption* option, QPainter& painter) {
    drawBox(painter, option->rect, colour(has(option, QStyle::State_Enabled) ? Colour::Surface : Colour::Window),
            colour(has(option, QStyle::State_HasFocus) ? Colour::Accent : Colour::Border));
}

void drawIndicator(const QStyleOption* option, QPainter& painter, bool round) {
    const double radius = round ? option->rect.width() / 2.0 : 4;
    const QColor outline = showsFocus(option) ? colour(Colour::Text) : tint(Colour::Muted, 0.6);
    if (!has(option, QStyle::State_On) && !has(option, QStyle::State_NoChange))
        return drawBox(painter, option->rect, colour(Colour::Surface), outline, radius);
    const QColor fill = has(option, QStyle::State_Enabled) ? colour(Colour::Accent) : colour(Colour::Border);
    drawBox(painter, option->rect, fill, showsFocus(option) ? outline : fill, radius);
    if (round)
        drawBox(painter, option->rect.adjusted(5, 5, -5, -5), colour(Colour::Surface), Qt::transparent, radius - 5);
    else
        drawGlyph(has(option, QStyle::State_On) ? u"check"_s : u"minus"_s, option, option->rect, painter,
                  Colour::Surface);
}

QColor rowBackground(const QStyleOptionViewItem& item) {
    if (has(&item, QStyle::State_Selected))
        return tint(Colour::Accent, 0.14);
    return item.features.testFlag(QStyleOptionViewItem::Alternate) ? colour(Colour::Sunken) : QColor(Qt::transparent);
}

void drawRuleBelow(const QRect& rect, QPainter& painter) {
    painter.fillRect(QRect(rect.left(), rect.bottom(), rect.width(), 1), colour(Colour::Border));
}

void drawTab(const QStyleOption* option, QPainter& painter) {
    const QRect& rect = option->rect;
    drawBox(painter, rect.adjusted(2, 3, -2, -5), pressure(option),
            showsFocus(option) ? colour(Colour::Accent) : QColor(Qt::transparent));
    if (has(option, QStyle::State_Selected))
        drawBox(painter, QRect(rect.left() + 8, rect.bottom() - 1, rect.width() - 16, 2), colour(Colour::Accent),
                Qt::transparent, 1);
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle(u"Fusion"_s) {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    switch (element) {
    case PE_PanelButtonCommand:
        return drawButton(option, *painter, isPrimary(option, widget),
                          button && button->features.testFlag(QStyleOptionButton::Flat));
    case PE_PanelButtonTool: return drawButton(option, *painter, false, has(option, State_AutoRaise));
    case PE_PanelLineEdit:
        if (frame && frame->lineWidth > 0)
            return drawField(option, *painter);
        if (widget && widget->parentWidget() && widget->parentWidget()->focusPolicy() == Qt::WheelFocus)
            return; // Inside a spin box or combo box, which has drawn the field.
        break;
    case PE_Frame:
        if (qobject_cast<const QAbstractScrollArea*>(widget))
            return drawField(option, *painter);
        return drawBox(*painter, option->rect, Qt::transparent, colour(Colour::Border));
    case PE_FrameTabWidget: return drawRuleBelow({option->rect.topLeft(), QSize(option->rect.width(), 1)}, *painter);
    case PE_FrameTabBarBase: return drawRuleBelow(option->rect, *painter);
    case PE_FrameFocusRect:
        if (showsFocus(option) && !qobject_cast<const QAbstractButton*>(widget) && widget &&
            !widget->inherits("QTabBar"))
            drawBox(*painter, option->rect, Qt::transparent, colour(Colour::Accent), 4);
        return;
    case PE_IndicatorCheckBox: return drawIndicator(option, *painter, false);
    case PE_IndicatorRadioButton: return drawIndicator(option, *painter, true);
    case PE_IndicatorBranch:
        if (has(option, State_Children))
            drawGlyph(has(option, State_Open) ? u"chevron-down"_s : u"chevron-right"_s, option, option->rect, *painter);
        return;
    case PE_IndicatorArrowDown: return drawGlyph(u"chevron-down"_s, option, option->rect, *painter);
    case PE_PanelItemViewRow:
        if (const auto* item = qstyleoption_cast<const QStyleOptionViewItem*>(option))
            return painter->fillRect(option->rect, rowBackground(*item));
        return;
    case PE_PanelScrollAreaCorner: return;
    default: break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    if (element == CE_TabBarTabShape)
        return drawTab(option, *painter);
    if (element == CE_Splitter)
        return;
    if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
        painter->fillRect(option->rect, colour(Colour::Surface));
        return drawRuleBelow(option->rect, *painter);
    }
    const auto withInk = [&](auto copy, Colour role) {
        copy.palette.setColor(QPalette::ButtonText, colour(role));
        copy.palette.setColor(QPalette::WindowText, colour(role));
        QProxyStyle::drawControl(element, &copy, painter, widget);
    };
    if (element == CE_PushButtonLabel) {
        QStyleOptionButton button = *qstyleoption_cast<const QStyleOptionButton*>(option);
        // Qt sets the text hard against the icon.
        if (!button.icon.isNull() && !button.text.isEmpty())
            button.text.prepend(u' ');
        return isPrimary(option, widget) ? withInk(button, Colour::Surface)
                                         : QProxyStyle::drawControl(element, &button, painter, widget);
    }
    if (element == CE_TabBarTabLabel && !has(option, State_Selected))
        return withInk(*qstyleoption_cast<const QStyleOptionTab*>(option), Colour::Muted);
    if (element == CE_HeaderLabel)
        return withInk(*qstyleoption_cast<const QStyleOptionHeader*>(option), Colour::Muted);
    if (element == CE_MenuItem && has(option, State_Selected)) {
        QStyleOptionMenuItem plain = *qstyleoption_cast<const QStyleOptionMenuItem*>(option);
        plain.state.setFlag(State_Selected, false);
        drawBox(*painter, option->rect.adjusted(2, 1, -2, -1), tint(Colour::Accent, 0.14), Qt::transparent, 4);
        return QProxyStyle::drawControl(element, &plain, painter, widget);
    }
    if (const auto* item = qstyleoption_cast<const QStyleOptionViewItem*>(option); item && element == CE_ItemViewItem) {
        // A pale selection keeps coloured text and icons readable.
        QStyleOptionViewItem pale = *item;
        pale.palette.setColor(QPalette::Highlight, tint(Colour::Accent, 0.14));
        pale.palette.setBrush(QPalette::HighlightedText, item->palette.text());
        painter->fillRect(item->rect, has(item, State_Selected) ? colour(Colour::Surface) : QColor(Qt::transparent));
        return QProxyStyle::drawControl(element, &pale, painter, widget);
    }
    QProxyStyle::drawControl(element, option, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    const auto part = [&](SubControl which) { return subControlRect(control, option, which, widget); };
    switch (control) {
    case CC_ScrollBar:
        if (part(SC_ScrollBarSlider) == option->rect)
            return; // There is nothing to scroll.
        return drawBox(*painter, part(SC_ScrollBarSlider).adjusted(2, 2, -2, -2),
                       tint(Colour::Muted, has(option, State_MouseOver) ? 0.6 : 0.32), Qt::transparent, 3);
    case CC_ComboBox:
        drawField(option, *painter);
        return drawGlyph(u"chevron-down"_s, option, part(SC_ComboBoxArrow).translated(-3, 0), *painter);
    case CC_SpinBox:
        drawField(option, *painter);
        if (part(SC_SpinBoxUp).isEmpty())
            return;
        drawGlyph(u"chevron-up"_s, option, part(SC_SpinBoxUp).translated(-2, 2), *painter);
        return drawGlyph(u"chevron-down"_s, option, part(SC_SpinBoxDown).translated(-2, -2), *painter);
    default: QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
    const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
    if (control != CC_ScrollBar || !bar) {
        const QRect rect = QProxyStyle::subControlRect(control, option, part, widget);
        const bool text = (control == CC_ComboBox && part == SC_ComboBoxEditField) ||
                          (control == CC_SpinBox && part == SC_SpinBoxEditField);
        return text ? rect.adjusted(4, 0, 0, 0) : rect;
    }
    // A scroll bar has no arrow buttons.
    const bool across = bar->orientation == Qt::Horizontal;
    const int length = across ? bar->rect.width() : bar->rect.height();
    const qint64 whole = std::max<qint64>(1, qint64{bar->maximum} - bar->minimum + bar->pageStep);
    const int handle =
        std::clamp(static_cast<int>(qint64{length} * bar->pageStep / whole), std::min(28, length), length);
    const int start =
        sliderPositionFromValue(bar->minimum, bar->maximum, bar->sliderPosition, length - handle, bar->upsideDown);
    const auto span = [&](int from, int to) {
        return across ? QRect(from, 0, to - from, bar->rect.height()) : QRect(0, from, bar->rect.width(), to - from);
    };
    switch (part) {
    case SC_ScrollBarGroove: return span(0, length);
    case SC_ScrollBarSubPage: return span(0, start);
    case SC_ScrollBarSlider: return span(start, start + handle);
    case SC_ScrollBarAddPage: return span(start + handle, length);
    default: return {};
    }
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const {
    const QRect rect = QProxyStyle::subElementRect(element, option, widget);
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    if (element == SE_LineEditContents && frame && frame->lineWidth > 0)
        return rect.adjusted(4, 0, -4, 0);
    // A viewport is square, so it stays clear of the frame's corners.
    if ((element == SE_FrameContents || element == SE_ShapedFrameContents) && frame &&
        frame->frameShape == QFrame::StyledPanel && qobject_cast<const QAbstractScrollArea*>(widget))
        return option->rect.adjusted(3, 3, -3, -3);
    return rect;
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                  const QWidget* widget) const {
    const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    const int height = option->fontMetrics.height() + controlPadding;
    switch (type) {
    case CT_PushButton: return {contents.width() + 24, std::max(height, contents.height() + 8)};
    case CT_LineEdit:
    case CT_ComboBox:
    case CT_SpinBox: return {size.width() + 8, height};
    case CT_ToolButton: return (contents + QSize(8, 8)).expandedTo({height - 2, height - 2});
    case CT_MenuItem: return size + QSize(8, 4);
    case CT_TabBarTab: return {size.width(), height + 6};
    case CT_HeaderSection: return (size + QSize(8, 0)).expandedTo({0, height});
    case CT_ItemViewItem: return (size + QSize(12, 8)).expandedTo({0, height - 2});
    default: return size;
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_ScrollBarExtent: return 10;
    case PM_SplitterWidth:
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing: return 8;
    case PM_ButtonIconSize:
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight: return 16;
    case PM_ToolTipLabelFrameWidth: return 4;
    case PM_TabBarTabShiftVertical: return 0;
    default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* data) const {
    switch (hint) {
    case SH_ComboBox_Popup:
    case SH_EtchDisabledText:
    case SH_DialogButtonBox_ButtonsHaveIcons: return 0;
    default: return QProxyStyle::styleHint(hint, option, widget, data);
    }
}

QIcon FlatStyle::standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const {
    switch (which) {
    case SP_LineEditClearButton: return tintedIcon(u"close"_s);
    case SP_MessageBoxCritical: return tintedIcon(u"failed"_s, Colour::Error);
    case SP_MessageBoxWarning: return tintedIcon(u"warning"_s, Colour::Warn);
    case SP_MessageBoxQuestion:
    case SP_MessageBoxInformation: return tintedIcon(u"info"_s, Colour::Accent);
    default: return QProxyStyle::standardIcon(which, option, widget);
    }
}

void FlatStyle::polish(QWidget* widget) {
    QProxyStyle::polish(widget);
    if (qobject_cast<QScrollBar*>(widget))
        widget->setAttribute(Qt::WA_OpaquePaintEvent, false);
}

void makePrimary(QPushButton* button) {
    button->setProperty(primaryProperty, true);
}

} // namespace fusion
