#include "ui/window/notices.h"

#include "core/gateway/calls/run_calls.h"
#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/gauge/budget_words.h"
#include "ui/window/page.h"

namespace fusion {

Notices::Notices(GatewayLink& link, QWidget* parent)
    : QWidget(parent), link_(link), lost_(new Banner), transient_(new Banner), problem_(new Banner),
      budget_(new Banner), override_(new Banner) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 12, 12, 0);
    for (Banner* banner : {lost_, transient_, problem_, budget_, override_})
        column->addWidget(banner);

    connect(lost_->addRemedy(tr("Run the gateway here")), &QPushButton::clicked, this, [this] {
        const Result<void> running = link_.runHere();
        reported_ = running ? QStringList() : QStringList(toQString(running.error().message));
        refresh();
    });
    connect(problem_->addRemedy(tr("Dismiss")), &QPushButton::clicked, this, [this] {
        dismissed_.insert(link_.status().problems.begin(), link_.status().problems.end());
        reported_.clear();
        refresh();
    });
    raise_ = budget_->addRemedy({});
    connect(raise_, &QPushButton::clicked, this, [this] { link_.call(calls::raiseLimitsForToday); });
    connect(budget_->addRemedy(tr("Open Usage")), &QPushButton::clicked, this, [this] { openPage(this, Page::Usage); });
    connect(override_->addRemedy(tr("Let the router decide")), &QPushButton::clicked, this,
            [this] { link_.setRouteOverride(std::nullopt); });
    connect(&link, &GatewayLink::statusChanged, this, &Notices::refresh);
    connect(&link, &GatewayLink::budgetChanged, this, &Notices::refresh);
    refresh();
}

void Notices::report(const QString& failure) {
    reported_ = {failure};
    refresh();
}

void Notices::refresh() {
    const GatewayStatus& status = link_.status();
    const std::optional<Error>& lost = link_.lost();
    lost_->setMessage(Severity::Error,
                      lost ? tr("%1 The window reconnects as soon as it is back.").arg(toQString(lost->message))
                           : QString());
    transient_->setMessage(Severity::Info,
                           status.transient && !lost
                               ? tr("A command has the data folder, and this window is attached to it. Your clients' "
                                    "usual address is not served until the command ends and the gateway runs here.")
                               : QString());
    // A problem that comes back after it was cured is news again.
    std::erase_if(dismissed_, [&](const std::string& old) { return !std::ranges::contains(status.problems, old); });
    QStringList problems = reported_;
    for (const std::string& problem : status.problems) {
        if (!dismissed_.contains(problem))
            problems << toQString(problem);
    }
    problem_->setToolTip(problems.size() > 4 ? plainToolTip(problems.join(u'\n')) : QString());
    if (problems.size() > 4)
        problems = problems.first(3) << tr("There are %1 more. Point here to read them all.").arg(problems.size() - 3);
    problem_->setMessage(Severity::Warning, problems.join(u'\n'));
    budget_->setMessage(link_.budget().refusing ? Severity::Error : Severity::Warning,
                        toQString(link_.budget().limitReason));
    raise_->setText(BudgetWords::offer(link_.budget()));
    raise_->setHidden(raise_->text().isEmpty());
    override_->setMessage(
        Severity::Info,
        status.routeOverride
            ? tr("The route override sends every fusion-auto question to %1.").arg(toQString(*status.routeOverride))
            : QString());
    setHidden(std::ranges::all_of(findChildren<Banner*>(), &QWidget::isHidden));
}

} // namespace fusion
