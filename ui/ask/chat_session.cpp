#include "ui/ask/chat_session.h"

#include "core/gateway/calls/run_calls.h"
#include "core/gateway/gateway_link.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {

ChatSession& ChatSession::of(GatewayLink& link) {
    auto* session = link.findChild<ChatSession*>(Qt::FindDirectChildrenOnly);
    return session ? *session : *new ChatSession(link);
}

ChatSession::ChatSession(GatewayLink& link) : QObject(&link), link_(link) {
    connect(&link, &GatewayLink::runEvent, this, &ChatSession::take);
    restart();
}

Result<void> ChatSession::send(ChatQuestion question, const std::string& model) {
    json::value message = questionMessage(question.text.toStdString(), question.attachments);
    json::object request{{"model", model}, {"messages", messages_}, {"stream", true}};
    request["messages"].as_array().push_back(message);
    std::string body = writeJson(json::value(std::move(request)));
    if (const int most = link_.settings()->server.maxBodyMb; std::ssize(body) > std::int64_t{most} << 20) {
        return std::unexpected(invalidRequest(
            Text::tr("The conversation with its files is larger than %1 MB. Remove a file, start a new conversation, "
                     "or raise server.max_body_mb.")
                .arg(most)));
    }
    pending_ = {std::move(question), std::move(message)};
    link_.call(calls::converse, id_, std::move(body)).then(this, [this, id = id_](const Result<void>& begun) {
        if (!begun && id == id_)
            finish(begun.error());
    });
    emit changed();
    return {};
}

void ChatSession::stop() {
    if (!pending_)
        return;
    pending_->stopWanted = true;
    if (!pending_->run.id.empty())
        link_.cancel(pending_->run.id);
}

void ChatSession::restart() {
    id_ = "window-" + randomHex(16);
    messages_.clear();
    pending_.reset();
    emit changed();
}

void ChatSession::take(const RunEvent& event) {
    if (!pending_)
        return;
    const auto* started = event.as<event::Started>();
    const bool begins = started && started->origin.conversationId == id_ && pending_->run.id.empty();
    if (!begins && event.runId != pending_->run.id)
        return;
    pending_->run.apply(event);
    if (begins && pending_->stopWanted)
        stop();
    else if (event.as<event::Ended>())
        finish(std::nullopt);
}

void ChatSession::finish(const std::optional<Error>& refusal) {
    std::optional<Pending> turn = std::exchange(pending_, std::nullopt);
    if (!turn)
        return;
    // Half an answer that broke off is no ground for a follow-up, unless the person had read enough.
    const bool kept = turn->run.status == RunStatus::Succeeded || turn->run.status == RunStatus::Cancelled;
    if (kept && !trimmed(turn->run.answer).empty()) {
        messages_.push_back(std::move(turn->message));
        messages_.push_back(json::object{{"role", "assistant"}, {"content", turn->run.answer}});
    } else {
        emit unanswered(turn->question, refusal);
    }
    emit changed();
}

} // namespace fusion
