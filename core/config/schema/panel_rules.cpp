#include "core/config/schema/panel_rules.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

const StrategySpec& strategyNamed(std::string_view name) {
    return *std::ranges::find(strategySpecs, name, &StrategySpec::name);
}

/// Workers that write the reply itself need as long as the critical route gives.
const TimeLimits& defaultLimits(const StrategySpec& strategy, const Settings& settings) {
    return strategy.workersAnswer() ? settings.critical : settings.fast;
}

std::optional<Remark> findSeatFault(const std::string& seat, const SettingPath& path, const Settings& settings) {
    const std::size_t slash = seat.find('/');
    if (seat == autoSeat || settings.roles.contains(seat))
        return std::nullopt;
    if (slash == std::string::npos || slash + 1 == seat.size()) {
        std::vector<std::string> roles;
        std::ranges::copy(settings.roles | std::views::keys, std::back_inserter(roles));
        return Remark{path, Text::tr("%1 names “%2”, which is not a role, a provider/id or auto. The roles are %3.")
                                .arg(keyOf(path), seat, joined(roles, ", "))};
    }
    if (settings.provider(seat.substr(0, slash)))
        return std::nullopt;
    return Remark{
        path,
        Text::tr("%1 names “%2”, and there is no provider called %3.").arg(keyOf(path), seat, seat.substr(0, slash))};
}

} // namespace

std::vector<PanelSpec> builtInPanels(const Settings& settings) {
    const std::vector<std::string> advisers{role::architect, role::implementer, role::critic};
    const auto panel = [&](const char* name, std::string_view strategy, std::vector<std::string> workers) {
        const StrategySpec& spec = strategyNamed(strategy);
        return PanelSpec{name, spec, std::move(workers), role::judge, defaultLimits(spec, settings)};
    };
    return {{route::single, strategyNamed("solo"), {}, role::single, settings.fast},
            panel(route::fast, "advise", advisers),
            {route::critical, strategyNamed("advise"), advisers, role::judge, settings.critical},
            panel(route::review, "review", advisers),
            panel(route::vote, "vote", {autoSeat, autoSeat, autoSeat}),
            panel(route::cascade, "cascade", {autoSeat, autoSeat})};
}

std::vector<std::string> ownRoleNames(const json::value& document) {
    std::vector<std::string> names;
    if (const json::object* roles = member(document, "roles").if_object()) {
        for (const auto& entry : *roles) {
            if (entry.value().is_object() && !std::ranges::contains(role::builtIn, std::string_view(entry.key())))
                names.emplace_back(entry.key());
        }
    }
    return names;
}

std::optional<Remark> findRoleNameFault(const std::string& name) {
    // The name becomes that of a file in each run's folder.
    static const QRegularExpression usable(R"(\A[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\d_-]{0,39}\z)");
    static const QRegularExpression taken(R"(\A(auto|draft|probe|check|worker-\d+)\z)");
    const SettingPath path{"roles", name};
    if (!toQString(name).contains(usable)) {
        return Remark{path, Text::tr("%1 needs a name of up to 40 lower-case letters, digits and hyphens, such as "
                                     "security.")
                                .arg(keyOf(path))};
    }
    if (toQString(name).contains(taken))
        return Remark{path, Text::tr("%1 has a name that the gateway uses itself. Choose another.").arg(keyOf(path))};
    return std::nullopt;
}

std::optional<Remark> completePanel(PanelSpec& panel, const std::string& name, const Settings& settings) {
    // The name goes into a header.
    static const QRegularExpression usable(R"(\A[a-z0-9][a-z0-9_-]{0,39}\z)");
    const SettingPath path{"panels", name};
    const auto fault = [&](const char* key, const Text& sentence, const auto&... values) {
        const SettingPath place = key ? pathOf(key, path) : path;
        return Remark{place, sentence.arg(keyOf(place), values...)};
    };
    if (!toQString(name).contains(usable))
        return fault(nullptr,
                     Text::tr("%1 needs a name of up to 40 letters a to z, digits and hyphens, such as audit."));
    if (QStringList{"auto", "single", "fast", "critical"}.contains(toQString(name)))
        return fault(nullptr, Text::tr("%1 has a name that the gateway uses itself. Choose another."));
    if (panel.strategy.name.empty())
        return fault(nullptr, Text::tr("%1 needs a strategy, as in {strategy: vote, workers: [auto, auto, auto]}."));

    const StrategySpec& strategy = panel.strategy;
    if (strategy.workerJob == WorkerJob::None && !panel.workers.empty())
        return fault("workers", Text::tr("%1 must be empty, because the strategy %2 has no workers."), strategy.name);
    if (panel.workers.size() < strategy.fewestWorkers || panel.workers.size() > mostWorkers) {
        return fault("workers", Text::tr("%1 must list from %2 to %3 workers, not %4."), strategy.fewestWorkers,
                     mostWorkers, panel.workers.size());
    }
    for (const std::string& worker : panel.workers) {
        if (auto wrong = findSeatFault(worker, pathOf("workers", path), settings))
            return wrong;
    }

    panel.name = route::prefix + name;
    if (panel.judge.empty() && strategy.needsJudge)
        panel.judge = role::judge;
    for (const auto field : {&TimeLimits::timeout, &TimeLimits::deadline, &TimeLimits::grace}) {
        if (panel.limits.*field < Milliseconds::zero())
            panel.limits.*field = defaultLimits(strategy, settings).*field;
    }
    return panel.judge.empty() ? std::nullopt : findSeatFault(panel.judge, pathOf("judge", path), settings);
}

} // namespace fusion
