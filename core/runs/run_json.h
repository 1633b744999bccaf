#pragma once

#include "core/runs/run_summary.h"
#include "core/text/json.h"

// Runs as JSON, for metadata.json and the admin routes. docs/records.md describes the fields.
namespace fusion {

constexpr int runFormat = 2;

/// The text of metadata.json.
std::string runMetadata(const Run& run);
/// The same fields, with the texts of the seats and the answer.
json::value runToJson(const Run& run);
Result<Run> runFromJson(const json::value& document);

json::value summaryToJson(const TurnSummary& turn);
json::value decisionToJson(const RouteDecision& decision);
json::value assignmentToJson(const Assignment& assignment);

} // namespace fusion
