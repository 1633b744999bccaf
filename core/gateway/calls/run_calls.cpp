#include "core/gateway/calls/run_calls.h"

#include "core/gateway/gateway.h"
#include "core/gateway/link/call_table.h"
#include "core/protocol/client_codec.h"

namespace fusion {

void handleRunCalls(CallTable& table) {
    table.on(calls::ask, &Gateway::ask);
    table.on(calls::converse, [](Gateway& gateway, const std::string& conversationId, std::string body) {
        return clientCodec(Protocol::Chat).decodeRequest(body).transform([&](Request request) {
            request.headers["session-id"] = conversationId;
            gateway.dispatcher().submit({std::move(request), std::move(body), "window"});
        });
    });
    table.on(calls::runAgain, &Gateway::runAgain);
    table.on(calls::cancel, [](Gateway& gateway, const std::string& runId) { gateway.dispatcher().cancel(runId); });
    table.on(calls::judgeNow, [](Gateway& gateway, const std::string& runId) {
        if (Pipeline* pipeline = gateway.dispatcher().find(runId))
            pipeline->judgeNow();
    });
    table.on(calls::setPaused, &Gateway::setPaused);
    table.on(calls::setRouteOverride, [](Gateway& gateway, const std::optional<std::string>& route) {
        gateway.dispatcher().setRouteOverride(route);
    });
    table.on(calls::startDemo, &Gateway::startDemo);

    table.on(calls::turns, [](Gateway& gateway, const RunQuery& query) { return gateway.history().turns(query); });
    table.on(calls::steps, [](Gateway& gateway, const std::string& id) { return gateway.history().steps(id); });
    table.on(calls::run, [](Gateway& gateway, const std::string& id) { return gateway.history().run(id); });
    table.on(calls::masked, [](Gateway& gateway, Run run) { return gateway.history().masked(std::move(run)); });
    table.on(calls::requestBody,
             [](Gateway& gateway, const std::string& id) { return gateway.history().requestBody(id); });

    table.on(calls::usage, [](Gateway& gateway, int days) { return gateway.budget().usage(days); });
    table.on(calls::reviews, [](Gateway& gateway, int days) { return gateway.history().reviews(days); });
    table.on(calls::raiseLimitsForToday, [](Gateway& gateway) { gateway.budget().raiseForToday(); });
}

} // namespace fusion
