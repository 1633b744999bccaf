#pragma once

#include "core/chat/error.h"
#include "core/text/json.h"

// The tools and prompts that a server offers, as data. Its sentences are for a model, so they are not translated.
namespace fusion {

/// `kind` is "tools" or "prompts".
Result<json::value> catalogueEntry(const json::value& catalogue, std::string_view kind, std::string_view name);

/// The result of `prompts/list`.
json::object listedPrompts(const json::value& catalogue);
/// The result of `prompts/get`. Each argument that was given follows the prompt's text.
Result<json::object> filledPrompt(const json::value& catalogue, const json::value& parameters);

/// For a schema whose properties are texts and lists of texts. A null stands for an argument that was left out.
std::optional<std::string> findArgumentFault(const json::value& tool, const json::value& arguments);

} // namespace fusion
