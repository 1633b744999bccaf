#pragma once

#include "core/budget/budget_status.h"
#include "core/gateway/gateway_options.h"
#include "core/runs/run.h"
#include "core/upstream/models/model_info.h"

#include <QObject>

namespace fusion {

class Gateway;

namespace news {

/// Comes first, and again after each reconnection.
struct Connected {
    GatewayStatus status;
    BudgetStatus budget;
    SettingsVersion settings;
    ModelList models;
};
struct Lost {
    Error reason;
};
/// A run that was under way before. Its further events follow.
struct RunJoined {
    Run run;
};
struct HistoryChanged {};
struct AgentsChanged {};
struct AgentRunChanged {
    std::string agentId;
    std::string runId;
};

} // namespace news

/// What a window is told without asking.
using News = std::variant<news::Connected, news::Lost, GatewayStatus, BudgetStatus, SettingsVersion, ModelList,
                          RunEvent, news::RunJoined, news::HistoryChanged, news::AgentsChanged, news::AgentRunChanged>;
using NewsSink = std::function<void(News news)>;

/// Tells how the gateway stands now, and then each change for as long as the context lives. For the gateway's thread.
void followGateway(Gateway& gateway, QObject& context, const NewsSink& tell);

json::value packNews(const News& news);
std::optional<News> unpackNews(const json::value& source);

} // namespace fusion
