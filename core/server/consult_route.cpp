#include "core/server/consult_route.h"

#include "core/config/secrets/redactor.h"
#include "core/fusion/dispatcher.h"
#include "core/runs/progress.h"
#include "core/server/client_routes.h"
#include "core/server/http_response.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

Result<Submission> readConsultation(const json::value& document, const RequestHead& head) {
    const std::string text(stringAt(document, "text"));
    const json::array& material = arrayAt(document, "material");
    if (trimmed(text).empty() || !std::ranges::all_of(material, &json::value::is_string)) {
        return std::unexpected(
            invalidRequest(Text::tr("The body must be a JSON object with the question as text."), "text"));
    }
    const bool review = boolAt(document, "review").value_or(false);
    std::string panel(stringAt(document, "panel"));
    if (panel.empty())
        panel = review ? route::review : route::fast;
    else if (!panel.starts_with(route::prefix))
        panel.insert(0, route::prefix);

    Request request{.model = panel, .messages = {textMessage(Speaker::User, text)}, .stream = true};
    std::string whole = text;
    for (const json::value& item : material) {
        request.messages.front().parts.push_back({TextPart{std::string(item.get_string())}});
        whole.append("\n\n").append(item.get_string());
    }
    request.headers.emplace("x-fusion-project", head.header("x-fusion-project"));
    const std::string_view client = firstBytes(stringAt(document, "client"), 40);
    Submission submission = questionFrom(client.empty() ? "mcp" : std::string(client), whole, panel);
    submission.request = std::move(request);
    submission.consultation = review ? RoundKind::Review : RoundKind::Advise;
    return submission;
}

/// The answers, and all that the agent needs to weigh them.
std::string consultationReport(const Run& run) {
    std::vector<std::string> notes;
    for (const std::string& name : run.seatOrder()) {
        if (const std::optional<Error>& error = run.seats.at(name).error)
            notes.push_back(Text::tr("%1 failed: %2").arg(roleTitle(name), error->message));
    }
    for (const std::string& warning : run.warnings)
        notes.push_back(Text::tr("Warning: %1").arg(warning));
    if (!placeholdersIn(run.answer).empty())
        notes.emplace_back(trimmed(resourceText("prompts/consult_placeholders.md")));
    notes.push_back(progressLine({.what = event::Ended{}}, run));
    return resourceText("prompts/consult_result.md") + '\n' + run.answer + "\n\n---\n" + joined(notes, "\n");
}

std::string consultationLine(std::string_view key, std::string_view text) {
    return text.empty() ? std::string() : writeJson(json::object{{key, text}}) + '\n';
}

} // namespace

void serveConsultation(Backend& backend, HttpResponse& reply, std::string_view body) {
    const json::value document = parseJson(body).value_or(nullptr);
    const std::optional<Error> fault = findAdmissionFault(backend);
    Result<Submission> submission = fault ? std::unexpected(*fault) : readConsultation(document, reply.head());
    if (!submission)
        return reply.fail(submission.error());

    backend.dispatcher.submit(std::move(*submission), [&](Pipeline& pipeline) {
        Alarm deadline;
        if (const std::optional<std::int64_t> seconds = integerAt(document, "deadline_s")) {
            deadline = backend.clock.after(std::chrono::seconds(std::clamp<std::int64_t>(*seconds, 1, 86'400)),
                                           [&pipeline] { pipeline.judgeNow(); });
        }
        // The connection holds the alarm, so that it goes with the pipeline.
        QObject::connect(&reply, &HttpResponse::abandoned, &pipeline,
                         [&pipeline, deadline](const Error& why) { pipeline.cancel(why); });
        QObject::connect(&pipeline, &Pipeline::happened, &reply,
                         [&reply, run = Run{pipeline.runId()}](const RunEvent& event) mutable {
                             run.apply(event);
                             const auto* ended = event.as<event::Ended>();
                             if (!ended)
                                 reply.write(consultationLine("progress", progressLine(event, run)));
                             else if (ended->error)
                                 reply.endStream(consultationLine("error", ended->error->message));
                             else
                                 reply.endStream(consultationLine("answer", consultationReport(run)));
                         });
        reply.setHeader("x-fusion-run-id", pipeline.runId());
        reply.beginStream("application/x-ndjson");
    });
}

} // namespace fusion
