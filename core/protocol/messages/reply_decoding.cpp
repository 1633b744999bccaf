#include "core/protocol/extras.h"
#include "core/protocol/messages/messages.h"
#include "core/protocol/reading/reply_assembler.h"
#include "core/protocol/shapes.h"

#include <algorithm>

namespace fusion {
namespace {

class MessagesDecoder final : public ReplyDecoder {
public:
    explicit MessagesDecoder(ReplyAssembler& reply) : reply_(reply) {}

    void readEvent(std::string_view type, const json::value& event) override {
        const std::int64_t index = integerAt(event, "index").value_or(0);
        if (type == "content_block_delta") {
            readDelta(blocks_[index], member(event, "delta"));
        } else if (type == "content_block_start") {
            close(index);
            closeNewestUnlessCall();
            open(index, member(event, "content_block"));
        } else if (type == "content_block_stop") {
            close(index);
        } else if (type == "message_start") {
            readMessage(member(event, "message"));
        } else if (type == "message_delta") {
            closeAll();
            readMessage(member(event, "delta"));
            readMessage(event);
        } else if (type == "message_stop") {
            closeAll();
            reply_.end();
        } else if (type == "message") {
            readBody(event);
        }
    }

    bool readBody(const json::value& body) override {
        readMessage(body);
        return member(body, "content").is_array() || stringAt(body, "type") == "message";
    }

private:
    struct Block {
        Extras start; ///< The block as it was opened, with what deltas have added but text.
        Part* call = nullptr;
        std::string input;
    };

    void readMessage(const json::value& message) {
        for (const json::value& block : arrayAt(message, "content")) {
            open(0, block);
            close(0);
        }
        readUsage(member(message, "usage"));
        readStop(stringAt(message, "stop_reason"), stringAt(message, "stop_sequence"));
        for (auto& field : without(
                 message, {"id", "type", "role", "model", "content", "delta", "usage", "stop_reason", "stop_sequence"}))
            reply_.fields()[field.key()] = std::move(field.value());
    }

    /// Each report is a running total, and may leave out or zero what an earlier one gave.
    void readUsage(const json::value& reported) {
        const auto update = [&](std::int64_t& count, std::string_view key) {
            if (const std::int64_t tokens = tokensAt(reported, key); tokens > 0)
                count = tokens;
        };
        Usage& usage = reply_.reportedUsage();
        update(uncachedInput_, "input_tokens");
        update(usage.cachedInput, "cache_read_input_tokens");
        update(usage.cacheWrite, "cache_creation_input_tokens");
        update(usage.output, "output_tokens");
        usage.input = uncachedInput_ + usage.cachedInput + usage.cacheWrite;
        usage.hourCacheWrite =
            std::max(usage.hourCacheWrite, tokensAt(member(reported, "cache_creation"), "ephemeral_1h_input_tokens"));
        // Its service_tier "priority" is capacity bought in advance, and changes no price.
        if (const std::string_view speed = stringAt(reported, "speed"); !speed.empty())
            usage.serviceTier = speed;
        if (const auto cost = reportedCostIn(reported))
            usage.reportedCost = cost;
    }

    void readStop(std::string_view word, std::string_view sequence) {
        if (word.empty())
            return;
        // The last row takes any word.
        const json::value& row =
            *std::ranges::find_if(shapeTable("messages_stop_reasons"),
                                  [&](const json::value& each) { return isListed(arrayAt(each, "words"), word); });
        const StopReason reason = fromName<StopReason>(stringAt(row, "means")).value_or(StopReason::EndTurn);
        reply_.stop(reason, reason == StopReason::StopSequence ? sequence : std::string_view());
        if (member(row, "calls") != true)
            reply_.withholdCalls(word);
        if (member(row, "verbatim") == true)
            reply_.fields()["stop_reason"] = word;
    }

    void open(std::int64_t index, const json::value& start) {
        newest_ = index;
        Block& block = blocks_[index];
        const std::string_view type = stringAt(start, "type");
        if (type == "text") {
            reply_.addText(stringAt(start, "text"));
            block.start.fields = without(start, {"text"});
        } else if (type == "thinking") {
            reply_.addReasoning(stringAt(start, "thinking"));
            block.start.fields = without(start, {"thinking"});
        } else if (type == "tool_use") {
            block.call = &reply_.openCall(stringAt(start, "id"), stringAt(start, "name"));
            block.call->extras.fields = without(start, {"type", "id", "name", "input"});
            const json::value& input = member(start, "input");
            if (input.is_object() && !input.get_object().empty())
                reply_.addArguments(*block.call, writeJson(input));
            else
                reply_.addArguments(*block.call, stringAt(start, "input"));
        } else if (start.is_object()) {
            block.start.fields = start.get_object();
        }
    }

    void readDelta(Block& block, const json::value& delta) {
        if (stringAt(delta, "type") == "compaction_delta") {
            for (auto& field : without(delta, {"type"}))
                block.start.fields[field.key()] = std::move(field.value());
        }
        reply_.addText(stringAt(delta, "text"));
        reply_.addReasoning(stringAt(delta, "thinking"));
        if (block.call)
            reply_.addArguments(*block.call, stringAt(delta, "partial_json"));
        else
            block.input += stringAt(delta, "partial_json");
        if (const std::string_view piece = stringAt(delta, "signature"); !piece.empty()) {
            json::value& signature = block.start.fields["signature"];
            (signature.is_string() ? signature.get_string() : signature.emplace_string()).append(piece);
        }
        if (const json::value& citation = member(delta, "citation"); citation.is_object()) {
            json::value& citations = block.start.fields["citations"];
            (citations.is_array() ? citations.get_array() : citations.emplace_array()).push_back(citation);
        }
    }

    void close(std::int64_t index) {
        auto node = blocks_.extract(index);
        if (!node)
            return;
        Block& block = node.mapped();
        const std::string type(extraText(block.start, "type"));
        if (type == "text") {
            reply_.closeText(without(block.start.fields, {"type"}));
        } else if (type == "thinking" || type == "redacted_thinking") {
            reply_.closeReasoning(std::move(block.start.fields));
        } else if (!type.empty()) {
            if (auto input = parseJson(block.input))
                block.start.fields["input"] = std::move(*input);
            reply_.addOpaque(std::move(block.start.fields));
        }
    }

    /// Some relays never stop a block, and others stream several calls at once.
    void closeNewestUnlessCall() {
        if (!blocks_[newest_].call)
            close(newest_);
    }

    void closeAll() {
        while (!blocks_.empty())
            close(blocks_.begin()->first);
    }

    ReplyAssembler& reply_;
    std::map<std::int64_t, Block> blocks_;
    std::int64_t newest_ = 0;
    std::int64_t uncachedInput_ = 0;
};

} // namespace

std::unique_ptr<ReplyDecoder> messagesReplyDecoder(ReplyAssembler& reply) {
    return std::make_unique<MessagesDecoder>(reply);
}

} // namespace fusion
