#pragma once

#include "core/fusion/replay/past_turns.h"
#include "core/upstream/models/model_info.h"

// What other settings would have made of past turns. No model is called: a turn keeps the tokens that it used, and
// they are priced at the models that would have sat.
namespace fusion {

struct TurnOutcome {
    RouteDecision decision;
    std::map<std::string, std::string> models; ///< By seat.
    double dollars = 0;
};

struct ReplayedTurn {
    std::string id;
    WallTime startedAt;
    std::string question;
    TurnOutcome before;
    TurnOutcome after;

    bool changes() const { return before.decision.route != after.decision.route || before.models != after.models; }
};

/// A keyword of the draft that calls panels.
struct KeywordCost {
    std::string keyword;
    int turns = 0;
    int freedTurns = 0; ///< Those of them that no other rule would give a panel.
    double saving = 0;  ///< If it alone were removed.
};

struct DraftReplay {
    std::vector<ReplayedTurn> turns;
    std::vector<KeywordCost> keywords; ///< The dearest first.
    int changedTurns = 0;
    double dollarsBefore = 0;
    double dollarsAfter = 0;
};

/// Both sides have today's models and prices, so only the draft makes a difference.
DraftReplay replayDraft(const std::vector<PastTurn>& turns, const std::vector<ModelInfo>& models,
                        const Settings& current, const Settings& draft);

/// The router's lists that can call a panel, by their keys.
constexpr std::array panelKeywordLists{std::pair("critical_keywords", &RouterSettings::criticalKeywords),
                                       std::pair("complex_keywords", &RouterSettings::complexKeywords),
                                       std::pair("agent_keywords", &RouterSettings::agentKeywords),
                                       std::pair("pushback_keywords", &RouterSettings::pushbackKeywords)};

} // namespace fusion
