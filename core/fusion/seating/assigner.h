#pragma once

#include "core/chat/error.h"
#include "core/runs/decisions.h"
#include "core/upstream/models/model_info.h"

#include <span>

namespace fusion {

/// What a request asks of the model that acts. Workers get no tools, and a view that is cut to fit.
struct Needs {
    bool tools = false;
    std::int64_t tokens = 0;
};

constexpr std::array panelRoles{Role::Architect, Role::Implementer, Role::Critic, Role::Judge};

/// Scores models for roles by the keywords in their ids, and keeps the workers unlike each other.
/// It only refers to the models and the settings, which must outlive it.
class Assigner {
public:
    Assigner(const std::vector<ModelInfo>& models, const Settings& settings, Needs needs = {});

    /// Fills the roles in the order given, each with its full score table.
    Result<Assignment> assign(std::span<const Role> roles) const;

    /// The best healthy model for a role after the one that failed, beside those that hold the other seats.
    std::optional<ModelInfo> fallback(Role role, const std::map<Role, std::string>& seated) const;

    /// Whether a model that has acted so far may go on.
    bool mayKeep(std::string_view model) const;

    /// By provider/id, which need not be in any list, or else by a bare id.
    std::optional<ModelInfo> find(std::string_view name) const;

    /// What to tell the client when no model can take a role.
    Error whyNoCandidate() const;

private:
    using Colleagues = std::vector<std::pair<Role, ModelInfo>>;

    bool isAllowed(const ModelInfo& model) const;
    bool meetsNeeds(const ModelInfo& model) const;
    std::vector<Candidate> rank(Role role, const Colleagues& colleagues) const;
    const Candidate* bestUnused(const std::vector<Candidate>& candidates, const Colleagues& colleagues) const;

    const std::vector<ModelInfo>& models_;
    const Settings& settings_;
    Needs needs_;
};

/// Each role's three best candidates, and the pinned models: those that are worth a probe.
std::vector<std::string> likelyModels(const std::vector<ModelInfo>& models, const Settings& settings);

} // namespace fusion
