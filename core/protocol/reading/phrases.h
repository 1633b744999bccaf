#pragma once

#include "core/chat/protocol.h"
#include "core/protocol/dialect.h"
#include "core/text/json.h"

#include <QRegularExpression>

#include <vector>

// The words in which providers report failures, from resources/provider_phrases.json.
namespace fusion {

/// Whether the text has one of the phrases of a list, such as "overflow".
bool mentions(std::string_view list, const QString& text);

/// The number that the first fitting phrase of a list captures.
std::optional<std::int64_t> numberIn(std::string_view list, const QString& text);

/// The HTTP status that an error's type or code stands for.
std::optional<int> statusNamedIn(const QString& text);

/// What to do about one refusal: an adjustment, or a parameter to drop.
struct Remedy {
    QRegularExpression refusal;
    std::vector<Adjustment> adjustments; ///< The first that changes the request applies.
    std::string dropped;
    std::optional<Adjustment> after; ///< It is for a refusal that this one has provoked.
    bool alone = false;              ///< Its words leave no doubt, so nothing else is learned from them.
    bool curesSchemas = false;
    bool lastResort = false; ///< Messages about other things often name it too.
};
const std::vector<Remedy>& remedies();

/// The keywords of JSON Schema that the text names, of those that a schema can do without.
std::vector<std::string> schemaKeywordsIn(const QString& text);

/// The fields that turn thinking off, as a merge patch.
const json::object& thinkingOff(Protocol protocol);

} // namespace fusion
