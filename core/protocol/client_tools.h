#pragma once

#include "core/chat/request.h"

// Tools that a protocol defines and the client runs, such as a shell. resources/client_tools.json has a row for
// each, with the function that stands in for it. Every search gives null if there is no such row.
namespace fusion {

const json::value& clientToolRow(const Tool& tool);

// Responses has item types of their own for these tools' calls and results.
const json::value& clientToolOfCall(const json::value& item);
const json::value& clientToolOfResult(std::string_view itemType);
const json::value& clientToolNamed(std::string_view name);

} // namespace fusion
