#pragma once

#include "core/chat/error.h"
#include "core/chat/request.h"

// What the protocols have in common and where they differ, from resources/protocol_shapes.json.
namespace fusion {

const json::array& shapeTable(std::string_view name);

/// Whether the word fits one of these patterns, in which `*` stands for anything.
bool isListed(const json::array& patterns, std::string_view word);

/// A request's unmodelled fields in the spelling of another protocol, as far as that has them. The error names a
/// field that restricts where the prompt may go, and that the target cannot be told.
Result<Extras> sharedFields(const Extras& extras, Protocol protocol, const std::string& modelName);

/// Those that say who may see or keep the prompt. They hold for every call that is made on the request's behalf.
Extras privacyFields(const Extras& extras);

} // namespace fusion
