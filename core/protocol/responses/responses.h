#pragma once

#include "core/protocol/wire_format.h"

// OpenAI Responses, as the parts of a WireFormat.
namespace fusion {

void readResponsesRequest(Fields& fields, Request& request);
std::unique_ptr<ReplyWriter> responsesReplyWriter(const Request& request, const ReplyLabel& label);
json::object responsesRequestBody(FittedRequest request);
std::unique_ptr<ReplyDecoder> responsesReplyDecoder(ReplyAssembler& reply);

/// Starts the id of each reasoning item that the gateway names itself, which no provider would know.
constexpr std::string_view ownReasoningPrefix = "rs_fusion_";

/// The field under which a request gets the items that its `previous_response_id` stands for.
constexpr std::string_view previousItemsKey = "previous_response_items";

/// A request's `input` as a list of items, also if it is a string.
json::array inputItemsOf(const json::object& request);
void readResponsesInput(Fields& fields, Request& request);
/// Adds the object's `tools`. One that is there already keeps its place, and takes the new definition.
void readResponsesTools(Fields& fields, std::vector<Tool>& tools);

/// None unless the item is the call of a tool in resources/client_tools.json.
std::optional<Part> clientToolCall(const json::value& item);
json::object responsesCallItem(const ToolCall& call);
json::value responsesToolChoice(const Request& request);
/// The summary of a reasoning item, or else its content.
std::string responsesReasoningText(const json::value& item);

} // namespace fusion
