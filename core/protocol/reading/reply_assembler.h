#pragma once

#include "core/protocol/provider_codec.h"
#include "core/protocol/reading/text_filters.h"

#include <deque>

namespace fusion {

/// Builds a Reply and its deltas from what a decoder finds, and mends what goes wrong alike in every protocol.
/// The request and the target must outlive it.
class ReplyAssembler {
public:
    ReplyAssembler(const Request& request, const Target& target);

    void addText(std::string_view text);
    void addReasoning(std::string_view text);
    /// Ends the newest part of that kind with its extras. Reasoning may consist of nothing else.
    void closeText(json::object fields);
    void closeReasoning(json::object fields);
    /// Adds extras to the first reasoning, for a protocol in which they can come at any time.
    json::object& reasoningFields();
    void addOpaque(json::object fields);

    /// A part that holds a ToolCall with the provider's own id and name. The reference lasts.
    Part& openCall(std::string_view id, std::string_view name);
    void addArguments(Part& call, std::string_view fragment);

    /// The provider has said why it stopped, so the reply is whole.
    void stop(StopReason reason, std::string_view sequence = {});
    /// The reason why it stopped, in the provider's word, forbids running the reply's calls.
    void withholdCalls(std::string_view word) { withheldBy_ = word; }
    /// The provider's final event has come.
    void end() { ended_ = true; }
    /// The provider has reported a failure, in the shape of an error body.
    void fail(json::value report) { failure_ = std::move(report); }

    Usage& reportedUsage() { return reply_.usage; }
    json::object& fields() { return reply_.extras.fields; }

    bool ended() const { return ended_; }
    bool whole() const { return ended_ || stopped_; }
    const json::value& failure() const { return failure_; }
    Usage usage() const;

    std::vector<Delta> takeDeltas();
    Reply finish(std::string_view unique);

private:
    void pass(const ThinkTagFilter::Split& split);
    void flush();
    void separateUnopenedThinking();
    void appendText(std::string_view text);
    template <typename Kind>
    Part& openPart();

    const Request& request_;
    const Target& target_;
    ThinkTagFilter thinkTags_;
    StopFilter stops_;
    std::deque<Part> parts_;
    std::vector<Delta> deltas_;
    Reply reply_;
    json::value failure_;
    std::string withheldBy_;
    Part* firstReasoning_ = nullptr;
    bool lastClosed_ = false;
    bool stopped_ = false;
    bool ended_ = false;
};

} // namespace fusion
