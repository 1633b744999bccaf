#pragma once

#include "app/commands/console.h"
#include "app/commands/invocation.h"
#include "core/text/json.h"

#include <functional>

namespace fusion {

/// One request to an admin route, whose reply is one JSON document or a line for each of several.
struct AdminCall {
    std::string path;
    std::optional<json::value> body;
    /// The command's exit status is the one that the last document gives.
    std::function<ExitStatus(const json::value&)> read;
    /// Whether the reply depends on the configuration, so that a gateway with another one will not do.
    bool needsSameSettings = true;
};

/// Requests to admin routes, one after the other, each with one JSON document for a reply.
class AdminSession {
public:
    using Step = std::function<void(const json::value&)>;

    virtual ~AdminSession() = default;

    /// A failure is reported, and ends the session. So does a step that makes no further request.
    virtual void request(std::string method, std::string path, std::optional<json::value> body, Step step) = 0;
    /// Gives the bytes as they came.
    virtual void download(std::string path, std::function<void(const std::string&)> step) = 0;

    ExitStatus status = Done;
};

/// Runs a session with the same gateway that callGateway() would use.
ExitStatus runSession(const Invocation& invocation, bool needsSameSettings,
                      const std::function<void(AdminSession&)>& begin);

/// Sends it to the gateway that has the data folder, or else to one that it starts for the purpose.
ExitStatus callGateway(const Invocation& invocation, const AdminCall& call);

} // namespace fusion
