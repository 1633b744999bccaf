#include "ui/pipeline/stage_details.h"

#include "core/runs/progress.h"
#include "core/text/text.h"
#include "core/time/calendar.h"
#include "ui/pipeline/panel_words.h"
#include "ui/pipeline/seat_columns.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/enlarge_button.h"
#include "ui/widgets/figures.h"

#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

/// The router counts code points; QString counts UTF-16 units.
qsizetype unitsIn(const QString& text, qsizetype codePoints) {
    qsizetype units = 0;
    for (; codePoints > 0 && units < text.size(); --codePoints)
        units += text[units].isHighSurrogate() ? 2 : 1;
    return units;
}

} // namespace

StageDetails::StageDetails(QWidget* parent)
    : Card({}, {}, parent), title_(new Label({}, TextStyle::Strong)),
      purpose_(new Label({}, TextStyle::Body, Colour::Muted)), sheet_(new FactSheet), scores_(new ScoreTable) {
    QToolButton* close = makeIconButton(u"close"_s, tr("Back to the answers (Esc)"));
    connect(close, &QToolButton::clicked, this, &StageDetails::closed);
    purpose_->setElided(true);
    purpose_->setContentsMargins(12, 0, 0, 0);
    sheet_->setAccessibleName(tr("Details of the stage"));

    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(8, 0, 0, 0);
    heading->addWidget(title_);
    heading->addWidget(purpose_, 1);
    auto* enlarge = new EnlargeButton;
    connect(enlarge, &QToolButton::toggled, this, &StageDetails::enlarged);
    heading->addWidget(enlarge);
    heading->addWidget(close);
    body()->setContentsMargins(4, 4, 4, 4);
    body()->setSpacing(0);
    body()->addLayout(heading);
    body()->addWidget(sheet_, 1);
    body()->addWidget(scores_, 1);
}

void StageDetails::explain(const Run& run, const Stage& stage) {
    const StageFace face = Stages::face(run, stage, run.duration);
    const bool same = std::exchange(shown_, {run.id, stage, isDarkTheme()}) == std::tuple(run.id, stage, isDarkTheme());
    const bool scored = stage.kind == StageKind::Assigner && !run.assignment.empty();
    title_->setText(face.title);
    title_->setColour(face.colour == Colour::Muted ? Colour::Text : face.colour);
    purpose_->setText(purposeOf(run, stage));
    sheet_->setVisible(!scored);
    scores_->setVisible(scored);
    if (scored) {
        // Filling it again would close the rows that the user has opened.
        if (!same || std::cmp_not_equal(scores_->topLevelItemCount(), run.assignment.size()))
            scores_->setAssignment(run.assignment);
        return;
    }

    const int scrolled = same ? sheet_->verticalScrollBar()->value() : 0;
    sheet_->clear();
    if (face.state == StageState::Skipped)
        sheet_->paragraph(tr("This stage had no part in the run."), Colour::Muted);
    else if (run.seat(stage.seat))
        explainSeat(run, stage.seat);
    else if (stage.kind == StageKind::Client)
        explainClient(run.origin);
    else if (stage.kind == StageKind::Router && run.decision)
        explainRouter(run);
    else if (stage.kind == StageKind::Reply)
        explainReply(run);
    else
        sheet_->paragraph(tr("The run has not reached this stage yet."), Colour::Muted);
    sheet_->moveCursor(QTextCursor::Start);
    sheet_->verticalScrollBar()->setValue(scrolled);
}

QString StageDetails::purposeOf(const Run& run, const Stage& stage) const {
    switch (stage.kind) {
    case StageKind::Client: return tr("Who asked, and for what.");
    case StageKind::Router: return tr("Decides whether the panel meets.");
    case StageKind::Assigner: return tr("Gives each role its best model. Open a role to see every candidate.");
    case StageKind::Seat: return purposeOfSeat(run, stage.seat);
    case StageKind::Reply: return tr("How the run ended, and what it cost in all.");
    }
    std::unreachable();
}

QString StageDetails::purposeOfSeat(const Run& run, const std::string& name) const {
    const std::optional<RoundKind> round = roundOf(run, name);
    if (!round)
        return tr("Is asked only if the rounds before it call for that.");
    switch (*round) {
    case RoundKind::Advise:
        return run.seat(run.actingSeat()) ? tr("Advises in its role. The client never sees its text.")
                                          : tr("Advises in its role. The calling agent reads its text.");
    case RoundKind::Review: return tr("Approves of the draft, or objects to it.");
    case RoundKind::Vote: return tr("Answers the client's own request. The final answers are compared.");
    case RoundKind::Pick: return tr("Picks one of the workers' replies, and does not rewrite it.");
    case RoundKind::Draft:
    case RoundKind::Answer: break;
    }
    if (isDraft(run, name))
        return tr("Writes a reply that is held back until the workers have seen it.");
    return run.workersMet() ? tr("Writes the one reply that the client sees.") : tr("Answers alone, with no panel.");
}

