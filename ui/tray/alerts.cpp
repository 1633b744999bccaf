#include "ui/tray/alerts.h"

#include "core/text/text.h"

namespace fusion {

void Alerts::takeBudget(const BudgetStatus& budget) {
    const bool limited = !budget.limitReason.empty();
    if (budget.refusing && !refusing_)
        tell(tr("The budget is spent, so paid calls are refused"), toQString(budget.limitReason));
    else if (limited && !limited_)
        tell(tr("The budget is low, so one model answers"), toQString(budget.limitReason));
    limited_ = limited;
    refusing_ = budget.refusing;
}

void Alerts::takeEvent(const RunEvent& event) {
    constexpr int failuresWorthTelling = 3;
    const auto* ended = event.as<event::AttemptEnded>();
    if (!ended)
        return;
    const Attempt& attempt = ended->attempt;
    const std::string provider = attempt.model.substr(0, attempt.model.find('/'));
    Streak& streak = providers_[provider];
    if (attempt.outcome == Outcome::Succeeded)
        streak = {};
    if (attempt.outcome != Outcome::Failed || !attempt.error || streak.told)
        return;

    // Another key, or the same in another form, is being tried.
    if (attempt.error->retryable &&
        (attempt.error->kind == ErrorKind::Authentication || attempt.error->kind == ErrorKind::NoCredit))
        return;

    QString advice;
    switch (attempt.error->kind) {
    case ErrorKind::InvalidRequest:
    case ErrorKind::ContextOverflow:
    case ErrorKind::Refusal: return; // The request's own fault.
    case ErrorKind::Authentication: advice = tr("It refuses the key. Check the key in Settings."); break;
    case ErrorKind::NoCredit: advice = tr("The account has no credit left."); break;
    default:
        if (++streak.failures < failuresWorthTelling)
            return;
        advice = tr("Several calls in a row have failed. The Runs page shows why.");
    }
    streak.told = true;
    tell(tr("The provider %1 is failing").arg(toQString(provider)), advice);
}

void Alerts::tell(const QString& title, const QString& text) {
    const auto [told, first] = toldAt_.try_emplace(title, clock_.steadyNow());
    if (!first && clock_.steadyNow() - told->second < std::chrono::hours(1))
        return;
    told->second = clock_.steadyNow();
    emit raised(title, text);
}

} // namespace fusion
