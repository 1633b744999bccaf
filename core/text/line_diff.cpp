#include "core/text/line_diff.h"

#include <dtl/dtl.hpp>

#include <algorithm>

namespace fusion {

std::vector<DiffLine> diffLines(const QStringList& before, const QStringList& after) {
    const auto start = std::ranges::mismatch(before, after);
    const auto end = std::mismatch(before.rbegin(), std::reverse_iterator(start.in1), after.rbegin(),
                                   std::reverse_iterator(start.in2));
    const std::vector<QString> removed(start.in1, end.first.base());
    const std::vector<QString> added(start.in2, end.second.base());

    std::vector<DiffLine> lines;
    const auto append = [&](DiffLine::Kind kind, auto first, auto last) {
        std::for_each(first, last, [&](const QString& text) { lines.push_back({kind, text}); });
    };
    append(DiffLine::Kind::Same, before.begin(), start.in1);
    // Texts with little in common take time by this product. Past it, nothing between the common ends is matched up.
    constexpr std::size_t mostPairs = 1'000'000;
    if (removed.empty() || added.empty() || removed.size() * added.size() > mostPairs) {
        append(DiffLine::Kind::Removed, removed.begin(), removed.end());
        append(DiffLine::Kind::Added, added.begin(), added.end());
    } else {
        dtl::Diff<QString> diff(removed, added, true);
        diff.compose();
        for (const auto& [text, edit] : diff.getSes().getSequence()) {
            lines.push_back({edit.type == dtl::SES_COMMON ? DiffLine::Kind::Same
                             : edit.type == dtl::SES_ADD  ? DiffLine::Kind::Added
                                                          : DiffLine::Kind::Removed,
                             text});
        }
    }
    append(DiffLine::Kind::Same, end.first.base(), before.end());
    return lines;
}

} // namespace fusion