void StageDetails::explainClient(const RunOrigin& origin) {
    QString kind = tr("Human turn");
    if (origin.kind == RequestKind::ToolStep)
        kind = tr("Tool step %1").arg(origin.step);
    else if (origin.kind == RequestKind::SideJob)
        kind = tr("Side job: %1").arg(toQString(origin.sideJob));
    sheet_->fact(tr("Client"), Stages::clientName(origin.client));
    sheet_->fact(tr("Kind of request"), kind);
    sheet_->fact(tr("Model asked for"), toQString(origin.requestedModel));
    sheet_->fact(tr("Protocol"), toQString(origin.protocol));
    sheet_->fact(tr("Streamed"), origin.stream ? tr("Yes") : tr("No"));
    sheet_->fact(tr("Tools offered"), QString::number(origin.toolCount));
    sheet_->fact(tr("Received"), toDateTime(origin.startedAt).toString(u"yyyy-MM-dd HH:mm:ss"_s));
    sheet_->fact(tr("Settings version"), QString::number(origin.settingsVersion));
    sheet_->fact(tr("Conversation"), toQString(origin.conversationId));
    if (!origin.question.empty()) {
        sheet_->heading(tr("Question"));
        sheet_->quote(toQString(origin.question));
    }
}

void StageDetails::explainRouter(const Run& run) {
    const RouteDecision& decision = *run.decision;
    sheet_->fact(tr("Route"), u"%1 (%2)"_s.arg(PanelWords::title(decision.route), toQString(decision.route)));
    sheet_->fact(tr("Reason"), toQString(fusion::explain(decision)));
    sheet_->fact(tr("Downgraded"), toQString(run.downgradeReason));
    if (run.origin.question.empty())
        return;
    const QString text = toQString(run.origin.question);
    const qsizetype start = unitsIn(text, decision.position);
    sheet_->heading(tr("The text that the router read"));
    sheet_->quote(text, start, unitsIn(text, decision.position + decision.length) - start);
}

void StageDetails::explainSeat(const Run& run, const std::string& name) {
    const Seat& seat = *run.seat(name);
    sheet_->fact(tr("Model"), toQString(seat.model));
    sheet_->fact(tr("Outcome"), toQString(describeStance(seat)));
    if (isActingSeat(name) && run.judgeMode && run.overlap) {
        sheet_->fact(tr("Method"), Stages::word(*run.judgeMode));
        sheet_->fact(tr("Text overlap"),
                     tr("%1. It measures shared wording, not agreement.").arg(*run.overlap, 0, 'f', 2));
    }
    if (!seat.attempts.empty()) {
        listUsage(seat.usage, seat.cost);
        sheet_->heading(tr("Attempts"));
    }
    for (int number = 1; const Attempt& attempt : seat.attempts) {
        const StageState state = attempt.outcome == Outcome::Succeeded ? StageState::Done
                                 : attempt.outcome == Outcome::Failed  ? StageState::Failed
                                                                       : StageState::Cancelled;
        QStringList parts{toQString(attempt.model), Figures::duration(attempt.duration)};
        if (attempt.key)
            parts.insert(1, tr("key %1").arg(*attempt.key));
        if (attempt.firstToken)
            parts << tr("first token after %1").arg(Figures::duration(*attempt.firstToken));
        sheet_->fact(u"%1. %2"_s.arg(number++).arg(Stages::word(state)), parts.join(u" · "_s));
        if (attempt.error)
            sheet_->paragraph(toQString(attempt.error->message), Colour::Error);
    }
    if (seat.error && (seat.attempts.empty() || seat.attempts.back().error != seat.error))
        sheet_->paragraph(toQString(seat.error->message), Colour::Error);
    if (!seat.prompt.empty()) {
        sheet_->heading(roundOf(run, name) != RoundKind::Answer ? tr("Prompt") : tr("Advice that it was given"));
        sheet_->quote(toQString(seat.prompt));
    }
}

void StageDetails::explainReply(const Run& run) {
    sheet_->fact(tr("Outcome"), Stages::word(run.status));
    sheet_->fact(tr("Run"), toQString(run.id));
    if (run.agreement)
        sheet_->fact(tr("Agreement"), toQString(run.agreement->text()));
    listUsage(run.usage(), run.cost());
    if (run.error) {
        sheet_->heading(tr("Error"));
        sheet_->paragraph(toQString(run.error->message), Colour::Error);
    }
    if (!run.warnings.empty())
        sheet_->heading(tr("Warnings"));
    for (const std::string& warning : run.warnings)
        sheet_->paragraph(toQString(warning), Colour::Warn);
}

void StageDetails::listUsage(const Usage& usage, const Cost& cost) {
    const QString counts =
        tr("%L1 in, of which %L2 cached; %L3 out").arg(usage.input).arg(usage.cachedInput).arg(usage.output);
    sheet_->fact(usage.estimated ? tr("Tokens (estimated)") : tr("Tokens"), counts);
    sheet_->fact(tr("Cost"), Figures::cost(cost));
}

} // namespace fusion
