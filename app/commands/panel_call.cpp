#include "app/commands/panel_call.h"

#include "core/text/strings.h"
#include "core/time/background.h"

#include <QDir>

#include <format>

namespace fusion {
namespace {

std::unexpected<Error> failureForAgent(std::string_view what, std::string_view why) {
    return std::unexpected(Error{.message = std::format("{}\n{}", what, why)});
}

constexpr std::string_view noAdvice =
    "The panel gave no advice. Unless the call itself was at fault, tell the user why, and go on without it.";

} // namespace

PanelCall::PanelCall(McpToolCall call, const Invocation& invocation, Milliseconds deadline, Transport& transport)
    : call_(std::move(call)), transport_(transport), project_(QDir::currentPath()),
      deadline_(transport.clock().steadyNow() + deadline), invocation_(invocation) {
    call_.progress("Reading the project");
    inBackground(readPanelQuestion, call_.tool, call_.arguments, project_)
        .then(this, [this](Result<PanelQuestion> question) {
            if (!question)
                return finish(
                    failureForAgent("The panel was not asked, and nothing was spent.", question.error().message));
            question_ = std::move(*question);
            lease_.emplace(invocation_, transport_.clock());
            findGateway();
        });
}

void PanelCall::findGateway() {
    lease_->find([this](const Result<GatewayLease::Address>& gateway) {
        if (gateway)
            return ask(*gateway);
        finish(failureForAgent("Fusion Gateway cannot be used, and nothing was spent. Tell the user why. They can run "
                               "`fusion-gateway check`, or start the gateway themselves, which then has the variables "
                               "and the keychain that this server may lack.",
                               gateway.error().message));
    });
}

void PanelCall::ask(const GatewayLease::Address& gateway) {
    using std::chrono::seconds;
    const seconds left = std::max(std::chrono::ceil<seconds>(deadline_ - transport_.clock().steadyNow()), seconds(1));
    const json::object body{
        {"text", question_.text},   {"material", json::array(question_.material.begin(), question_.material.end())},
        {"panel", question_.panel}, {"review", question_.review},
        {"client", call_.host},     {"deadline_s", left.count()}};
    transfer_ = std::make_unique<Transfer>(
        transport_, HttpRequest{.url = gateway.url + "/admin/consult",
                                .headers = {{"authorization", "Bearer " + gateway.adminKey},
                                            {"x-fusion-project", QUrl::toPercentEncoding(project_, "/").toStdString()}},
                                .body = writeJson(body),
                                .proxy = "direct",
                                .freshConnection = true});
    connect(transfer_.get(), &Transfer::received, this, [this](std::string_view bytes) {
        unread_ += bytes;
        if (transfer_->statusIsSuccess())
            readLines();
    });
    connect(transfer_.get(), &Transfer::ended, this, &PanelCall::conclude);
    overdue_ = transport_.clock().after(
        left + seconds(5), [this] { finish(failureForAgent(noAdvice, "The gateway did not answer in time.")); });
}

void PanelCall::readLines() {
    for (std::size_t end = 0; (end = unread_.find('\n')) != std::string::npos; unread_.erase(0, end + 1)) {
        lastLine_ = parseJson(std::string_view(unread_).substr(0, end)).value_or(nullptr);
        if (const std::string_view stage = stringAt(lastLine_, "progress"); !stage.empty())
            call_.progress(std::string(stage));
    }
}

void PanelCall::conclude(const Result<void>& outcome) {
    const std::unique_ptr<Transfer> ended = std::move(transfer_);
    const json::value refusal = parseJson(std::exchange(unread_, {})).value_or(nullptr);
    // A gateway on its way out has started nothing, so the next one can have the call.
    if (outcome ? ended->status() == 503 && ended->headers()["x-should-retry"] != "false" : !ended->mayBeBilled())
        return findGateway();
    if (std::string answer(stringAt(lastLine_, "answer")); !answer.empty()) {
        if (!question_.leftOut.empty())
            answer += "\nThe reviewers did not see these changes:\n" + joined(question_.leftOut, "\n");
        return finish(answer);
    }
    if (const std::string_view error = stringAt(lastLine_, "error"); !error.empty())
        finish(failureForAgent(noAdvice, error));
    else if (!outcome || ended->statusIsSuccess())
        finish(failureForAgent("The gateway stopped during the call.", "Another call starts it again."));
    else if (ended->status() == 404)
        finish(failureForAgent(noAdvice, "The gateway that is running is an older version, and needs a restart."));
    else
        finish(failureForAgent(noAdvice, stringAt(member(refusal, "error"), "message")));
}

void PanelCall::finish(const Result<std::string>& result) {
    overdue_.reset();
    transfer_.reset();
    lease_.reset();
    call_.done(result);
}

} // namespace fusion
