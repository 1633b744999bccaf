#include "ui/run_list/turn_words.h"

#include "core/text/text.h"
#include "ui/pipeline/panel_words.h"
#include "ui/pipeline/stage.h"
#include "ui/widgets/figures.h"

using namespace Qt::StringLiterals;

namespace fusion {

QString TurnWords::title(const RunSummary& first) {
    if (!first.title.empty())
        return toQString(first.title);
    return first.kind == RequestKind::ToolStep ? tr("Tool step") : tr("Request with no text");
}

QString TurnWords::conversation(const RunSummary& oldest) {
    return Figures::moment(oldest.startedAt) + u" · "_s + title(oldest);
}

QString TurnWords::project(const RunSummary& run) {
    if (run.client == evaluationClient)
        return tr("Evaluations");
    const QString path = toQString(run.project).replace(u'\\', u'/');
    const QString name = path.section(u'/', -1, -1, QString::SectionSkipEmpty);
    return path.isEmpty() ? tr("No project") : name.isEmpty() ? path : name;
}

QString TurnWords::extent(const TurnSummary& turn) {
    if (turn.status != RunStatus::Succeeded)
        return Stages::word(turn.status);
    return turn.laterSteps > 0 ? tr("%1 steps").arg(turn.laterSteps + 1) : Figures::duration(turn.duration);
}

std::vector<TurnWords::Remark> TurnWords::remarks(const TurnSummary& turn) {
    std::vector<Remark> all;
    if (turn.changedEdits > 0)
        all.push_back({tr("Edit revised"), Colour::Accent});
    if (turn.failedTools > 0)
        all.push_back(
            {turn.failedTools == 1 ? tr("1 tool failed") : tr("%1 tools failed").arg(turn.failedTools), Colour::Warn});
    if (missesCache(turn))
        all.push_back({tr("No cache hits"), Colour::Warn});
    return all;
}

QString TurnWords::spoken(const TurnSummary& turn) {
    QStringList parts{Stages::word(turn.status), PanelWords::title(turn.first.route), extent(turn),
                      Figures::cost(turn.cost)};
    for (const Remark& remark : remarks(turn))
        parts << remark.text;
    parts.removeDuplicates();
    return parts.join(u", "_s);
}

QString TurnWords::totals(const TurnSummary& turn) {
    const double cached =
        static_cast<double>(turn.usage.cachedInput) / std::max(1.0, static_cast<double>(turn.usage.input));
    return QStringList{
        Figures::moment(turn.first.startedAt),
        Stages::clientName(turn.first.client),
        tr("%1 steps in %2").arg(turn.laterSteps + 1).arg(Figures::duration(turn.duration)),
        Figures::cost(turn.cost),
        tr("%1 tokens in, %2 out").arg(Figures::tokens(turn.usage.input), Figures::tokens(turn.usage.output)),
        missesCache(turn) ? tr("no cache hits, so each step is billed in full")
                          : tr("%1 cached").arg(Figures::percent(cached))}
        .join(u"  ·  "_s);
}

bool TurnWords::missesCache(const TurnSummary& turn) {
    // Providers do not cache prompts much smaller than this.
    constexpr std::int64_t largePrompt = 4096;
    constexpr int missesWorthAWarning = 3;
    const Usage& first = turn.first.usage;
    return turn.cost != Cost() && turn.laterSteps >= missesWorthAWarning &&
           turn.usage.cachedInput == first.cachedInput &&
           turn.usage.input - first.input >= largePrompt * turn.laterSteps;
}

} // namespace fusion
