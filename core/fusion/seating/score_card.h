#pragma once

#include "core/runs/decisions.h"
#include "core/upstream/models/model_info.h"

namespace fusion {

constexpr bool isVoter(const SeatSpec& seat) {
    return seat.worker && seat.answers && seat.bonus == Bonus::Flagship;
}

constexpr bool isCascadeWorker(const SeatSpec& seat) {
    return seat.worker && seat.answers && seat.bonus == Bonus::Cheap;
}

/// The workers that are seated already, by seat.
using Colleagues = std::vector<std::pair<std::string, ModelInfo>>;

struct Scored {
    Candidate candidate;
    const ModelInfo* model;
    bool favoured = false; ///< A keyword that the user has raised matches it.
};

/// Scores the models for a seat, term by term. The best comes first.
std::vector<Scored> scoreModels(const std::vector<const ModelInfo*>& models, const SeatSpec& seat,
                                const Colleagues& colleagues, const AssignerSettings& weights);

} // namespace fusion
