#pragma once

#include "core/config/settings.h"
#include "core/runs/decisions.h"

#include <QBitArray>
#include <QString>

namespace fusion {

/// Parts of a text in which a keyword says nothing about the task. Their patterns are in
/// resources/routing_patterns.json.
enum class Skip {
    NotProse,  ///< Code, names of files, paths, addresses, commands, quotations, logs, stack traces and diffs.
    Clerical,  ///< Chores that are harmless whatever they concern, as in "commit the architecture notes".
    InPassing, ///< Other chores, and mentions such as "the debug log" or "what went wrong".
};

/// Finds keywords in one text. Case and full-width forms do not matter.
class KeywordSearch {
public:
    explicit KeywordSearch(std::string_view text);

    /// Holds for every later search.
    void skip(Skip kind) { examined_.emplace_back(kind, QBitArray(text_.size())); }

    /// The earliest keyword that counts, and the longest of those that start there. The decision lacks its route.
    std::optional<RouteDecision> find(const Keywords& keywords);

    /// The decision for the panel that the text names at its start, as in `fusion:vote`.
    std::optional<RouteDecision> findPrefix(const std::vector<PanelSpec>& panels) const;

private:
    bool isSkipped(qsizetype start, qsizetype length);
    void examine(Skip kind, QBitArray& examined, qsizetype first, qsizetype last);
    void mark(qsizetype start, qsizetype end);
    void markFencedCode();

    QString text_;
    QString folded_;
    QBitArray skipped_;
    /// How much of the text each kind's patterns have seen. They run only where a keyword needs them.
    std::vector<std::pair<Skip, QBitArray>> examined_;
};

} // namespace fusion
