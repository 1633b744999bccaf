#pragma once

#include "app/commands/admin_call.h"

namespace fusion {

/// The path of an agent's routes.
std::string agentPath(const json::value& agent);

/// Gives the step the agent with this name or id, or null if there is none. Two of one name are a failure.
void lookUpAgent(AdminSession& session, const std::string& name, const AdminSession::Step& step);

void reportMissingAgent(AdminSession& session, const std::string& name);

/// Runs a session that starts with the agent that the command's first argument names.
ExitStatus withNamedAgent(const Invocation& invocation, bool needsSameSettings,
                          const std::function<void(AdminSession&, const json::value& agent)>& step);

/// Gives the step the items of every page of a list.
void fetchList(AdminSession& session, const std::string& path, const std::function<void(const json::array&)>& step,
               const std::shared_ptr<json::array>& items = std::make_shared<json::array>());

} // namespace fusion
