#pragma once

#include "ui/ask/attachment.h"

#include <QFuture>
#include <QPushButton>

#include <list>

namespace fusion {

/// The files that will go with the next question, each a button that removes it. It is hidden while it has none.
class AttachmentBar : public QWidget {
    Q_OBJECT

public:
    AttachmentBar();

    /// The file keeps its place in the row while it is being read.
    void add(const QString& name, const QFuture<Result<Attachment>>& reading);
    void clear();
    bool isEmpty() const { return entries_.empty(); }
    bool isReading() const;
    std::vector<Attachment> attachments() const;

signals:
    void changed();
    /// A file could not be read, or not all of it.
    void troubled(const QString& message);

private:
    struct Entry {
        QWidget* button = nullptr;
        std::optional<Attachment> attachment;
    };

    void take(QPushButton* button, const Result<Attachment>& read);
    void remove(QWidget* button);

    std::list<Entry> entries_;
};

} // namespace fusion
