#include "ui/run_list/run_feed.h"

#include "core/gateway/gateway_link.h"

namespace fusion {

RunFeed& RunFeed::of(GatewayLink& link) {
    auto* feed = link.findChild<RunFeed*>(Qt::FindDirectChildrenOnly);
    if (!feed) {
        feed = new RunFeed;
        feed->setParent(&link);
        connect(&link, &GatewayLink::runEvent, feed, &RunFeed::take);
        connect(&link, &GatewayLink::runJoined, feed, &RunFeed::join);
    }
    return *feed;
}

void RunFeed::take(const RunEvent& event) {
    constexpr std::size_t endedKept = 8;
    if (event.as<event::Started>())
        entries_[event.runId] = {std::make_shared<Run>(), clock_.steadyNow() - event.at};
    const auto found = entries_.find(event.runId);
    if (found == entries_.end())
        return;
    const std::shared_ptr<Run> run = found->second.run;
    run->apply(event);
    if (event.as<event::Ended>())
        ended_.push_back(event.runId);
    if (ended_.size() > endedKept) {
        entries_.erase(ended_.front());
        ended_.pop_front();
    }
    emit changed(*run, event);
}

void RunFeed::join(const Run& run) {
    // A view may still hold it from before the link was lost.
    Entry& entry = entries_[run.id];
    entry = {entry.run ? entry.run : std::make_shared<Run>(), clock_.steadyNow() - run.duration};
    *entry.run = run;
    std::erase(ended_, run.id);
    emit changed(run, {run.id, run.duration, event::Started{run.origin}});
}

std::shared_ptr<const Run> RunFeed::find(const std::string& id) const {
    const auto found = entries_.find(id);
    return found == entries_.end() ? nullptr : found->second.run;
}

void RunFeed::fetch(const std::string& id, QObject& context, std::function<void(const SharedRun&)> then) const {
    if (std::shared_ptr<const Run> run = find(id))
        return then(std::move(run));
    qobject_cast<GatewayLink*>(parent())->run(id).then(&context, [then = std::move(then)](Result<Run> saved) {
        then(std::move(saved).transform([](Run run) { return std::make_shared<const Run>(std::move(run)); }));
    });
}

std::vector<std::shared_ptr<const Run>> RunFeed::runs() const {
    std::vector<std::shared_ptr<const Run>> all;
    all.reserve(entries_.size());
    for (const auto& [id, entry] : entries_)
        all.push_back(entry.run);
    std::ranges::sort(all, {}, [](const auto& run) { return std::pair(run->origin.startedAt, run->origin.step); });
    return all;
}

Milliseconds RunFeed::age(const Run& run) const {
    const auto found = entries_.find(run.id);
    if (run.status != RunStatus::Running || found == entries_.end())
        return run.duration;
    return std::max(run.duration, clock_.steadyNow() - found->second.startedAt);
}

bool onlyAddsText(const RunEvent& event) {
    return event.as<event::SeatWrote>() || event.as<event::AnalysisWrote>() || event.as<event::AnswerWrote>();
}

} // namespace fusion
