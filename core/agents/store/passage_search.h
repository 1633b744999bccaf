#pragma once

#include "core/agents/store/agent_run.h"
#include "core/agents/store/agent_store.h"

namespace fusion {

struct FoundPassages {
    std::vector<Passage> passages;      ///< Those that BM25 ranks highest, best first.
    std::vector<DocumentUse> documents; ///< Those that they are from.
};

QFuture<Result<FoundPassages>> searchPassages(AgentStore& store, const std::string& agentId, std::string_view query,
                                              int count);

} // namespace fusion
