#include "ui/runs/answer_card.h"

#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/pipeline/seat_columns.h"
#include "ui/pipeline/stage.h"
#include "ui/runs/run_markdown.h"
#include "ui/widgets/enlarge_button.h"

#include <ranges>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

/// A call of an MCP tool, which has advisers or reviewers and no model of ours to hear them.
bool isConsultation(const Run& run) {
    return !run.seat(run.actingSeat()) && (run.hasRound(RoundKind::Advise) || run.hasRound(RoundKind::Review));
}

} // namespace

AnswerCard::AnswerCard(QWidget* parent)
    : Card({}, {}, parent), role_(new Label({}, TextStyle::Strong)), tabs_(new QTabBar),
      method_(new Label({}, TextStyle::Small, Colour::Muted)), verdict_(new VerdictView(this)) {
    verdict_->hide();
    const QStringList names{tr("Answer"), tr("Tool calls"), tr("Analysis"), tr("Reasoning"), tr("Request")};
    texts_ = new TextStack(names);
    for (const QString& name : names)
        tabs_->addTab(name);
    tabs_->setAccessibleName(tr("Parts of the reply"));
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setUsesScrollButtons(false);
    role_->setContentsMargins(0, 0, 12, 0);
    method_->setElided(true);
    method_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    method_->setContentsMargins(8, 0, 8, 0);
    auto* enlarge = new EnlargeButton;

    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(8, 0, 0, 0);
    heading->addWidget(role_);
    heading->addWidget(tabs_);
    heading->addWidget(method_, 1);
    texts_->addButtonsTo(*heading);
    heading->addWidget(enlarge);
    body()->setContentsMargins(4, 2, 4, 4);
    body()->setSpacing(0);
    body()->addLayout(heading);
    body()->addWidget(texts_, 1);

    connect(enlarge, &QToolButton::toggled, this, &AnswerCard::enlarged);
    connect(tabs_, &QTabBar::tabBarClicked, this, [this] { userChose_ = true; });
    connect(tabs_, &QTabBar::currentChanged, this, [this](int tab) {
        userChose_ = true;
        if (tab == RequestTab && texts_->view(RequestTab).sourceText().empty())
            emit requestWanted();
        display();
    });
}

void AnswerCard::restart(bool live) {
    texts_->restart(live);
    requestNote_.clear();
    keptForm_.reset();
    toolCalls_ = 0;
    userChose_ = false;
}

void AnswerCard::restartReply() {
    keptForm_.reset();
    for (const Tab tab : {AnswerTab, AnalysisTab, ReasoningTab}) {
        texts_->view(tab).setSourceText({});
        texts_->view(tab).setFollowing(true);
    }
}

void AnswerCard::catchUp(const Run& run) {
    showReply(run);
    method_->setText(methodOf(run));
    texts_->view(AnalysisTab).extendTo(run.analysis);
    if (std::exchange(toolCalls_, run.toolCalls.size()) != run.toolCalls.size())
        texts_->view(ToolCallsTab).setSourceText(RunMarkdown::toolCalls(run.toolCalls));
    answerNote_ = answerNote(run);
    if (!keptForm_ && (!run.answer.empty() || run.status != RunStatus::Running)) {
        // Far longer than any short comparison, and too much to lay out as labels.
        constexpr std::size_t longestVerdict = 20'000;
        std::vector<std::string> workers;
        std::ranges::copy_if(run.seatOrder(), std::back_inserter(workers), isWorker);
        const std::optional<Verdict> verdict =
            run.analysis.size() <= longestVerdict ? readVerdict(run.analysis, workers) : std::nullopt;
        keptForm_ = verdict.has_value();
        if (verdict)
            verdict_->setVerdict(*verdict, run.assignment);
    }

    const QSignalBlocker notTheUser(tabs_);
    for (const auto& [tab, present] : {std::pair(ToolCallsTab, toolCalls_ > 0),
                                       {AnalysisTab, run.hasRound(RoundKind::Advise) || !run.analysis.empty()},
                                       {ReasoningTab, !texts_->view(ReasoningTab).sourceText().empty()}}) {
        if (tabs_->isTabVisible(tab) != present) {
            tabs_->setTabVisible(tab, present);
            tabs_->updateGeometry();
        }
    }
    if (!userChose_) {
        const auto parts = {AnswerTab, ToolCallsTab, AnalysisTab, ReasoningTab};
        const auto* furthest =
            std::ranges::find_if(parts, [this](Tab tab) { return !texts_->view(tab).sourceText().empty(); });
        tabs_->setCurrentIndex(furthest == parts.end() ? AnswerTab : *furthest);
    }
    display();
}

