#include "core/protocol/extras.h"
#include "core/protocol/fitting/names.h"
#include "core/protocol/fitting/steps.h"

#include <unordered_set>

namespace fusion {
namespace {

constexpr std::size_t longestCallId = 40;
constexpr std::size_t shortCallId = 9;

/// Gives each call an id that the target takes and that no earlier call has.
class CallIds {
public:
    CallIds(const Target& target, const Dialect& dialect) : target_(target), dialect_(dialect) {}

    void startMessage() { inMessage_.clear(); }

    std::string idFor(const ToolCall& call) {
        if (call.issuer == target_.name && !call.upstreamId.empty()) {
            // A Chat model that repeats its ids from turn to turn also reads them so.
            const auto& taken = target_.protocol == Protocol::Chat ? inMessage_ : inRequest_;
            if (!taken.contains(call.upstreamId) && fitsForm(call.upstreamId))
                return taking(call.upstreamId);
        }
        if (call.id.size() <= longestCallId && fitsForm(call.id) && !inRequest_.contains(call.id))
            return taking(call.id);
        for (int& repeats = repeats_[call.id];; ++repeats) {
            const std::string seed = call.id + '#' + std::to_string(repeats);
            std::string id =
                dialect_.needs(Adjustment::ShortCallIds) ? digest(seed, shortCallId) : plainName(seed, longestCallId);
            if (!inRequest_.contains(id))
                return taking(std::move(id));
        }
    }

private:
    bool fitsForm(const std::string& id) const {
        if (dialect_.needs(Adjustment::ShortCallIds))
            return id.size() == shortCallId && isPlainName(id, shortCallId) &&
                   id.find_first_of("_-") == std::string::npos;
        return dialect_.needs(Adjustment::PlainCallIds) ? isPlainName(id, id.size()) : !id.empty();
    }

    std::string taking(std::string id) {
        inMessage_.insert(id);
        inRequest_.insert(id);
        return id;
    }

    const Target& target_;
    const Dialect& dialect_;
    std::unordered_set<std::string> inMessage_;
    std::unordered_set<std::string> inRequest_;
    std::unordered_map<std::string, int> repeats_;
};

/// Rebuilds a history with a place for each result right after its call, and moves the results there.
class Pairing {
public:
    Pairing(const Target& target, const FittedRequest& request) : ids_(target, request.dialect) {
        paired_.reserve(request.messages.size());
    }

    void addReply(Message reply) {
        Message results{.speaker = Speaker::User};
        ids_.startMessage();
        for (Part& part : reply.parts) {
            if (auto* call = part.as<ToolCall>()) {
                Places& places = open_[call->id];
                if (places.message != paired_.size() + 1)
                    places = {.message = paired_.size() + 1};
                places.parts.push_back(results.parts.size());
                call->id = ids_.idFor(*call);
                results.parts.push_back({.content = ToolResult{call->id, {textPart(placeholder("missing_result"))}}});
            }
        }
        paired_.push_back(std::move(reply));
        if (!results.parts.empty())
            paired_.push_back(std::move(results));
    }

    void addInput(Message input) {
        if (!holds<ToolResult>(input.parts) && !input.parts.empty())
            return paired_.push_back(std::move(input));
        bool continuesLast = false;
        for (Part& part : std::exchange(input.parts, {})) {
            auto* result = part.as<ToolResult>();
            if (!result) {
                input.parts.push_back(std::move(part));
            } else if (Places& places = open_[result->callId]; places.filled < places.parts.size()) {
                Part& place = paired_[places.message].parts[places.parts[places.filled++]];
                result->callId = place.as<ToolResult>()->callId;
                place = std::move(part);
                continuesLast = places.message + 1 == paired_.size();
            } else {
                const std::string_view name = result->callId.empty() ? extraText(part.extras, "name") : result->callId;
                input.parts.push_back(
                    textPart(placeholder(name.empty() ? "result_without_call" : "stray_result", name)));
                std::ranges::move(result->content, std::back_inserter(input.parts));
            }
        }
        if (continuesLast)
            std::ranges::move(input.parts, std::back_inserter(paired_.back().parts));
        else if (!input.parts.empty())
            paired_.push_back(std::move(input));
    }

    std::vector<Message> paired() && { return std::move(paired_); }

private:
    /// Where the results go for the newest message's calls with one id.
    struct Places {
        std::size_t message = 0;
        std::vector<std::size_t> parts;
        std::size_t filled = 0;
    };

    CallIds ids_;
    std::vector<Message> paired_;
    std::unordered_map<std::string, Places> open_;
};

} // namespace

void pairToolCalls(FittedRequest& request, const Target& target) {
    Pairing pairing(target, request);
    for (Message& message : request.messages) {
        if (message.speaker == Speaker::Assistant)
            pairing.addReply(std::move(message));
        else
            pairing.addInput(std::move(message));
    }
    request.messages = std::move(pairing).paired();
}

} // namespace fusion
