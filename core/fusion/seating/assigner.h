#pragma once

#include "core/chat/error.h"
#include "core/fusion/seating/field.h"
#include "core/fusion/seating/score_card.h"

#include <span>

namespace fusion {

/// What a request asks of a model that answers it. Advisers get no tools, and a view that is cut to fit.
struct Needs {
    bool tools = false;
    std::int64_t tokens = 0;
    bool vision = false;            ///< It is preferred, since any model can take a note in place of an image.
    std::int64_t adviserTokens = 0; ///< The window in which an adviser sees the newest request whole.
};

/// Gives each seat the model that scores best for it, and keeps the workers unlike each other.
/// It only refers to the models and the settings, which must outlive it.
class Assigner {
public:
    Assigner(const std::vector<ModelInfo>& models, const Settings& settings, Needs needs = {});

    /// Fills the seats, each with its full score table. A vote's automatic seats end up strongest first.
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
    bool meetsNeeds(const ModelInfo& model, const SeatSpec& seat) const;
    std::vector<ModelInfo> pinsOf(const SeatSpec& seat) const;
    std::vector<const ModelInfo*> contenders(const std::vector<Entrant>& field, const SeatSpec& seat,
                                             const Colleagues& colleagues, const std::optional<ModelInfo>& judge) const;
    const ModelInfo* bestFor(const SeatSpec& seat, const std::vector<Scored>& ranking, const Colleagues& colleagues,
                             const std::optional<ModelInfo>& judge) const;

    const std::vector<ModelInfo>& models_;
    const Settings& settings_;
    Needs needs_;
};

/// Each role's three best candidates, and the pinned models: those that are worth a probe.
std::vector<std::string> likelyModels(const std::vector<ModelInfo>& models, const Settings& settings);

} // namespace fusion
