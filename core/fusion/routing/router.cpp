#include "core/fusion/routing/router.h"

#include "core/fusion/routing/keyword_search.h"
#include "core/text/strings.h"

namespace fusion {
namespace {

std::optional<RouteDecision> routeByKeyword(KeywordSearch& search, const Keywords& keywords, std::string_view route,
                                            RouteRule rule) {
    std::optional<RouteDecision> decision = search.find(keywords);
    if (decision) {
        decision->route = route;
        decision->rule = rule;
    }
    return decision;
}

RouteDecision firstChatRule(KeywordSearch& search, const RouterSettings& router, int characters) {
    if (auto critical = routeByKeyword(search, router.criticalKeywords, route::critical, RouteRule::CriticalKeyword))
        return *critical;
    if (auto complex = routeByKeyword(search, router.complexKeywords, route::fast, RouteRule::ComplexKeyword))
        return *complex;
    if (auto simple = routeByKeyword(search, router.simpleKeywords, route::single, RouteRule::SimpleKeyword))
        return *simple;
    return characters < router.shortMessageChars ? RouteDecision{route::single, RouteRule::ShortMessage}
                                                 : RouteDecision{route::fast, RouteRule::LongMessage};
}

RouteDecision firstAgentRule(KeywordSearch& search, const RouterSettings& router, std::string_view followUp) {
    search.skip(Skip::Clerical);
    if (auto critical = routeByKeyword(search, router.criticalKeywords, route::critical, RouteRule::CriticalKeyword))
        return *critical;
    search.skip(Skip::InPassing);
    if (auto pushback = routeByKeyword(search, router.pushbackKeywords, router.complexWithTools, RouteRule::Pushback);
        pushback && std::cmp_less(pushback->position, characterCount(followUp)))
        return *pushback;
    for (const Keywords* keywords : {&router.complexKeywords, &router.agentKeywords}) {
        if (auto complex = routeByKeyword(search, *keywords, router.complexWithTools, RouteRule::ComplexKeyword))
            return *complex;
    }
    return routeByKeyword(search, router.simpleKeywords, route::single, RouteRule::SimpleKeyword)
        .value_or(RouteDecision{route::single, RouteRule::AgentTask});
}

template <typename Rules>
RouteDecision routeByPrefixOr(std::string_view text, const Settings& settings, Rules rules) {
    KeywordSearch search(text);
    search.skip(Skip::NotProse);
    const auto characters = static_cast<int>(characterCount(trimmed(text)));
    const std::optional<RouteDecision> prefix = search.findPrefix(settings.panels);
    RouteDecision decision = prefix ? *prefix : rules(search, characters);
    decision.characters = characters;
    return decision;
}

} // namespace

RouteDecision routeText(std::string_view text, const Settings& settings) {
    return routeByPrefixOr(text, settings, [&](KeywordSearch& search, int characters) {
        return firstChatRule(search, settings.router, characters);
    });
}

RouteDecision routeAgentText(std::string_view text, std::string_view followUp, const Settings& settings) {
    return routeByPrefixOr(
        text, settings, [&](KeywordSearch& search, int) { return firstAgentRule(search, settings.router, followUp); });
}

} // namespace fusion
