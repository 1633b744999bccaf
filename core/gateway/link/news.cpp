#include "core/gateway/link/news.h"

#include "core/agents/agent_runtime.h"
#include "core/gateway/gateway.h"
#include "core/gateway/link/wire.h"

namespace fusion {

void followGateway(Gateway& gateway, QObject& context, const NewsSink& tell) {
    Budget& budget = gateway.budget();
    ModelRegistry& registry = gateway.registry();
    tell(news::Connected{gateway.status(), budget.status(), gateway.settings(), registry.models()});
    for (const Run* run : gateway.history().liveRuns())
        tell(news::RunJoined{*run});

    const auto on = [&context](const auto& source, auto signal, auto slot) {
        QObject::connect(&source, signal, &context, std::move(slot));
    };
    on(gateway, &Gateway::statusChanged, [tell, &gateway] { tell(gateway.status()); });
    on(gateway, &Gateway::settingsChanged, [tell, &gateway] { tell(gateway.settings()); });
    on(budget, &Budget::changed, [tell, &budget] { tell(budget.status()); });
    on(registry, &ModelRegistry::changed, [tell, &registry] { tell(registry.models()); });
    on(gateway.dispatcher(), &Dispatcher::happened, [tell](const RunEvent& event) { tell(event); });
    on(gateway.cleaner(), &RunCleaner::cleanedUp, [tell] { tell(news::HistoryChanged{}); });
    on(gateway.agents().store(), &AgentStore::changed, [tell] { tell(news::AgentsChanged{}); });
    on(gateway.agents(), &AgentRuntime::runChanged,
       [tell](const std::string& agentId, const std::string& runId) { tell(news::AgentRunChanged{agentId, runId}); });
}

json::value packNews(const News& news) {
    return wire::pack(news);
}

std::optional<News> unpackNews(const json::value& source) {
    News news;
    return wire::unpack(source, news) ? std::optional(std::move(news)) : std::nullopt;
}

} // namespace fusion