void AnswerCard::setRequest(const Result<std::string>& body) {
    constexpr std::size_t longest = 400'000;
    if (body) {
        std::string text = RunMarkdown::fenced(firstBytes(*body, longest), "json");
        if (body->size() > longest)
            text += tr("The request goes on. The run's folder has all of it.").toStdString();
        texts_->view(RequestTab).setSourceText(std::move(text));
    } else {
        requestNote_ = toQString(body.error().message);
    }
    display();
}

void AnswerCard::showReply(const Run& run) {
    const std::string acting = run.actingSeat();
    if (std::exchange(acting_, acting) != acting)
        texts_->view(ReasoningTab).setSourceText({});
    const Seat* seat = run.seat(acting);
    const bool hasPane = std::ranges::contains(paneSeats(run), acting);
    const bool mayBeHeld = run.hasRound(RoundKind::Draft) || run.hasRound(RoundKind::Vote);
    const bool open =
        isConsultation(run) || (mayBeHeld && run.decidedSeat.empty() && (hasPane || !roundOf(run, acting)));
    role_->setText(open ? tr("Reply") : Stages::seatTitle(run, acting));
    const Colour ink = colourOf(acting, run.assignment);
    role_->setColour(open || ink == Colour::Muted ? Colour::Text : ink);

    // A held reply reaches the client whole, but can be read here as it is written.
    const bool held = seat && mayBeHeld && !hasPane && run.status == RunStatus::Running && run.answer.empty();
    MarkdownView& answer = texts_->view(AnswerTab);
    if (std::exchange(showsHeldText_, held) && !held && !run.answer.starts_with(answer.sourceText()))
        answer.setSourceText({});
    answer.extendTo(held ? seat->text : run.answer);
    if (seat && !hasPane)
        texts_->view(ReasoningTab).extendTo(seat->reasoning);
    else if (!texts_->view(ReasoningTab).sourceText().empty())
        texts_->view(ReasoningTab).setSourceText({});
}

QString AnswerCard::methodOf(const Run& run) const {
    if (isConsultation(run))
        return tr("The calling agent is the judge");
    const auto count = [&](Stance stance) {
        return std::ranges::count(run.seats | std::views::values, stance, &Seat::stance);
    };
    const auto reviews = count(Stance::Approves) + count(Stance::Objects);
    if (count(Stance::Objects) > 0)
        return tr("%1 of %2 objected to the draft").arg(count(Stance::Objects)).arg(reviews);
    if (reviews > 0)
        return tr("No reviewer objected, so the draft went out");
    if (run.agreement) {
        const QString how = run.hasRound(RoundKind::Pick) ? tr("Picked by the judge")
                            : isWorker(run.actingSeat())  ? tr("Word for word")
                                                          : tr("The judge answered alone");
        return tr("%1 · agreement %2").arg(how, toQString(run.agreement->text()));
    }
    if (run.judgeMode && run.overlap)
        return tr("%1 · text overlap %2").arg(Stages::word(*run.judgeMode)).arg(*run.overlap, 0, 'f', 2);
    return {};
}

QString AnswerCard::answerNote(const Run& run) const {
    if (run.status != RunStatus::Running)
        return run.toolCalls.empty() ? tr("The client got no answer.") : tr("The model only called tools.");
    if (run.rounds.empty() || paneSeats(run).empty() || run.rounds.back().kind == RoundKind::Answer ||
        isConsultation(run))
        return tr("Waiting for the first words…");
    if (run.hasRound(RoundKind::Draft))
        return tr("The draft is held back until the workers have seen it.");
    return run.hasRound(RoundKind::Vote) ? tr("The reply comes once the workers' answers are compared.")
                                         : tr("The judge starts when the workers have finished.");
}

void AnswerCard::display() {
    const int tab = tabs_->currentIndex();
    if (tab == AnalysisTab && keptForm_.value_or(false))
        texts_->displayAs(tab, verdict_);
    else if (tab == AnalysisTab)
        texts_->display(tab, tr("The judge has written no analysis. It writes none when the client has tools."));
    else
        texts_->display(tab, tab == RequestTab ? requestNote_ : answerNote_);
}

} // namespace fusion
