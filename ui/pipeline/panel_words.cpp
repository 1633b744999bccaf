#include "ui/pipeline/panel_words.h"

#include "core/text/text.h"

#include <map>

namespace fusion {

QString PanelWords::title(std::string_view route) {
    static const std::map<std::string_view, const char*> builtIn{
        {route::single, QT_TR_NOOP("Single")},     {route::fast, QT_TR_NOOP("Fast")},
        {route::critical, QT_TR_NOOP("Critical")}, {route::review, QT_TR_NOOP("Review")},
        {route::vote, QT_TR_NOOP("Vote")},         {route::cascade, QT_TR_NOOP("Cascade")},
        {route::direct, QT_TR_NOOP("Direct")}};
    if (const auto found = builtIn.find(route); found != builtIn.end())
        return tr(found->second);
    const std::string_view prefix = route::prefix;
    return toQString(route.starts_with(prefix) ? route.substr(prefix.size()) : route);
}

QString PanelWords::effect(const PanelSpec& panel) {
    static const std::map<std::string_view, const char*> byStrategy{
        {"solo", QT_TR_NOOP("One model answers.")},
        {"advise", QT_TR_NOOP("Workers advise, and the judge answers.")},
        {"review", QT_TR_NOOP("Workers review a draft, which is revised if one objects.")},
        {"vote", QT_TR_NOOP("Two models answer, and more if they differ. The majority wins.")},
        {"cascade", QT_TR_NOOP("Cheap models answer, and a strong one if they differ.")}};
    if (panel.name == route::critical)
        return tr("Workers advise with more time, and the judge answers.");
    const auto found = byStrategy.find(panel.strategy.name);
    return found == byStrategy.end() ? toQString(panel.strategy.name) : tr(found->second);
}

} // namespace fusion
