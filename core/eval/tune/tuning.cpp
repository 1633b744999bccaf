#include "core/eval/tune/tuning.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <cmath>
#include <set>

namespace fusion {
namespace {

/// Sorts the rows, and gives the size of the first half. Tasks with one prompt stay together.
std::size_t splitRows(std::vector<SheetRow>& rows, unsigned seed) {
    std::multimap<std::string, SheetRow> shuffled;
    for (SheetRow& row : rows) {
        const std::string prompt = toQString(row.prompt).normalized(QString::NormalizationForm_C).toStdString();
        std::string digest = sha256Of(std::format("{}:{}", seed, prompt));
        shuffled.emplace(std::move(digest), std::move(row));
    }
    const auto middle = shuffled.lower_bound(std::next(shuffled.begin(), std::ssize(rows) / 2)->first);
    std::ranges::move(shuffled | std::views::values, rows.begin());
    return std::distance(shuffled.begin(), middle);
}

/// From models with the strongest first. A vote lists them so, and a cascade's judge is stronger than its workers.
std::vector<Lineup> panelsOf(const std::vector<std::size_t>& ranked) {
    constexpr std::size_t mostInLargeVotes = 7;
    std::vector<Lineup> panels;
    for (std::size_t first = 0; first < ranked.size(); ++first) {
        for (std::size_t second = first + 1; second < ranked.size(); ++second) {
            for (std::size_t third = second + 1; third < ranked.size(); ++third) {
                panels.push_back({"vote", {ranked[first], ranked[second], ranked[third]}});
                panels.push_back({"cascade", {ranked[second], ranked[third], ranked[first]}});
            }
        }
    }
    const std::size_t strongest = std::min(ranked.size(), mostInLargeVotes);
    for (unsigned chosen = 0; chosen < 1U << strongest; ++chosen) {
        if (std::popcount(chosen) != 5)
            continue;
        Lineup& vote = panels.emplace_back("vote");
        for (std::size_t place = 0; place < strongest; ++place) {
            if ((chosen >> place & 1U) != 0)
                vote.models.push_back(ranked[place]);
        }
    }
    return panels;
}

/// Less is better.
auto standingOf(const Finalist& entry) {
    return std::tuple(-entry.choosing.correct, !entry.choosing.isPriced(), entry.choosing.cost.dollars);
}

/// An assumed price on either side proves no saving.
bool isClearlyCheaper(const Showing& one, const Showing& other) {
    constexpr double dearestShare = 0.75;
    return one.isPriced() && other.isPriced() && one.cost.dollars < dearestShare * other.cost.dollars;
}

/// Of those that are cheaper than the best model. Saving all of its cost is worth the tolerable loss.
std::optional<std::size_t> bestBargain(std::span<const Finalist> entries, const Showing& best) {
    std::optional<std::size_t> bargain;
    double highest = 0;
    for (std::size_t at = 0; at < entries.size(); ++at) {
        const Showing& showing = entries[at].choosing;
        if (!isClearlyCheaper(showing, best))
            continue;
        const double worth =
            ScoreGap::between(showing, best).leastGain() - tolerableLoss * showing.cost.dollars / best.cost.dollars;
        if (!bargain || worth > highest) {
            bargain = at;
            highest = worth;
        }
    }
    return bargain;
}

void leaveOpen(Tuning& tuning, std::size_t finalist, Claim claim, std::optional<double> reportedTasksNeeded) {
    if (!reportedTasksNeeded)
        return;
    const double more = 2 * (*reportedTasksNeeded - tuning.finalists[finalist].reported.tasks());
    const double step = more < 200 ? 10 : 100;
    tuning.open.push_back({finalist, claim, static_cast<int>(std::max(1.0, std::ceil(more / step)) * step)});
}

/// A panel must beat every model, since the choosing half may have missed the best one.
void testForGain(Tuning& tuning, std::size_t at) {
    const Showing& panel = tuning.finalists[at].reported;
    std::optional<ScoreGap> closest;
    for (const Finalist& model : std::span(tuning.finalists).first(tuning.models.size())) {
        const ScoreGap gap = ScoreGap::between(panel, model.reported);
        if (!gap.isClearGain() && (!closest || gap.gain() < closest->gain()))
            closest = gap;
    }
    const Showing& standing = tuning.finalists[tuning.recommended].reported;
    if (closest) {
        leaveOpen(tuning, at, Claim::Better, closest->tasksToShowGain());
    } else if (tuning.claim == Claim::None || ScoreGap::between(panel, standing).isClearGain()) {
        tuning.recommended = at;
        tuning.claim = Claim::Better;
    }
}

/// A panel is no bargain beside a model that scores as well for no more.
void testForSaving(Tuning& tuning, std::size_t at) {
    const Finalist& entry = tuning.finalists[at];
    const auto matchesIt = [&](const Finalist& model) {
        return model.reported.cost.dollars <= entry.reported.cost.dollars &&
               model.reported.correct >= entry.reported.correct;
    };
    if (tuning.claim == Claim::Better ||
        !isClearlyCheaper(entry.reported, tuning.finalists[tuning.recommended].reported) ||
        (entry.lineup.isPanel() &&
         std::ranges::any_of(std::span(tuning.finalists).first(tuning.models.size()), matchesIt)))
        return;
    if (!entry.gap.isAboutAsGood())
        return leaveOpen(tuning, at, Claim::Cheaper, entry.gap.tasksToShowAsGood());
    tuning.recommended = at;
    tuning.claim = Claim::Cheaper;
}

} // namespace

Result<Tuning> tune(AnswerSheet sheet, unsigned seed) {
    Tuning tuning{.warnings = dropIncomplete(sheet)};
    std::set<std::string_view> prompts;
    for (const SheetRow& row : sheet.rows)
        prompts.insert(row.prompt);
    if (prompts.size() < sheet.rows.size()) {
        tuning.warnings.push_back(Text::tr("Tasks that repeat another's prompt, and so make the result look surer "
                                           "than it is: %1.")
                                      .arg(sheet.rows.size() - prompts.size()));
    }
    const Result<void> enough = checkEnough(sheet.models, prompts.size());
    const std::size_t half = enough ? splitRows(sheet.rows, seed) : 0;
    if (half == 0) {
        tuning.warnings.push_back(enough ? std::string(Text::tr("Most of the tasks have one prompt."))
                                         : enough.error().message);
        return std::unexpected(invalidRequest(joined(tuning.warnings, " ")));
    }
    tuning.models = sheet.models;
    PanelReplay choosing(std::span(sheet.rows).first(half));
    PanelReplay reporting(std::span(sheet.rows).subspan(half));

    std::vector<Finalist>& finalists = tuning.finalists;
    const auto entryOf = [&](const Lineup& lineup) { return Finalist{lineup, choosing.play(lineup)}; };
    for (std::size_t model = 0; model < sheet.models.size(); ++model)
        finalists.push_back(entryOf({"solo", {model}}));
    std::ranges::sort(finalists, {}, [&](const Finalist& entry) {
        return std::pair(standingOf(entry), sheet.models[entry.lineup.models.front()]);
    });
    std::vector<std::size_t> ranked;
    std::ranges::transform(finalists, std::back_inserter(ranked),
                           [](const Finalist& entry) { return entry.lineup.models.front(); });
    std::vector<Finalist> panels;
    std::ranges::transform(panelsOf(ranked), std::back_inserter(panels), entryOf);
    std::ranges::stable_sort(panels, {}, standingOf);
    tuning.panelsTried = static_cast<int>(panels.size());

    const auto admit = [&](const Finalist& panel) {
        const std::size_t at = std::ranges::find(finalists, panel.lineup, &Finalist::lineup) - finalists.begin();
        if (at == finalists.size())
            finalists.push_back(panel);
        return at;
    };
    const std::optional<std::size_t> cheapModel = bestBargain(finalists, finalists.front().choosing);
    std::vector<std::size_t> strongPanels;
    // The cascade is tested first, as it costs less.
    for (const std::string_view strategy : {"cascade", "vote"}) {
        const auto best = std::ranges::find(panels, strategy, [](const Finalist& one) { return one.lineup.strategy; });
        if (best != panels.end())
            strongPanels.push_back(admit(*best));
    }
    const std::optional<std::size_t> cheapPanel =
        bestBargain(panels, finalists.front().choosing).transform([&](std::size_t at) { return admit(panels[at]); });

    for (Finalist& entry : finalists) {
        entry.reported = reporting.play(entry.lineup);
        entry.gap = ScoreGap::between(entry.reported, finalists.front().reported);
    }
    if (std::ranges::all_of(finalists,
                            [](const Finalist& one) { return one.choosing.correct + one.reported.correct == 0; }))
        return std::unexpected(
            invalidRequest(Text::tr("No model got any task right. Check the graders and the expected answers.")));
    for (const std::size_t at : strongPanels)
        testForGain(tuning, at);
    for (const std::optional<std::size_t>& at : {cheapModel, cheapPanel}) {
        if (at)
            testForSaving(tuning, *at);
    }
    std::erase_if(tuning.open, [&](const OpenClaim& open) {
        return tuning.claim == Claim::Better ||
               (open.claim == Claim::Cheaper &&
                !isClearlyCheaper(finalists[open.finalist].reported, finalists[tuning.recommended].reported));
    });
    std::ranges::stable_sort(tuning.open, {}, &OpenClaim::moreTasks);
    return tuning;
}

} // namespace fusion
