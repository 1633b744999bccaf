#include "core/protocol/reading/reply_assembler.h"

#include "core/chat/tokens.h"
#include "core/protocol/client_tools.h"
#include "core/protocol/fitting/names.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace fusion {
namespace {

/// Gives the call the client's name and form of the tool. False if its arguments are not whole.
bool completeCall(ToolCall& call, const ToolNames& names, bool mayBeCut) {
    if (call.name.empty())
        return false;
    if (call.custom)
        return !mayBeCut;
    const std::string_view written = trimmed(call.arguments);
    if (written.empty() && mayBeCut)
        return false;
    if (written.empty() || written == "null")
        call.arguments = "{}";
    const auto arguments = parseJson(call.arguments);
    if (!arguments || !arguments->is_object())
        return false;

    const Tool* tool = call.toolNamespace.empty() && !call.ownItem ? names.find(call.name) : nullptr;
    if (!tool)
        return true;
    call.name = tool->name;
    call.toolNamespace = tool->toolNamespace;
    call.custom = tool->kind == Tool::Kind::Custom;
    call.ownItem = member(clientToolRow(*tool), "call").is_object();
    if (call.custom) {
        // Models sometimes choose their own name for the one argument.
        const json::object& given = arguments->get_object();
        const json::value& input = given.size() == 1 ? given.begin()->value() : member(*arguments, "input");
        if (input.is_string())
            call.arguments = input.get_string();
    }
    return true;
}

/// Ollama drops the start of a long prompt without a word. Only its token count shows it.
std::optional<std::string> truncationWarning(const Request& request, const Usage& usage, const Target& target) {
    constexpr std::int64_t smallestContext = 1000;
    // With any other provider, a count that is tiny or partly cached says too little.
    const bool countTells =
        target.cutsPrompts || (usage.input >= smallestContext && usage.cachedInput + usage.cacheWrite == 0);
    if (usage.estimated || !countTells)
        return std::nullopt;
    const std::int64_t sent = estimateTokens(request);
    const std::int64_t leastPlausible = sent * (target.cutsPrompts ? 6 : 4) / 10;
    if (sent <= 2 * smallestContext || usage.input >= leastPlausible)
        return std::nullopt;
    return Text::tr("The provider read only %1 tokens of a prompt of about %2, so it has probably cut the prompt. "
                    "With Ollama, raise OLLAMA_CONTEXT_LENGTH.")
        .arg(usage.input, sent);
}

} // namespace

ReplyAssembler::ReplyAssembler(const Request& request, const Target& target)
    : request_(request), target_(target), stops_(request.stop) {
    reply_.extras.protocol = target.protocol;
}

template <typename Kind>
Part& ReplyAssembler::openPart() {
    if (std::exchange(lastClosed_, false) || parts_.empty() || !parts_.back().as<Kind>())
        parts_.push_back({.content = Kind{}, .extras = {.protocol = target_.protocol}});
    if (!firstReasoning_ && parts_.back().as<ReasoningPart>())
        firstReasoning_ = &parts_.back();
    return parts_.back();
}

void ReplyAssembler::addText(std::string_view text) {
    if (thinkTags_.isOver() && request_.stop.empty())
        appendText(text);
    else
        pass(thinkTags_.read(text));
}

void ReplyAssembler::addReasoning(std::string_view text) {
    if (text.empty())
        return;
    openPart<ReasoningPart>().as<ReasoningPart>()->text += text;
    deltas_.push_back({Delta::Kind::Reasoning, std::string(text)});
}

void ReplyAssembler::closeText(json::object fields) {
    flush();
    if (parts_.empty() || !parts_.back().as<TextPart>() || std::exchange(lastClosed_, true))
        return;
    parts_.back().extras.fields = std::move(fields);
    deltas_.push_back({.kind = Delta::Kind::EndOfText, .extras = parts_.back().extras});
}

void ReplyAssembler::closeReasoning(json::object fields) {
    Part& part = openPart<ReasoningPart>();
    part.extras.fields = std::move(fields);
    lastClosed_ = true;
    deltas_.push_back({.kind = Delta::Kind::Reasoning, .extras = part.extras});
}

json::object& ReplyAssembler::reasoningFields() {
    if (!firstReasoning_)
        firstReasoning_ = &parts_.emplace_front(ReasoningPart{}, Extras{.protocol = target_.protocol});
    return firstReasoning_->extras.fields;
}

void ReplyAssembler::addOpaque(json::object fields) {
    flush();
    parts_.push_back(
        {OpaquePart{.isItem = target_.protocol == Protocol::Responses}, {target_.protocol, std::move(fields)}});
    if (std::ranges::none_of(parts_, [](const Part& part) { return part.as<ToolCall>() != nullptr; }))
        deltas_.push_back({.kind = Delta::Kind::Opaque, .extras = parts_.back().extras});
}

Part& ReplyAssembler::openCall(std::string_view id, std::string_view name) {
    flush();
    deltas_.push_back({Delta::Kind::ToolCall, std::string(name)});
    return parts_.emplace_back(ToolCall{.name = std::string(name), .upstreamId = std::string(id)},
                               Extras{.protocol = target_.protocol});
}

