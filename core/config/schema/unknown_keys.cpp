#include "core/config/schema/unknown_keys.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <numeric>
#include <set>

namespace fusion {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> costs(to.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = costs[0]++;
        for (std::size_t at = 0; at < to.size(); ++at) {
            const std::size_t best = std::min({costs[at] + 1, costs[at + 1] + 1, diagonal + (letter != to[at])});
            diagonal = std::exchange(costs[at + 1], best);
        }
    }
    return costs.back();
}

struct KnownKeys {
    std::set<SettingPath> values;
    std::set<SettingPath> sections;

    /// A key of the same section wins, unless one elsewhere is clearly closer, as after a typo in the indentation.
    SettingPath nearest(const SettingPath& unknown) const {
        std::vector<SettingPath> all(values.begin(), values.end());
        all.insert(all.end(), sections.begin(), sections.end());
        const std::string name = lowered(unknown.back());
        return std::ranges::min(all, {}, [&](const SettingPath& known) {
            const bool sibling = std::equal(known.begin(), known.end() - 1, unknown.begin(), unknown.end() - 1);
            const std::size_t distance = editDistance(name, known.back());
            const bool shortened = sibling && name.size() > 2 && known.back().contains(name);
            return (shortened ? std::min<std::size_t>(distance, 2) : distance) * 2 + (sibling ? 0 : 5);
        });
    }

    std::optional<Remark> visit(const json::value& value, const SettingPath& path, std::vector<Remark>& found) const {
        if (value.is_null())
            return std::nullopt;
        if (!value.is_object()) {
            return Remark{path, path.empty()
                                    ? Text::tr("The file must hold lines of the form \"key: value\".")
                                    : Text::tr("%1 must hold lines of the form \"key: value\".").arg(keyOf(path))};
        }
        for (const auto& [key, child] : value.get_object()) {
            SettingPath below = path;
            below.emplace_back(key);
            if (sections.contains(below)) {
                if (auto fault = visit(child, below, found))
                    return fault;
            } else if (!values.contains(below)) {
                found.push_back({below, Text::tr("%1 is not a known key and has no effect. The nearest is %2.")
                                            .arg(keyOf(below), keyOf(nearest(below)))});
            }
        }
        return std::nullopt;
    }
};

} // namespace

std::expected<std::vector<Remark>, Remark> unknownKeys(const json::value& document, const SettingPath& section,
                                                       const SettingDescriptions& table,
                                                       const std::vector<std::string>& others) {
    KnownKeys known;
    for (const std::string& key : others)
        known.values.insert(pathOf(key, section));
    for (const SettingDescription& setting : table) {
        SettingPath path = pathOf(setting.key, section);
        known.values.insert(path);
        for (path.pop_back(); path != section; path.pop_back())
            known.sections.insert(path);
    }
    std::vector<Remark> found;
    if (const auto fault = known.visit(valueAt(document, section), section, found))
        return std::unexpected(*fault);
    return found;
}

} // namespace fusion
