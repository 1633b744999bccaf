#include "core/chat/reply.h"

namespace fusion {

std::vector<Delta> answerDeltas(const Reply& reply) {
    std::vector<Delta> deltas;
    bool afterCall = false;
    for (const Part& part : reply.parts) {
        afterCall = afterCall || part.as<ToolCall>();
        if (const auto* text = part.as<TextPart>()) {
            deltas.push_back({Delta::Kind::Text, text->text});
            deltas.push_back({.kind = Delta::Kind::EndOfText, .extras = part.extras});
        } else if (part.as<OpaquePart>() && !afterCall) {
            deltas.push_back({.kind = Delta::Kind::Opaque, .extras = part.extras});
        }
    }
    return deltas;
}

} // namespace fusion
