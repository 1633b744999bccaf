#include "core/fusion/seating/voter_order.h"

#include "core/upstream/models/model_strength.h"

#include <algorithm>
#include <ranges>

namespace fusion {

std::optional<std::vector<std::string>> betterVoterOrder(std::span<const SeatSpec> seats, const Colleagues& workers) {
    std::vector<std::size_t> places;
    std::vector<const ModelInfo*> voters;
    for (std::size_t place = 0; place < seats.size(); ++place) {
        const SeatSpec& seat = seats[place];
        if (!isVoter(seat) || !seat.role.models.empty() || !seat.role.name.empty())
            continue;
        const ModelInfo& model = std::ranges::find(workers, seat.name, &Colleagues::value_type::first)->second;
        if (std::ranges::any_of(voters, [&](const ModelInfo* other) { return isSameModel(*other, model); }))
            break;
        places.push_back(place);
        voters.push_back(&model);
    }
    const auto strength = [](const ModelInfo* model) { return model->strength.value_or(0); };
    if (std::ranges::is_sorted(voters, std::greater(), strength))
        return std::nullopt;
    std::ranges::stable_sort(voters, std::greater(), strength);
    std::vector<std::string> order(seats.size());
    for (const auto& [place, model] : std::views::zip(places, voters))
        order[place] = model->name;
    return order;
}

} // namespace fusion
