#pragma once

#include "core/agents/contract/contract.h"
#include "core/agents/store/agent_run.h"
#include "core/chat/request.h"
#include "core/config/secrets/redactor.h"
#include "core/mcp/mcp_session.h"

namespace fusion {

/// The tools that one run may use, on sessions of its own. It notes servers, calls and warnings in the run's
/// governance context. The run's execution owns it.
class Toolbox {
public:
    /// `keeper` takes the channels, which outlast the run for a moment.
    Toolbox(McpBinding binding, Governance& governance, Redactor redactor, Transport& transport, QObject& keeper);

    /// Connects to all of the servers, of which there is at least one.
    void open(const std::vector<McpServerSettings>& servers, const std::function<void(Result<void>)>& done);
    /// Those on the allow-list.
    const std::vector<Tool>& tools() const { return tools_; }
    /// A call that is not allowed, or that its tool refuses, is a failed result for the model and no error.
    void call(const ToolCall& call, std::function<void(Result<ToolResult>)> done);
    /// It has learned the secrets in the calls and results so far.
    const Redactor& redactor() const { return redactor_; }
    /// No callback comes after this.
    void close();

private:
    struct Origin {
        McpSession* session = nullptr;
        std::string tool;
    };

    void offerTools(const std::vector<McpServerSettings>& servers);
    ToolResult resultOf(const ToolCall& call, const json::value& result);
    /// Completes the newest call's record.
    void record(std::string result, bool failed);
    std::string masked(std::string text);

    McpBinding binding_;
    Governance& governance_;
    Redactor redactor_;
    Transport& transport_;
    QObject& keeper_;
    std::vector<std::unique_ptr<McpSession>> sessions_;
    std::map<McpSession*, json::value> listings_;
    std::vector<Tool> tools_;
    std::map<std::string, Origin> origins_; ///< By the name that the model knows.
};

} // namespace fusion
