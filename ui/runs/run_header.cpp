#include "ui/runs/run_header.h"

#include "core/eval/comparison.h"
#include "core/text/text.h"
#include "ui/pipeline/stage.h"
#include "ui/run_list/turn_words.h"
#include "ui/theme/icons.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/figures.h"

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

/// A banner has room for a few lines. The Reply stage has the whole text.
QString shortened(std::string_view message) {
    constexpr qsizetype longest = 320;
    const QString text = toQString(message).simplified();
    return text.size() > longest ? text.left(longest) + u'…' : text;
}

} // namespace

RunHeader::RunHeader(QWidget* parent)
    : QWidget(parent), title_(new Label({}, TextStyle::Heading)),
      facts_(new Label({}, TextStyle::Small, Colour::Muted)),
      judgeNow_(new QPushButton(tintedIcon(u"skip"_s), tr("Judge now"))),
      cancel_(new QPushButton(tintedIcon(u"stop"_s), tr("Cancel"))),
      runAgain_(new QPushButton(tintedIcon(u"refresh"_s), tr("Run again"))),
      compare_(new QPushButton(tintedIcon(u"compare"_s), tr("Compare"))), error_(new Banner), warnings_(new Banner) {
    title_->setElided(true);
    facts_->setElided(true);
    runAgain_->setToolTip(tr("Send the same request under today's settings."));
    compare_->setToolTip(tr("Ask the judge's model alone too, and pick the better answer blind."));
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget(title_);
    words->addWidget(facts_);
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    row->addLayout(words, 1);
    row->addSpacing(8);
    const auto add = [&](QAbstractButton* button, RunAction action) {
        row->addWidget(button);
        connect(button, &QAbstractButton::clicked, this, [this, action] { emit triggered(action); });
    };
    add(judgeNow_, RunAction::JudgeNow);
    add(cancel_, RunAction::Cancel);
    add(compare_, RunAction::Compare);
    add(runAgain_, RunAction::RunAgain);
    add(makeIconButton(u"folder"_s, tr("Open the run's folder")), RunAction::OpenFolder);
    add(makeIconButton(u"download"_s, tr("Export as Markdown")), RunAction::Export);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addWidget(error_);
    column->addWidget(warnings_);
}

void RunHeader::setRun(const Run& run, const std::vector<RunSummary>& turn) {
    const TurnSummary whole = summariseTurn(turn);
    title_->setText(TurnWords::title(whole.first));
    facts_->setText(whole.laterSteps > 0 ? TurnWords::totals(whole) : factsOf(run));
    facts_->setColour(TurnWords::missesCache(whole) ? Colour::Warn : Colour::Muted);

    const bool live = run.status == RunStatus::Running;
    const bool panelMeets = !run.rounds.empty() && run.rounds.back().hasWorkers();
    const bool advice = panelMeets && run.rounds.back().kind == RoundKind::Advise;
    judgeNow_->setText(advice ? tr("Judge now") : tr("Decide now"));
    judgeNow_->setToolTip(advice ? tr("Stop the workers, and give the judge what they have written.")
                                 : tr("Stop the workers, and go on with what they have written."));
    judgeNow_->setVisible(live && panelMeets);
    cancel_->setVisible(live);
    // Only these keep their request.
    runAgain_->setVisible(!live && (run.origin.kind == RequestKind::HumanTurn || run.status == RunStatus::Failed));
    compare_->setVisible(canBeCompared(run));
    showTrouble(run, turn);
}

QString RunHeader::factsOf(const Run& run) {
    QStringList facts{Figures::moment(run.origin.startedAt), toQString(run.origin.requestedModel)};
    if (run.decision && run.route != route::direct && run.origin.requestedModel != run.route)
        facts.last() += u" → "_s + toQString(run.route);
    if (const Usage usage = run.usage(); usage.total() > 0) {
        facts << tr("%1 tokens in, %2 out").arg(Figures::tokens(usage.input), Figures::tokens(usage.output));
        if (usage.cachedInput > 0)
            facts << tr("%1 cached")
                         .arg(Figures::percent(static_cast<double>(usage.cachedInput) /
                                               static_cast<double>(usage.input)));
        facts << Figures::cost(run.cost());
    }
    return facts.join(u"  ·  "_s);
}

void RunHeader::showTrouble(const Run& run, const std::vector<RunSummary>& turn) {
    QString error = run.error ? shortened(run.error->message) : QString();
    if (run.status == RunStatus::Interrupted)
        error = tr("The gateway stopped before this run ended.");
    Severity severity = run.status == RunStatus::Cancelled ? Severity::Info : Severity::Error;
    for (std::size_t step = 0; turn.size() > 1 && step < turn.size(); ++step) {
        if (turn[step].status == RunStatus::Failed) {
            error = tr("Step %1 failed. %2").arg(step + 1).arg(shortened(turn[step].outline.error));
            severity = Severity::Error;
        }
    }
    error_->setMessage(severity, error);

    QStringList lines;
    if (!run.downgradeReason.empty())
        lines << tr("The panel did not meet. %1").arg(shortened(run.downgradeReason));
    if (run.degraded && run.warnings.empty())
        lines << tr("Too few workers answered, so one model answered alone.");
    for (const std::string& warning : run.warnings)
        lines << shortened(warning);
    lines.removeDuplicates();
    if (lines.size() > 3)
        lines = lines.first(2) << tr("Select Reply in the diagram to read all the warnings.");
    warnings_->setMessage(Severity::Warning, lines.join(u'\n'));
}

} // namespace fusion
