#include "ui/window/sidebar.h"

#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/icon_label.h"
#include "ui/widgets/label.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPainter>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

class RailButton final : public QAbstractButton {
public:
    RailButton(QString icon, const QString& title) : icon_(std::move(icon)) {
        setText(title);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setSizePolicy(QSizePolicy::Minimum, QSizePolicy::Fixed);
    }

    QSize sizeHint() const override {
        const QFontMetrics metrics(fontFor(TextStyle::Small));
        return isFolded() ? QSize(36, 34)
                          : QSize(std::max(60, metrics.horizontalAdvance(text()) + 12), metrics.height() + 38);
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        const Colour ink = isChecked() ? Colour::Accent : Colour::Muted;
        drawBox(painter, rect(), tint(ink, isChecked() || underMouse() ? 0.12 : 0),
                tint(Colour::Accent, hasFocus() ? 1 : 0));
        tintedIcon(icon_, ink).paint(&painter, QRect((width() - 20) / 2, 7, 20, 20));
        if (!isFolded())
            drawLine(painter, rect().adjusted(0, 28, 0, -4), text(), TextStyle::Small, ink, Qt::AlignHCenter);
    }

private:
    bool isFolded() const { return static_cast<const Sidebar*>(parentWidget())->isFolded(); }

    QString icon_;
};

} // namespace

Sidebar::Sidebar(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Pages"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 8, 7, 8);
    column->setSpacing(4);
    column->addWidget(new IconLabel(logoIcon(), 32), 0, Qt::AlignHCenter);
    column->addSpacing(12);
    addEntry(Page::Runs, u"runs"_s, tr("Runs"));
    addEntry(Page::Models, u"models"_s, tr("Models"));
    addEntry(Page::Agents, u"agents"_s, tr("Agents"));
    addEntry(Page::Evaluate, u"evaluate"_s, tr("Evaluate"));
    addEntry(Page::Usage, u"usage"_s, tr("Usage"));
    addEntry(Page::Connect, u"connect"_s, tr("Connect"));
    addEntry(Page::Settings, u"settings"_s, tr("Settings"));
    column->addStretch(1);
}

void Sidebar::addEntry(Page page, const QString& icon, const QString& title) {
    auto* entry = entries_[page] = new RailButton(icon, title);
    entry->setCheckable(true);
    entry->setShortcut(QKeySequence(u"Ctrl+%1"_s.arg(entries_.size())));
    entry->setToolTip(u"%1 (%2)"_s.arg(title, entry->shortcut().toString(QKeySequence::NativeText)));
    connect(entry, &QAbstractButton::clicked, this, [this, page] { emit chosen(page); });
    layout()->addWidget(entry);
}

void Sidebar::fitTo(QSize window) {
    const QList<QAbstractButton*> buttons = findChildren<QAbstractButton*>();
    const int line = fontMetrics().height();
    const bool folded = window.width() < 64 * line || window.height() < (buttons.size() + 2) * (line + 42);
    if (std::exchange(folded_, folded) == folded)
        return;
    for (QAbstractButton* button : buttons)
        button->updateGeometry();
}

void Sidebar::mark(Page page) {
    for (const auto& [each, entry] : entries_)
        entry->setChecked(each == page);
}

QString Sidebar::titleOf(Page page) const {
    return entries_.contains(page) ? entries_.at(page)->text() : QString();
}

void Sidebar::addMenu(const QString& icon, const QString& title, QMenu* menu) {
    auto* button = new RailButton(icon, title);
    button->setToolTip(title);
    layout()->addWidget(button);
    connect(button, &QAbstractButton::clicked, menu, [button, menu] {
        menu->popup(button->mapToGlobal(button->rect().bottomRight() + QPoint(4, -menu->sizeHint().height())));
    });
}

void Sidebar::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), colour(Colour::Surface));
    painter.fillRect(width() - 1, 0, 1, height(), colour(Colour::Border));
}

} // namespace fusion
