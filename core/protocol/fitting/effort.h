#pragma once

#include "core/protocol/provider_codec.h"

#include <QString>

namespace fusion {

/// The level of reasoning effort to send: the nearest to the request's that the model takes. Empty for none.
std::string effortFor(const Request& request, const Target& target, const Dialect& dialect);

/// The levels that are left of the known ones, or of all, after a provider refused the one sent. None if its words
/// are about something else.
std::set<std::string, std::less<>> effortsAfterRefusal(const QString& words, std::string_view sent,
                                                       const std::set<std::string, std::less<>>& known);

} // namespace fusion
