#pragma once

#include "core/fusion/seating/score_card.h"

namespace fusion {

/// By seat, the automatic voters strongest first, since the first wins when all differ. Nothing if they are so.
/// A model that sits twice stays last, so that the first two differ.
std::optional<std::vector<std::string>> betterVoterOrder(std::span<const SeatSpec> seats, const Colleagues& workers);

} // namespace fusion
