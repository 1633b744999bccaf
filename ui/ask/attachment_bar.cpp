#include "ui/ask/attachment_bar.h"

#include "core/text/text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/label.h"

#include <QBoxLayout>
#include <QFutureWatcher>
#include <QPushButton>

using namespace Qt::StringLiterals;

namespace fusion {

AttachmentBar::AttachmentBar() {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addStretch(1);
    // However many files there are, they must not widen the window.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hide();
}

void AttachmentBar::add(const QString& name, const QFuture<Result<Attachment>>& reading) {
    const QString shown = fontMetrics().elidedText(name, Qt::ElideMiddle, 12 * fontMetrics().height());
    auto* button = new QPushButton(tintedIcon(u"waiting"_s), QString(shown).replace(u'&', u"&&"_s));
    button->setAccessibleName(tr("Remove %1").arg(name));
    button->setToolTip(plainToolTip(button->accessibleName()));
    static_cast<QBoxLayout*>(layout())->insertWidget(layout()->count() - 1, button);
    entries_.push_back({button});
    show();
    connect(button, &QPushButton::clicked, this, [this, button] { remove(button); });
    if (reading.isFinished())
        return take(button, reading.result());
    auto* watcher = new QFutureWatcher<Result<Attachment>>(button);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, button, watcher] { take(button, watcher->result()); });
    watcher->setFuture(reading);
    emit changed();
}

void AttachmentBar::take(QPushButton* button, const Result<Attachment>& read) {
    const auto entry = std::ranges::find(entries_, button, &Entry::button);
    if (entry == entries_.end())
        return;
    if (!read || !read->warning.empty())
        emit troubled(toQString(read ? read->warning : read.error().message));
    if (!read)
        return remove(button);
    entry->attachment = *read;
    button->setIcon(tintedIcon(u"close"_s));
    emit changed();
}

void AttachmentBar::remove(QWidget* button) {
    entries_.remove_if([button](const Entry& entry) { return entry.button == button; });
    button->hide();
    button->deleteLater();
    setVisible(!isEmpty());
    emit changed();
}

void AttachmentBar::clear() {
    while (!isEmpty())
        remove(entries_.front().button);
}

bool AttachmentBar::isReading() const {
    return std::ranges::any_of(entries_, [](const Entry& entry) { return !entry.attachment; });
}

std::vector<Attachment> AttachmentBar::attachments() const {
    std::vector<Attachment> read;
    for (const Entry& entry : entries_) {
        if (entry.attachment)
            read.push_back(*entry.attachment);
    }
    return read;
}

} // namespace fusion
