#include "core/protocol/fitting/effort.h"

#include "core/protocol/reading/phrases.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

constexpr auto effortLevels =
    std::to_array<std::string_view>({"none", "minimal", "low", "medium", "high", "xhigh", "max"});

std::ptrdiff_t rankOf(std::string_view level) {
    return std::ranges::find(effortLevels, level) - effortLevels.begin();
}

/// The protocols agree only on low, medium and high. Messages has nothing below low but not to think.
std::string effortInProtocol(const Request& request, Protocol protocol) {
    const std::string& effort = request.reasoningEffort;
    const bool messages = protocol == Protocol::Messages;
    if (request.effortByRole)
        return !messages ? effort : effort == "none" ? "" : effort == "minimal" ? "low" : effort;
    if ((request.origin == Protocol::Messages) == messages)
        return effort;
    if (effort == "max" || effort == "xhigh")
        return "high";
    return effort == "none" || effort == "minimal" ? std::string() : effort;
}

} // namespace

std::string effortFor(const Request& request, const Target& target, const Dialect& dialect) {
    std::string wanted = effortInProtocol(request, target.protocol);
    if (dialect.efforts.empty() || !std::ranges::contains(effortLevels, wanted))
        return wanted;
    // Of two that are as near, the one towards the middle.
    return *std::ranges::min_element(dialect.efforts, {}, [&](const std::string& level) {
        return std::pair(std::abs(rankOf(level) - rankOf(wanted)), std::abs(rankOf(level) - rankOf("medium")));
    });
}

std::set<std::string, std::less<>> effortsAfterRefusal(const QString& words, std::string_view sent,
                                                       const std::set<std::string, std::less<>>& known) {
    static const QRegularExpression level(R"((?<![\w-])(none|minimal|low|medium|x?high|max)(?![\w-]))");
    std::set<std::string, std::less<>> named;
    if (sent.empty() || !mentions("about_effort", words) || mentions("unknown_parameter", words))
        return named;
    for (const QRegularExpressionMatch& match : level.globalMatch(words))
        named.insert(match.captured().toStdString());
    const bool namesSent = named.erase(std::string(sent)) > 0;
    // Other parameters have levels too.
    if (words.contains(u"verbosity") || (!namesSent && !words.contains(u"effort", Qt::CaseInsensitive)))
        return {};
    if (namesSent && named.empty()) {
        named = known.empty() ? decltype(named)(effortLevels.begin(), effortLevels.end()) : known;
        named.erase(std::string(sent));
    }
    return named;
}

} // namespace fusion
