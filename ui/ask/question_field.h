#pragma once

#include <QPlainTextEdit>

namespace fusion {

/// Where a question is typed. It grows with its text. Enter sends, and Shift+Enter starts a new line.
class QuestionField : public QPlainTextEdit {
    Q_OBJECT

public:
    /// With one line, it has this height.
    explicit QuestionField(int lineHeight);

    /// Whether what is dropped or pasted is files or an image, and not text.
    static bool holdsAttachments(const QMimeData& data);

    /// Meanwhile Esc stops the answer, and no shortcut of the window gets it.
    void setAnswering(bool answering) { answering_ = answering; }

signals:
    void entered();
    void escaped();
    void attachmentsGiven(const QMimeData& data);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool canInsertFromMimeData(const QMimeData* source) const override;
    void insertFromMimeData(const QMimeData* source) override;

private:
    void fitText();

    int lineHeight_;
    bool answering_ = false;
};

} // namespace fusion
