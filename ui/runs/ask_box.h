#pragma once

#include <QComboBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace fusion {

struct Settings;

/// Where the user asks a question. Enter sends it, and Shift+Enter starts a new line.
class AskBox : public QWidget {
    Q_OBJECT

public:
    explicit AskBox(QWidget* parent = nullptr);

    QString text() const;
    void setText(const QString& text);
    /// Keeps the chosen model, if it is still among them.
    void offerPanels(const Settings& settings);

signals:
    void asked(const QString& text, const QString& model);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void send();
    void fitText();

    QPlainTextEdit* text_;
    QComboBox* model_;
    QPushButton* send_;
};

} // namespace fusion
