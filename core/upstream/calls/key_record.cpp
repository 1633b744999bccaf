#include "core/upstream/calls/key_record.h"

#include <utility>

namespace fusion {

KeyRecord::Standing KeyRecord::standing(std::size_t deployment, SteadyTime now) const {
    const auto found = rests_.find(deployment);
    return found != rests_.end() && now < found->second.second ? found->second.first : Standing::Ready;
}

void KeyRecord::rest(std::size_t deployment, Standing why, SteadyTime now, Milliseconds time) {
    std::erase_if(rests_, [now](const auto& entry) { return entry.second.second <= now; });
    rests_[deployment] = {why, now + time};
}

std::size_t KeyRecord::deploymentOf(std::size_t conversation) const {
    for (const auto* generation : {&conversations_, &olderConversations_}) {
        if (const auto found = generation->find(conversation); found != generation->end())
            return found->second;
    }
    return 0;
}

void KeyRecord::recordAnswer(std::size_t conversation, std::size_t deployment) {
    constexpr std::size_t mostConversations = 10'000;
    rests_.erase(deployment);
    if (conversations_.size() >= mostConversations)
        olderConversations_ = std::exchange(conversations_, {});
    conversations_[conversation] = deployment;
}

} // namespace fusion
