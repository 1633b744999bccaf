#include "core/runs/run_json.h"

#include "core/text/json_fields.h"
#include "core/text/text.h"
#include "core/time/calendar.h"

namespace fusion {

void jsonFields(const Error*, auto field) {
    field("kind", &Error::kind);
    field("status", &Error::status);
    field("message", &Error::message);
    field("retryable", &Error::retryable);
    field("field", &Error::field);
    field("retry_after_s", &Error::retryAfter);
}

void jsonFields(const Usage*, auto field) {
    field("input", &Usage::input);
    field("cached_input", &Usage::cachedInput);
    field("cache_write", &Usage::cacheWrite);
    field("cache_write_1h", &Usage::hourCacheWrite);
    field("output", &Usage::output);
    field("reasoning", &Usage::reasoning);
    field("estimated", &Usage::estimated);
    field("reported_cost", &Usage::reportedCost);
    field("service_tier", &Usage::serviceTier);
}

void jsonFields(const Cost*, auto field) {
    field("usd", &Cost::dollars);
    field("unpriced_calls", &Cost::unpricedCalls);
}

void jsonFields(const Attempt*, auto field) {
    field("model", &Attempt::model);
    field("key", &Attempt::key);
    field("outcome", &Attempt::outcome);
    field("error", &Attempt::error);
    field("latency_ms", &Attempt::duration);
    field("first_token_ms", &Attempt::firstToken);
    field("tokens", &Attempt::usage);
    field("cost", &Attempt::cost);
}

void jsonFields(const RecordedToolCall*, auto field) {
    field("name", &RecordedToolCall::name);
    field("arguments", &RecordedToolCall::arguments);
    field("id", &RecordedToolCall::id);
}

void jsonFields(const RecordedToolResult*, auto field) {
    field("call_id", &RecordedToolResult::callId);
    field("failed", &RecordedToolResult::failed);
    field("text", &RecordedToolResult::text);
}

void jsonFields(const Round*, auto field) {
    field("kind", &Round::kind);
    field("seats", &Round::seats);
}

void jsonFields(const Seat*, auto field) {
    field("model", &Seat::model);
    field("state", &Seat::state);
    field("cut_off", &Seat::cutOff);
    field("error", &Seat::error);
    field("started_ms", &Seat::startedAt);
    field("first_token_ms", &Seat::firstTokenAt);
    field("ended_ms", &Seat::endedAt);
    field("tokens", &Seat::usage);
    field("cost", &Seat::cost);
    field("attempts", &Seat::attempts);
    field("prompt", &Seat::prompt);
    field("reasoning", &Seat::reasoning);
    field("tool_calls", &Seat::toolCalls);
    field("stance", &Seat::stance);
    field("final_answer", &Seat::finalAnswer);
}

void jsonFields(const RouteDecision*, auto field) {
    field("route", &RouteDecision::route);
    field("rule", &RouteDecision::rule);
    field("keyword", &RouteDecision::keyword);
    field("position", &RouteDecision::position);
    field("length", &RouteDecision::length);
    field("characters", &RouteDecision::characters);
}

void jsonFields(const ScoreTerm*, auto field) {
    field("kind", &ScoreTerm::kind);
    field("subject", &ScoreTerm::subject);
    field("points", &ScoreTerm::points);
}

void jsonFields(const Candidate*, auto field) {
    field("model", &Candidate::model);
    field("score", &Candidate::score);
    field("terms", &Candidate::terms);
}

void jsonFields(const RoleChoice*, auto field) {
    field("role", &RoleChoice::role);
    field("model", &RoleChoice::model);
    field("pinned", &RoleChoice::pinned);
    field("candidates", &RoleChoice::candidates);
    field("unlisted", &RoleChoice::unlisted);
}

void jsonFields(const RunOrigin*, auto field) {
    field("kind", &RunOrigin::kind);
    field("side_job", &RunOrigin::sideJob);
    field("conversation_id", &RunOrigin::conversationId);
    field("turn_id", &RunOrigin::turnId);
    field("step", &RunOrigin::step);
    field("client", &RunOrigin::client);
    field("project", &RunOrigin::project);
    field("key_name", &RunOrigin::keyName);
    field("protocol", &RunOrigin::protocol);
    field("requested_model", &RunOrigin::requestedModel);
    field("stream", &RunOrigin::stream);
    field("tool_count", &RunOrigin::toolCount);
    field("settings_version", &RunOrigin::settingsVersion);
    field("question", &RunOrigin::question);
}

void jsonFields(const Run*, auto field) {
    field("error", &Run::error);
    field("decision", &Run::decision);
    field("downgrade_reason", &Run::downgradeReason);
    field("degraded", &Run::degraded);
    field("warnings", &Run::warnings);
    field("latency_ms", &Run::duration);
    field("convergence", &Run::overlap);
    field("judge_mode", &Run::judgeMode);
    field("agreement", &Run::agreement);
    field("answered_by", &Run::decidedSeat);
    field("rounds", &Run::rounds);
    field("seats", &Run::seats);
    field("analysis", &Run::analysis);
    field("tool_calls", &Run::toolCalls);
    field("tool_results", &Run::toolResults);
    field("scores", &Run::assignment);
}

void jsonFields(const RunSummary*, auto field) {
    field("id", &RunSummary::id);
    field("kind", &RunSummary::kind);
    field("status", &RunSummary::status);
    field("route", &RunSummary::route);
    field("degraded", &RunSummary::degraded);
    field("title", &RunSummary::title);
    field("model", &RunSummary::model);
    field("latency_ms", &RunSummary::duration);
}

namespace {

/// Format 1 has no rounds. Its workers, if it has any, advised before the one model that answered.
void migrateFromFormat1(Run& run) {
    Round advice{RoundKind::Advise};
    for (const char* name : role::builtIn) {
        if (isWorker(name) && run.seat(name))
            advice.seats.emplace_back(name);
    }
    if (!advice.seats.empty())
        run.rounds.push_back(std::move(advice));
    if (run.seat(run.actingSeat()))
        run.rounds.push_back({RoundKind::Answer, {run.actingSeat()}});
}

/// Gives `field` the name and the value of all but the texts that have files of their own.
void forEachMetadataField(const Run& run, const auto& field) {
    json::object models;
    for (const std::string& name : run.seatOrder())
        models[name] = run.seat(name)->model;
    // What people and scripts look for comes first. Reading ignores what is derived.
    field("format", runFormat);
    field("id", run.id);
    field("started_at", isoTime(run.origin.startedAt));
    field("status", run.status);
    field("route", run.route);
    field("route_reason", run.downgradeReason.empty() && run.decision ? explain(*run.decision) : run.downgradeReason);
    field("models", models);
    field("tokens", run.usage());
    field("cost", run.cost());
    jsonFields(&run.origin, [&](std::string_view key, auto part) { field(key, run.origin.*part); });
    jsonFields(&run, [&](std::string_view key, auto part) { field(key, run.*part); });
}

} // namespace

std::string runMetadata(const Run& run) {
    constexpr std::size_t likelyBytes = 8192;
    JsonWriter out(JsonWriter::Layout::Indented, likelyBytes);
    out.object([&] {
        forEachMetadataField(run, [&](std::string_view key, const auto& value) { writeValue(out.key(key), value); });
    });
    return std::move(out).finish();
}

json::value runToJson(const Run& run) {
    json::object document;
    forEachMetadataField(run, [&](std::string_view key, const auto& value) { document.emplace(key, toJson(value)); });
    for (const auto& [name, seat] : run.seats)
        document.at("seats").at(name).as_object().emplace("text", seat.text);
    document.emplace("answer", run.answer);
    return document;
}

Result<Run> runFromJson(const json::value& document) {
    const std::optional<std::int64_t> format = integerAt(document, "format");
    if (!format || *format > runFormat) {
        const std::string message =
            format ? Text::tr("The record has format %1, and this version of Fusion Gateway reads up to format %2.")
                         .arg(*format, runFormat)
                   : std::string(Text::tr("The record is damaged."));
        return std::unexpected(storageError(message));
    }
    Run run = fromJson<Run>(document);
    run.id = stringAt(document, "id");
    run.status = fromJson<RunStatus>(member(document, "status"));
    run.route = stringAt(document, "route");
    run.answer = stringAt(document, "answer");
    for (auto& [name, seat] : run.seats)
        seat.text = stringAt(member(member(document, "seats"), name), "text");
    run.origin = fromJson<RunOrigin>(document);
    run.origin.startedAt = fromIsoTime(stringAt(document, "started_at"));
    if (*format == 1)
        migrateFromFormat1(run);
    return run;
}

json::value summaryToJson(const TurnSummary& turn) {
    json::value summary = toJson(turn.first);
    summary.as_object().insert({{"started_at", isoTime(turn.first.startedAt)},
                                {"later_steps", turn.laterSteps},
                                {"turn_status", toJson(turn.status)},
                                {"tokens", toJson(turn.usage)},
                                {"cost", toJson(turn.cost)}});
    return summary;
}

json::value decisionToJson(const RouteDecision& decision) {
    return toJson(decision);
}

json::value assignmentToJson(const Assignment& assignment) {
    return toJson(assignment);
}

} // namespace fusion
