#pragma once

#include "core/runs/run.h"
#include "ui/ask/attachment.h"

#include <QObject>

namespace fusion {

class GatewayLink;

/// What a person sends in one turn.
struct ChatQuestion {
    QString text;
    std::vector<Attachment> attachments;
};

/// The ask box's conversation: the turns so far, and the one that is being answered. It belongs to the link, so
/// it outlasts a window that is made anew.
class ChatSession : public QObject {
    Q_OBJECT

public:
    static ChatSession& of(GatewayLink& link);

    /// Those that the model will be reminded of.
    int turns() const { return static_cast<int>(messages_.size() / 2); }
    bool isAnswering() const { return pending_.has_value(); }

    /// Not while it is answering.
    Result<void> send(ChatQuestion question, const std::string& model);
    /// What has been written by then is remembered.
    void stop();
    /// Forgets the turns. One that is being answered goes on in the list of runs.
    void restart();

signals:
    void changed();
    /// The turn ended with no answer, and is not remembered. With no run to show why, the error does.
    void unanswered(const fusion::ChatQuestion& question, const std::optional<fusion::Error>& error);

private:
    struct Pending {
        ChatQuestion question;
        json::value message;
        Run run;
        bool stopWanted = false;
    };

    explicit ChatSession(GatewayLink& link);
    void take(const RunEvent& event);
    void finish(const std::optional<Error>& refusal);

    GatewayLink& link_;
    std::string id_;
    json::array messages_;
    std::optional<Pending> pending_;
};

} // namespace fusion
