#include "core/runs/run_history.h"

#include "core/runs/run_folder.h"
#include "core/runs/run_index.h"
#include "core/storage/storage.h"
#include "core/text/text.h"
#include "core/time/background.h"
#include "core/time/calendar.h"

namespace fusion {
namespace {

/// Near enough to tell when the size limit needs another look.
std::int64_t roughBytes(const Run& run, const std::string& requestBody) {
    constexpr std::size_t fixedPart = 2000;
    constexpr std::size_t perCandidate = 200;
    std::size_t bytes = fixedPart + run.origin.question.size() + run.answer.size() + requestBody.size();
    for (const auto& [role, seat] : run.seats)
        bytes += seat.text.size() + seat.prompt.size() + seat.reasoning.size();
    for (const RecordedToolCall& call : run.toolCalls)
        bytes += call.arguments.size();
    for (const RecordedToolResult& result : run.toolResults)
        bytes += result.text.size();
    for (const RoleChoice& choice : run.assignment)
        bytes += choice.candidates.size() * perCandidate;
    return static_cast<std::int64_t>(bytes);
}

void interrupt(Run& run) {
    if (run.status == RunStatus::Running)
        run.apply({.at = run.duration, .what = event::Ended{RunStatus::Interrupted}});
}

/// The ledger is written before each call, and so knows more than the run's last save.
void addBookedCosts(Database& database, Run& run) {
    std::map<std::string, Cost> booked;
    database.forEach(
        "SELECT role, total(cost), sum(assumed) FROM ledger WHERE started_at >= ? AND run_id = ? GROUP BY role",
        [&](const Row& row) { booked[row.text(0)] = {row.real(1), static_cast<int>(row.integer(2))}; },
        run.origin.startedAt, run.id);
    // The ledger has a draft under its acting model's role.
    if (!booked.empty() && run.seats.contains(draftSeat))
        run.seats[draftSeat].cost = {};
    for (const auto& [seat, cost] : booked)
        run.seats[seat].cost = cost;
}

/// Indexes a run of an earlier process. One that a crash cut short is marked so, in its folder too.
void adoptRun(Database& database, const QString& root, Run run) {
    if (run.status == RunStatus::Running) {
        addBookedCosts(database, run);
        interrupt(run);
        if (const auto written = writeRunFolder(root, run, {}); !written)
            database.noteFailure(written.error().message);
    }
    addToIndex(database, indexEntry(run));
}

} // namespace

bool indexSavedRun(Database& database, const QString& root, const std::string& id) {
    return readRunFolder(root, id).transform([&](Run run) { adoptRun(database, root, std::move(run)); }).has_value();
}

RunHistory::RunHistory(Storage& storage, Clock& clock, SettingsVersion settings) : storage_(storage), clock_(clock) {
    setSettings(std::move(settings));
    markInterruptedRuns();
}

void RunHistory::setSettings(SettingsVersion settings) {
    settings_ = std::move(settings);
    const std::string& folder = settings_->logging.dir;
    place_ = std::make_shared<const Place>(folder.empty() ? storage_.folder() + "/runs" : toQString(folder),
                                           Redactor::of(settings_));
}

std::vector<const Run*> RunHistory::liveRuns() const {
    std::vector<const Run*> runs;
    runs.reserve(live_.size());
    for (const auto& entry : live_)
        runs.push_back(&entry.second.run);
    return runs;
}

void RunHistory::expect(const std::string& runId, std::shared_ptr<const std::string> requestBody) {
    live_[runId] = {.requestBody = std::move(requestBody),
                    .place = settings_->logging.enabled ? place_ : nullptr,
                    .saving = std::make_shared<Saving>()};
}

void RunHistory::record(const RunEvent& event) {
    const auto found = live_.find(event.runId);
    if (found == live_.end())
        return;
    Live& live = found->second;
    live.run.apply(event);
    // A crash then still leaves the route, who sat on a panel, and the answers that were paid for.
    if (event.as<event::Assigned>() || event.as<event::Compared>()) {
        save(live);
    } else if (event.as<event::Ended>()) {
        live.saving->ended = true;
        const std::int64_t bytes = roughBytes(live.run, *live.requestBody);
        save(std::move(live_.extract(found).mapped()));
        emit runSaved(bytes);
    }
}

void RunHistory::save(Live live) {
    if (!live.place)
        return;
    storage_.post([live = std::move(live)](Database& database) mutable {
        Saving& saving = *live.saving;
        if (live.run.status == RunStatus::Running && saving.ended)
            return;
        if (!saving.masking)
            saving.masking.emplace(live.place->redactor, *live.requestBody);
        const Run run = saving.masking->masked(std::move(live.run));
        const bool keepsRequest = run.origin.kind == RequestKind::HumanTurn || run.status == RunStatus::Failed;
        const bool writesRequest = keepsRequest && !saving.hasRequest;
        if (const auto written = writeRunFolder(live.place->root, run,
                                                writesRequest ? saving.masking->requestBody() : std::string_view()))
            saving.hasRequest = keepsRequest;
        else
            database.noteFailure(written.error().message);
        addToIndex(database, indexEntry(run));
    });
}

void RunHistory::markInterruptedRuns() {
    storage_.post([root = root()](Database& database) {
        for (const std::string& id : unfinishedRunIds(database)) {
            if (!indexSavedRun(database, root, id))
                removeFromIndex(database, id);
        }
    });
}

QFuture<std::vector<TurnSummary>> RunHistory::turns(RunQuery query) {
    return onThisThread(
        storage_.query([query = std::move(query)](Database& database) { return findTurns(database, query); }));
}

QFuture<std::vector<RunSummary>> RunHistory::steps(std::string turnId) {
    return onThisThread(
        storage_.query([turnId = std::move(turnId)](Database& database) { return findSteps(database, turnId); }));
}

QFuture<ReviewCount> RunHistory::reviews(int days) {
    const WallTime since = toWallTime(toDateTime(clock_.now()).date().addDays(1 - days).startOfDay());
    return onThisThread(storage_.query([since](Database& database) { return countReviews(database, since); }));
}

QFuture<Result<Run>> RunHistory::run(std::string runId) {
    if (const auto found = live_.find(runId); found != live_.end() && !found->second.run.id.empty())
        return QtFuture::makeReadyValueFuture(Result<Run>(found->second.run));
    return onThisThread(storage_.query([root = root(), runId = std::move(runId)](Database&) {
        Result<Run> saved = readRunFolder(root, runId);
        if (saved)
            interrupt(*saved);
        return saved;
    }));
}

QFuture<Run> RunHistory::masked(Run run) {
    const auto found = live_.find(run.id);
    return onThisThread(storage_.query([place = place_, run = std::move(run),
                                        body = found == live_.end() ? nullptr : found->second.requestBody](Database&) {
        if (body)
            return RunMasking(place->redactor, *body).masked(run);
        // What was saved was masked with the whole request in view.
        Run saved = readRunFolder(place->root, run.id).value_or(run);
        interrupt(saved);
        return RunMasking(place->redactor, readRequestBody(place->root, run.id).value_or("")).masked(std::move(saved));
    }));
}

QFuture<Result<std::string>> RunHistory::requestBody(std::string runId) {
    if (const auto found = live_.find(runId); found != live_.end())
        return QtFuture::makeReadyValueFuture(Result<std::string>(place_->redactor.mask(*found->second.requestBody)));
    return onThisThread(
        storage_.query([root = root(), runId = std::move(runId)](Database&) { return readRequestBody(root, runId); }));
}

} // namespace fusion
