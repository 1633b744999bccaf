#pragma once

#include "ui/ask/chat_session.h"

#include <QPushButton>

class QMimeData;

namespace fusion {

class AttachmentBar;
class Banner;
class ModelChoice;
class QuestionField;

/// Where the user holds a conversation with a panel or a model. The Runs page shows each turn as a run.
class AskBox : public QWidget {
    Q_OBJECT

public:
    explicit AskBox(GatewayLink& link, QWidget* parent = nullptr);

    /// Starts a new conversation with this question, and leaves what is typed alone.
    void askAfresh(const QString& text, const QString& model);
    /// Takes the files or the image that were dropped or pasted.
    void attach(const QMimeData& data);

    /// What is typed and attached, and not sent yet.
    ChatQuestion draft() const;
    /// Adds its attachments to those that are there.
    void setDraft(const ChatQuestion& question);
    QString model() const;
    void setModel(const QString& model);

signals:
    /// A run is about to start.
    void asked();

private:
    void attachFiles(const QStringList& paths);
    void send();
    bool submit(ChatQuestion question, const QString& model);
    void takeBack(const ChatQuestion& question, const std::optional<Error>& error);
    void refresh();

    GatewayLink& link_;
    ChatSession& session_;
    Banner* trouble_;
    AttachmentBar* files_;
    QPushButton* send_;
    QPushButton* stop_;
    QPushButton* restart_;
    QuestionField* text_;
    ModelChoice* model_;
};

} // namespace fusion
