#pragma once

#include "core/eval/tune/answer_sheet.h"

namespace fusion {

/// A way of answering: one model, a vote or a cascade. A vote has no judge, since its pick would take a new call.
struct Lineup {
    std::string_view strategy;
    std::vector<std::size_t> models; ///< The workers, and then the judge if the strategy needs one.

    bool isPanel() const { return models.size() > 1; }
    bool hasJudge() const { return strategy != "vote"; }
    bool operator==(const Lineup&) const = default;
};

/// How a line-up fares on some tasks.
struct Showing {
    std::vector<char> right; ///< By task.
    int correct = 0;
    int calls = 0;
    Cost cost;

    int tasks() const { return static_cast<int>(right.size()); }
    double score() const { return static_cast<double>(correct) / tasks(); }
    bool isPriced() const { return cost.unpricedCalls == 0; }
};

/// Runs the gateway's own strategies on answers that are already there. It refers to the rows, which must be complete.
class PanelReplay {
public:
    explicit PanelReplay(std::span<const SheetRow> rows);

    Showing play(const Lineup& lineup);

private:
    struct Course {
        std::vector<std::size_t> asked; ///< Places in the line-up.
        std::optional<std::size_t> winner;
    };

    Course follow(const Lineup& lineup, const SheetRow& row) const;

    std::span<const SheetRow> rows_;
    Settings settings_;
    /// By task and model: the first model that gives the same answer.
    std::vector<std::vector<std::size_t>> alike_;
    /// A strategy sees only who failed, who wrote prose and who agrees, so each such pattern is followed once.
    std::map<std::string_view, std::map<std::uint64_t, Course>> courses_;
};

} // namespace fusion
