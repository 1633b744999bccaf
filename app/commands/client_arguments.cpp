#include "app/commands/client_arguments.h"

#include "app/commands/admin_call.h"
#include "app/commands/commands.h"
#include "core/config/settings_store.h"
#include "core/gateway/endpoint.h"
#include "core/server/http_server.h"
#include "core/text/json_fields.h"

#include <format>

namespace fusion {

Result<CodingClient> namedClient(const Invocation& invocation) {
    const std::string name = invocation.arguments.first().toStdString();
    if (const std::optional<CodingClient> client = fromName<CodingClient>(name))
        return *client;
    return std::unexpected(
        invalidRequest(std::format("There is no set-up for “{}”. Choose claude-code, codex or opencode.", name)));
}

GatewayPaths gatewayPaths(const GatewayOptions& options) {
    return {options.configFile, options.dataFolder};
}

std::optional<QString> lastingUrl(const GatewayOptions& options) {
    const std::optional<Endpoint> running = runningEndpoint(options.dataFolder);
    return running && !running->transient ? std::optional(running->url) : std::nullopt;
}

std::expected<Connection, ExitStatus> findConnection(const Invocation& invocation, const std::optional<QString>& url) {
    const GatewayOptions& options = invocation.options;
    const Result<ServerSettings> server = loadServerSettings(options.configFile, options.dataFolder);
    if (!server)
        return std::unexpected(reportFailure(server.error()));
    const int port = options.port.value_or(server->port);
    if (!url && port == 0 && invocation.command->run == runConnect)
        return std::unexpected(reportFailure(invalidRequest("A client needs a fixed port. Name one with --port.")));

    Connection connection{.url = url.value_or(listeningUrl(server->host, port)).toStdString(),
                          .key = server->apiKey,
                          .paths = gatewayPaths(options)};
    const auto readModels = [&](const json::value& models) {
        connection.contextWindow = integerAt(member(models, "acting_model"), "context_window");
        connection.maxOutput = integerAt(member(models, "acting_model"), "max_output");
        connection.virtualModels = fromJson<std::vector<std::string>>(member(models, "virtual_models"));
        connection.servedNames = fromJson<std::vector<std::string>>(member(models, "served_names"));
        return Done;
    };
    if (const ExitStatus status = callGateway(invocation, {.path = "/admin/models", .read = readModels}))
        return std::unexpected(status);
    return connection;
}

std::string approvalNote(const ClientSetup& setup, Approver approver) {
    if (!setup.rules().hasGuard())
        return {};
    if (approver == Approver::GatewayModel)
        return std::format(
            "In the automatic mode of {}, a model of the gateway approves commands, at one call for each.",
            setup.title());
    return std::format("{} asks you to approve commands, since its maker's check does not reach through the gateway. "
                       "With --auto-approve, a model of the gateway decides instead.",
                       setup.title());
}

} // namespace fusion
