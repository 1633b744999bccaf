#pragma once

#include "core/protocol/dialect.h"
#include "core/text/json.h"

// What becomes of a JSON Schema that a provider has refused. Every property stays, and a constraint that has to go
// is told to the model in a description.
namespace fusion {

/// Takes out, at any depth, the keywords and the patterns that the dialect rules out.
void removeRefusedKeywords(json::value& schema, const Dialect& dialect);

/// One object with the properties of all branches, for a schema that is a union or an intersection at its top.
json::value objectSchema(const json::value& schema);

/// In the subset of Claude's structured outputs. Nothing if that cannot hold the values that the schema allows, as
/// with recursion, a map or a value of any type.
std::optional<json::object> strictSchema(const json::value& schema);

} // namespace fusion
