#pragma once

#include "core/protocol/client_codec.h"

// POST /responses/compact. The summary travels inside the compaction item, so nothing is stored and any model can go on
// from it.
namespace fusion {

/// Turns a conversation into the request for its summary.
void askForSummary(Request& request);

/// The items that outlast a compaction: instructions, tools, and the user's newest messages.
json::array itemsToKeep(const json::object& request, std::string_view id);

/// A reply that is empty or cut off is an error, since the client would drop its history for it.
Result<json::object> compactedResponse(json::array kept, const Reply& summary, const ReplyLabel& label);

/// None if the gateway did not write this `encrypted_content`.
std::optional<std::string> summaryIn(const json::value& encryptedContent);

} // namespace fusion
