#pragma once

#include "core/chat/message.h"

// Keeping and restoring the fields that the neutral types do not model.
namespace fusion {

/// The object with the fields that it lacks. Objects under one key are merged in the same way.
json::object merged(json::object object, const json::object& fields);

/// The same, if the extras are of this protocol.
json::object restored(json::object object, const Extras& extras, Protocol protocol);

/// Here the patch's fields win, and its nulls remove fields, along with any object that they leave empty.
void applyMergePatch(json::object& object, const json::object& patch);

/// A copy of an object without these keys and without nulls.
json::object without(const json::value& object, std::initializer_list<std::string_view> keys);

/// Null if there is no such field.
const json::value& fieldIn(const json::object& object, std::string_view key);
const json::value& extra(const Extras& extras, std::string_view key);
std::string_view extraText(const Extras& extras, std::string_view key);

} // namespace fusion
