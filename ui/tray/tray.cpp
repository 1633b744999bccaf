#include "ui/tray/tray.h"

#include "core/gateway/calls/run_calls.h"
#include "core/gateway/gateway_link.h"
#include "core/platform/system.h"
#include "core/text/text.h"
#include "ui/gauge/budget_words.h"
#include "ui/pipeline/stage.h"
#include "ui/run_list/run_feed.h"
#include "ui/theme/icons.h"
#include "ui/widgets/figures.h"

#include <QClipboard>
#include <QGuiApplication>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

constexpr int recentRuns = 5;
constexpr int turnsToSearch = 50; ///< Side jobs are among them.

} // namespace

Tray::Tray(GatewayLink& link, const std::function<void(QMenu&)>& addOptions)
    : link_(link), state_(menu_.addAction(QString())), budget_(menu_.addAction(QString())) {
    state_->setEnabled(false);
    budget_->setEnabled(false);
    raise_ = menu_.addAction(QString(), this, [this] { link_.call(calls::raiseLimitsForToday); });
    menu_.addSeparator();
    menu_.addAction(tr("Show the window"), this, &Tray::windowWanted);
    recentMenu_ = menu_.addMenu(tr("Recent runs"));
    menu_.addAction(tr("Copy the endpoint"), this,
                    [this] { QGuiApplication::clipboard()->setText(link_.clientUrl()); });
    menu_.addSeparator();
    pause_ = menu_.addAction(QString(), this, [this] { link_.setPaused(!link_.status().paused); });
    addOptions(menu_);
    menu_.addSeparator();
    menu_.addAction(tr("Quit"), this, &Tray::quitWanted);

    connect(&icon_, &QSystemTrayIcon::messageClicked, this, &Tray::windowWanted);
    connect(&icon_, &QSystemTrayIcon::activated, this, [this](QSystemTrayIcon::ActivationReason reason) {
        // In the menu bar of macOS a click opens the menu.
        if (reason == QSystemTrayIcon::Trigger && !onMacOs)
            emit windowWanted();
    });
    connect(&link, &GatewayLink::statusChanged, this, &Tray::refresh);
    connect(&link, &GatewayLink::budgetChanged, this, &Tray::refresh);
    connect(&RunFeed::of(link), &RunFeed::changed, this, &Tray::take);
    link.turns({.limit = turnsToSearch}).then(this, [this](const std::vector<TurnSummary>& turns) {
        for (const TurnSummary& turn : turns) {
            if (turn.first.kind != RequestKind::SideJob &&
                !std::ranges::contains(recent_, turn.first.id, &RunSummary::id))
                recent_.push_back(turn.first);
        }
        listRecent();
    });
    listRecent();
    refresh();
    icon_.setContextMenu(&menu_);
    icon_.show();
}

TrayState Tray::state() const {
    if (link_.lost())
        return TrayState::Failed;
    if (link_.status().paused)
        return TrayState::Paused;
    if (link_.status().isWorking())
        return TrayState::Working;
    if (lastRunFailed_ || link_.budget().refusing)
        return TrayState::Failed;
    return link_.budget().limitReason.empty() ? TrayState::Idle : TrayState::Downgraded;
}

void Tray::notify(const QString& title, const QString& text) {
    icon_.showMessage(title, text, logoIcon());
}

void Tray::take(const Run& run, const RunEvent& event) {
    if (!event.as<event::Started>() && !event.as<event::Ended>())
        return;
    if (run.status == RunStatus::Succeeded || run.status == RunStatus::Failed) {
        lastRunFailed_ = run.status == RunStatus::Failed;
        refresh();
    }
    if (run.origin.kind != RequestKind::HumanTurn)
        return;
    if (const auto listed = std::ranges::find(recent_, run.id, &RunSummary::id); listed != recent_.end())
        *listed = summarise(run);
    else if (run.status == RunStatus::Running)
        recent_.insert(recent_.begin(), summarise(run));
    listRecent();
}

void Tray::refresh() {
    const BudgetStatus& budget = link_.budget();
    state_->setText(stateText());
    budget_->setText(BudgetWords::spending(budget));
    raise_->setText(BudgetWords::offer(budget));
    raise_->setVisible(!raise_->text().isEmpty());
    pause_->setText(link_.status().paused ? tr("Resume") : tr("Pause"));
    icon_.setToolTip(u"Fusion Gateway · "_s + budget_->text() + u'\n' + state_->text());
    if (std::exchange(shown_, state()) != state()) {
        const QString name = state() == TrayState::Idle ? u"logo"_s : u"tray-"_s + toQString(nameOf(state()));
        icon_.setIcon(onMacOs ? templateIcon(name) : colouredIcon(name));
    }
}

void Tray::listRecent() {
    recent_.resize(std::min<std::size_t>(recent_.size(), recentRuns));
    recentMenu_->clear();
    recentMenu_->setEnabled(!recent_.empty());
    const QFontMetrics metrics = recentMenu_->fontMetrics();
    for (const RunSummary& run : recent_) {
        QString title = run.title.empty() ? tr("Request with no text") : toQString(run.title);
        title = metrics.elidedText(title, Qt::ElideRight, 48 * metrics.averageCharWidth()).replace(u'&', u"&&"_s);
        recentMenu_->addAction(Stages::glyph(Stages::stateOf(run.status)), title, this,
                               [this, id = run.id] { emit runWanted(id); });
    }
}

QString Tray::stateText() const {
    if (const std::optional<Error>& lost = link_.lost())
        return toQString(lost->message);
    switch (state()) {
    case TrayState::Idle: return tr("Ready at %1").arg(link_.clientUrl());
    case TrayState::Working:
        return tr("Requests in flight: %1").arg(std::max(link_.status().liveRuns, link_.status().liveAgentRuns));
    case TrayState::Downgraded: return tr("Budget mark reached: one model answers");
    case TrayState::Failed:
        return link_.budget().refusing ? tr("Limit reached: paid calls are refused") : tr("The last run failed");
    case TrayState::Paused: return tr("Paused: requests are refused");
    }
    std::unreachable();
}

} // namespace fusion
