#pragma once

#include "core/chat/reply.h"

namespace fusion {

/// Text that arrives together is one delta, so two chunkings of a stream are equal only in this form.
inline std::vector<Delta> withTextJoined(const std::vector<Delta>& deltas) {
    std::vector<Delta> joined;
    for (const Delta& delta : deltas) {
        if (!joined.empty() && joined.back().kind == Delta::Kind::Text && delta.kind == Delta::Kind::Text)
            joined.back().text += delta.text;
        else
            joined.push_back(delta);
    }
    return joined;
}

} // namespace fusion
