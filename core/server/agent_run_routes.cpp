#include "core/agents/store/agent_json.h"
#include "core/agents/store/run_items.h"
#include "core/server/agent_bodies.h"
#include "core/server/agent_call.h"
#include "core/server/client_routes.h"
#include "core/text/text.h"
#include "core/time/calendar.h"

#include <QRegularExpression>

namespace fusion {
namespace {

auto runWriter(const AgentCall& call) {
    return [forPublic = call.caller.isPublic(), folder = call.store().filesFolder()](AgentRun run) {
        return agentRunToJson(forPublic ? std::move(run) : withStoredValues(folder, std::move(run)), forPublic);
    };
}

/// An anonymous caller's key leads to the run as its id does, so it must be as hard to guess.
bool isRandomUuid(std::string_view key) {
    static const QRegularExpression form("[0-9a-f]{8}-?[0-9a-f]{4}-?4[0-9a-f]{3}-?[89ab][0-9a-f]{3}-?[0-9a-f]{12}",
                                         QRegularExpression::CaseInsensitiveOption);
    return toQString(key).contains(form);
}

Result<AgentRunRequest> orderOf(const RequestHead& head, const Caller& caller, const QByteArray& body) {
    constexpr std::size_t longestKey = 255;
    const std::string_view key = head.header("idempotency-key");
    if (key.size() > longestKey)
        return unprocessable("Idempotency-Key", Text::tr("must be text of 1 to %1 characters.").arg(longestKey));
    return readAgentRunRequest(head.header("content-type"), body)
        .and_then([&](AgentRunRequest request) -> Result<AgentRunRequest> {
            if (caller.isPublic() && !request.versionId.empty() && request.versionId != caller.versionId)
                return unprocessable("agent_version_id", Text::tr("Only the published version can be run here."));
            request.caller = caller;
            if (caller.isAnonymous() && !key.empty() && !isRandomUuid(key)) {
                request.caller.warning += caller.warning.empty() ? "" : " ";
                request.caller.warning += Text::tr("The Idempotency-Key was ignored. Without an agent key it must be "
                                                   "a random UUID, which nobody else can guess.");
                return request;
            }
            request.idempotency = {std::string(key),
                                   key.empty() ? "" : request.versionId + inputsDigest(request.inputs)};
            return request;
        });
}

/// A client that waits and leaves has given the run up, unless its Idempotency-Key lets it come back for it.
void launchRun(const AgentCall& call, AgentRunRequest request) {
    AgentRuntime& runtime = call.backend.agents;
    const bool waits = !QStringList{"false", "0"}.contains(toQString(call.parameter("wait")), Qt::CaseInsensitive);
    const bool needsClient = waits && request.idempotency.key.empty();
    runtime.start(std::move(request))
        .then(&runtime,
              [call, &runtime, waits, needsClient, reply = QPointer(&call.reply)](const Result<AgentRun>& run) {
                  if (run && needsClient) {
                      const auto giveUp = [&runtime, caller = Caller{.agentId = run->agentId}, id = run->id] {
                          runtime.cancel(caller, id, Text::tr("The client disconnected."));
                      };
                      if (!reply || reply->hasEnded())
                          return giveUp();
                      QObject::connect(reply, &HttpResponse::abandoned, &runtime, giveUp);
                  }
                  if (!reply)
                      return;
                  if (!run)
                      reply->fail(run.error());
                  else if (waits)
                      call.answer(201, runtime.whenEnded(*run), runWriter(call));
                  else
                      call.answer(202, QtFuture::makeReadyValueFuture(run), runWriter(call));
              });
}

/// Never as a page: what a model or a stranger wrote must not run in the gateway's origin.
void sendDownload(HttpResponse& reply, const Item& item) {
    constexpr std::array<std::string_view, 9> harmless{"text/plain",       "text/markdown",   "text/csv",
                                                       "application/json", "application/pdf", "image/png",
                                                       "image/jpeg",       "image/gif",       "image/webp"};
    const std::string name = QByteArray(item.filename).toPercentEncoding().toStdString();
    reply.setHeader("content-disposition", std::format("attachment; filename=\"{0}\"; filename*=UTF-8''{0}", name));
    reply.setHeader("x-content-type-options", "nosniff");
    reply.setHeader("content-security-policy", "sandbox; default-src 'none'");
    reply.send(200, QByteArrayView(item.bytes),
               std::ranges::contains(harmless, item.mediaType) ? item.mediaType : "application/octet-stream");
}

void serveItem(const AgentCall& call, bool input) {
    call.then(call.backend.agents.download(call.caller, call.ids[0], call.ids[1], input),
              [&reply = call.reply](const Item& item) { sendDownload(reply, item); });
}

} // namespace

void startAgentRun(const AgentCall& call) {
    call.then(inAgentPool(orderOf, call.reply.head(), call.caller, call.body),
              [call = AgentCall{call.backend, call.reply, call.caller}](AgentRunRequest request) {
                  if (const std::optional<Error> fault =
                          findAdmissionFault(call.backend, call.backend.agents.liveRuns()))
                      call.reply.fail(*fault);
                  else
                      launchRun(call, std::move(request));
              });
}

void serveAgentRuns(const AgentCall& call) {
    call.answerList(
        call.store().query(listRuns, call.caller, call.paging()),
        [forPublic = call.caller.isPublic()](const AgentRun& run) { return runSummaryToJson(run, forPublic); });
}

void serveAgentRun(const AgentCall& call) {
    call.answer(200, call.store().query(findRun, call.caller, call.ids[0]), runWriter(call));
}

void cancelAgentRun(const AgentCall& call) {
    call.answer(200, call.backend.agents.cancel(call.caller, call.ids[0], Text::tr("The run was cancelled.")),
                runWriter(call));
}

void serveRunDeletion(const AgentCall& call) {
    call.answer(200, call.store().change(deleteRun, call.caller.agentId, call.ids[0]), deletionToJson);
}

void serveOldRunsDeletion(const AgentCall& call) {
    // An offset's plus sign arrives as a space unless it was encoded.
    const QString given = toQString(call.parameter("before"));
    const QDateTime before =
        QDateTime::fromString(given.contains('T') ? QString(given).replace(' ', '+') : given, Qt::ISODateWithMs);
    if (!before.isValid())
        return call.reply.fail(
            unprocessable("before", Text::tr("must be a day or a time, as 2026-03-01 or 2026-03-01T09:30Z.")).error());
    call.answer(200, call.backend.agents.deleteRuns(call.caller.agentId, toWallTime(before)),
                [](int count) { return json::object{{"deleted_runs", count}}; });
}

void serveRunInput(const AgentCall& call) {
    serveItem(call, true);
}

void serveRunOutput(const AgentCall& call) {
    serveItem(call, false);
}

} // namespace fusion
