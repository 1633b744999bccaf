#pragma once

#include "core/chat/error.h"
#include "core/runs/decisions.h"
#include "core/upstream/models/model_info.h"

#include <span>

namespace fusion {

/// What a request asks of a model that answers it. Advisers get no tools, and a view that is cut to fit.
struct Needs {
    bool tools = false;
    std::int64_t tokens = 0;
    std::int64_t adviserTokens = 0; ///< The window in which an adviser sees the newest request whole.
};

/// Scores models for roles by the keywords in their ids, and keeps the workers unlike each other.
/// It only refers to the models and the settings, which must outlive it.
class Assigner {
public:
    Assigner(const std::vector<ModelInfo>& models, const Settings& settings, Needs needs = {});

    /// Fills the seats in the order given, each with its full score table.
    Result<Assignment> assign(std::span<const SeatSpec> seats) const;

    /// The model for a seat after those that have failed in it: the next of its pins, or else the best healthy one
    /// beside the other workers, which are given by seat.
    std::optional<ModelInfo> fallback(const SeatSpec& seat, const std::vector<std::string>& failed,
                                      const std::map<std::string, std::string>& workers) const;

    /// Whether a model that has acted so far may go on in this seat.
    bool mayKeep(const SeatSpec& seat, std::string_view name) const;

    /// By provider/id, which need not be in any list, or else by a bare id.
    std::optional<ModelInfo> find(std::string_view name) const;

    /// What to tell the client when no model can take a role.
    Error whyNoCandidate() const;

private:
    using Colleagues = std::vector<std::pair<std::string, ModelInfo>>;

    bool isAllowed(const ModelInfo& model) const;
    bool meetsNeeds(const ModelInfo& model, const SeatSpec& seat) const;
    std::vector<ModelInfo> pinsOf(const SeatSpec& seat) const;
    std::vector<Candidate> rank(const SeatSpec& seat, const Colleagues& colleagues) const;
    const Candidate* bestFor(const SeatSpec& seat, const std::vector<Candidate>& candidates,
                             const Colleagues& colleagues) const;

    const std::vector<ModelInfo>& models_;
    const Settings& settings_;
    Needs needs_;
};

/// Each role's three best candidates, and the pinned models: those that are worth a probe.
std::vector<std::string> likelyModels(const std::vector<ModelInfo>& models, const Settings& settings);

} // namespace fusion