void ReplyAssembler::addArguments(Part& call, std::string_view fragment) {
    if (fragment.empty())
        return;
    ToolCall& written = *call.as<ToolCall>();
    // Some relays open every call with an empty object.
    if (!written.custom && written.arguments == "{}" && fragment.starts_with('{'))
        written.arguments.clear();
    written.arguments += fragment;
    deltas_.push_back({Delta::Kind::ToolCall, std::string(fragment)});
}

void ReplyAssembler::stop(StopReason reason, std::string_view sequence) {
    stopped_ = true;
    if (reply_.stopReason == StopReason::Length || reply_.stopReason == StopReason::Refusal)
        return;
    reply_.stopReason = reason;
    reply_.stopSequence = sequence;
}

std::vector<Delta> ReplyAssembler::takeDeltas() {
    if (request_.maxTokens == 0)
        deltas_.clear();
    return std::exchange(deltas_, {});
}

Usage ReplyAssembler::usage() const {
    Usage usage = reply_.usage;
    if (const json::value* tier = reply_.extras.fields.if_contains("service_tier"); tier && tier->is_string())
        usage.serviceTier = tier->get_string();
    if (usage.input == 0) {
        usage.input =
            estimateTokens(request_) + std::min(attachmentTokens(request_), target_.contextWindow.value_or(INT64_MAX));
        usage.estimated = true;
    }
    if (usage.output == 0 || !whole()) {
        const std::int64_t written = estimateTokens(std::vector<Part>(parts_.begin(), parts_.end()));
        usage.estimated = usage.estimated || written > usage.output;
        usage.output = std::max(usage.output, written);
    }
    return usage;
}

Reply ReplyAssembler::finish(std::string_view unique) {
    flush();
    reply_.usage = usage();
    // Only Messages has a limit of 0. Any other provider was allowed a little, which the client did not ask for.
    if (request_.maxTokens == 0) {
        parts_.clear();
        stop(StopReason::Length);
    }
    // A client that streams has had the thoughts as text already.
    if (!request_.stream || request_.oneOff)
        separateUnopenedThinking();
    if (reply_.stopReason == StopReason::Refusal)
        withholdCalls("refusal");
    const ToolNames names(request_.tools);
    const bool atLimit = reply_.stopReason == StopReason::Length;
    for (Part& part : parts_) {
        if (auto* reasoning = part.as<ReasoningPart>())
            reasoning->issuer = target_.name;
        if (auto* call = part.as<ToolCall>()) {
            if (!stops_.reached().empty())
                continue;
            if (!withheldBy_.empty()) {
                stop(StopReason::Length);
                reply_.warnings.push_back(
                    Text::tr("A call to the tool \"%1\" was not passed on, because the reply ended with %2.")
                        .arg(call->name, withheldBy_));
                continue;
            }
            if (!completeCall(*call, names, atLimit && &part == &parts_.back())) {
                reply_.stopReason = StopReason::Length;
                reply_.warnings.push_back(
                    Text::tr("A call to the tool \"%1\" was cut off or is not valid JSON, so it was not passed on.")
                        .arg(call->name));
                continue;
            }
            call->id = std::format("call_{}_{}", unique, reply_.parts.size());
            call->issuer = target_.name;
        }
        reply_.parts.push_back(std::move(part));
    }

    if (!stops_.reached().empty()) {
        reply_.stopReason = StopReason::StopSequence;
        reply_.stopSequence = stops_.reached();
    } else if (holds<ToolCall>(reply_.parts)) {
        stop(StopReason::ToolCalls);
    }
    if (auto warning = truncationWarning(request_, reply_.usage, target_))
        reply_.warnings.push_back(std::move(*warning));
    return std::move(reply_);
}

void ReplyAssembler::separateUnopenedThinking() {
    auto* text = parts_.empty() || firstReasoning_ ? nullptr : parts_.front().as<TextPart>();
    std::optional<ThinkTagFilter::Split> split = text ? splitAtUnopenedThinkTag(text->text) : std::nullopt;
    if (!split || (split->text.empty() && parts_.size() == 1))
        return;
    // Whoever asks about the tag is likely to get it in the answer.
    const auto messages = request_.messages | std::views::reverse;
    if (const auto asked = std::ranges::find(messages, Speaker::User, &Message::speaker);
        asked != messages.end() && textOf(asked->parts).contains("</think>"))
        return;
    text->text = std::move(split->text);
    if (text->text.empty())
        parts_.pop_front();
    parts_.emplace_front(ReasoningPart{std::move(split->reasoning)}, Extras{target_.protocol, {{"tag", "think"}}});
}

void ReplyAssembler::pass(const ThinkTagFilter::Split& split) {
    addReasoning(split.reasoning);
    if (!split.reasoning.empty())
        parts_.back().extras.fields["tag"] = thinkTags_.tag();
    appendText(stops_.read(split.text));
}

void ReplyAssembler::flush() {
    pass(thinkTags_.flush());
    appendText(stops_.flush());
}

void ReplyAssembler::appendText(std::string_view text) {
    if (text.empty())
        return;
    openPart<TextPart>().as<TextPart>()->text += text;
    // Text that arrived together goes through the pipeline, and to the client, as one piece.
    if (!deltas_.empty() && deltas_.back().kind == Delta::Kind::Text)
        deltas_.back().text += text;
    else
        deltas_.push_back({Delta::Kind::Text, std::string(text)});
}

} // namespace fusion
