#include "core/server/admin_routes.h"

#include "core/clients/connection.h"
#include "core/fusion/dispatcher.h"
#include "core/fusion/routing/model_names.h"
#include "core/fusion/seating/typical_cost.h"
#include "core/runs/progress.h"
#include "core/runs/run_history.h"
#include "core/runs/run_json.h"
#include "core/server/client_routes.h"
#include "core/server/http_response.h"
#include "core/text/json_fields.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/models/model_registry.h"

namespace fusion {

void jsonFields(const Price*, auto field) {
    field("input", &Price::input);
    field("cached_input", &Price::cachedInput);
    field("output", &Price::output);
}

void jsonFields(const ModelInfo*, auto field) {
    field("name", &ModelInfo::name);
    field("provider", &ModelInfo::provider);
    field("id", &ModelInfo::id);
    field("family", &ModelInfo::family);
    field("maker", &ModelInfo::maker);
    field("chat", &ModelInfo::chat);
    field("enabled", &ModelInfo::enabled);
    field("context_window", &ModelInfo::contextWindow);
    field("max_output", &ModelInfo::maxOutput);
    field("tools", &ModelInfo::tools);
    field("vision", &ModelInfo::vision);
    field("price", &ModelInfo::price);
    field("strength", &ModelInfo::strength);
    field("strength_source", &ModelInfo::strengthSource);
    field("specialised", &ModelInfo::specialised);
    field("deprecated", &ModelInfo::deprecated);
    field("health", &ModelInfo::health);
    field("health_detail", &ModelInfo::healthDetail);
    field("first_token_ms", &ModelInfo::firstToken);
    field("tokens_per_second", &ModelInfo::tokensPerSecond);
}

namespace {

struct Question {
    std::string text;
    std::string model;
    bool tools = false;
    bool followUp = false;
};

Result<Question> readQuestion(std::string_view body) {
    const json::value document = parseJson(body).value_or(nullptr);
    Question question{std::string(stringAt(document, "text")), std::string(stringAt(document, "model"))};
    if (trimmed(question.text).empty())
        return std::unexpected(
            invalidRequest(Text::tr("The body must be a JSON object with the question as text."), "text"));
    if (question.model.empty())
        question.model = autoModel;
    question.followUp = boolAt(document, "follow_up").value_or(false);
    question.tools = boolAt(document, "tools").value_or(question.followUp);
    return question;
}

Request requestToPreview(const Question& question) {
    Request request{.model = question.model, .stream = true};
    if (question.followUp)
        request.messages.push_back(textMessage(Speaker::Assistant, "Done."));
    request.messages.push_back(textMessage(Speaker::User, question.text));
    if (question.tools)
        request.tools.push_back({.name = "Edit"});
    return request;
}

/// The plan's own seats, beside those of the usual panel or of the single model.
json::value typicalCostToJson(const RunPlan& plan, const std::vector<ModelInfo>& models, const Settings& settings) {
    const bool fused = !plan.seating->workers.empty();
    const std::optional<TypicalCost> own = typicalCost(plan.seating->all(), settings);
    const std::optional<TypicalCost> other = typicalCost(
        fused ? std::vector{roleSeat(role::single, settings)} : panelSeats(*settings.panelNamed(route::fast), settings),
        models, settings);
    const auto written = [](const std::optional<TypicalCost>& cost, std::string_view name) -> json::value {
        if (!cost)
            return nullptr;
        return json::object{
            {"route", name}, {"usd", cost->usual}, {"most_usd", cost->most}, {"assumed", cost->assumed}};
    };
    return json::object{{"input_tokens", TypicalCost::inputTokens},
                        {"output_tokens", TypicalCost::outputTokens},
                        {"assumption", typicalAssumption()},
                        {"one_model", fused ? written(other, route::single) : written(own, plan.routed.route)},
                        {"panel", fused ? written(own, plan.routed.route) : written(other, route::fast)}};
}

json::value planToJson(const RunPlan& plan, const Backend& backend) {
    const event::Routed& routed = plan.routed;
    json::object document{{"route", routed.route},
                          {"reason", explain(routed.decision)},
                          {"downgrade_reason", routed.downgradeReason},
                          {"decision", decisionToJson(routed.decision)},
                          {"models", json::object()}};
    if (!plan.seating) {
        document["problem"] = plan.seating.error().message;
        return document;
    }
    for (const RoleChoice& choice : plan.seating->assignment)
        document["models"].as_object()[choice.role] = choice.model;
    document["warnings"] = toJson(plan.seating->warnings);
    document["scores"] = assignmentToJson(plan.seating->assignment);
    document["typical_cost"] = typicalCostToJson(plan, *backend.registry.models(), *backend.settings);
    return document;
}

json::value outcomeToJson(const Run& run) {
    const json::value record = runToJson(run);
    return {{"status", "succeeded"},
            {"run_id", run.id},
            {"route", member(record, "route")},
            {"cost", member(record, "cost")}};
}

} // namespace

void serveRuns(Backend& backend, HttpResponse& reply, std::string_view) {
    constexpr int longestPage = 1000;
    const RequestHead& head = reply.head();
    RunQuery query{.text = head.parameter("q"), .offset = toQString(head.parameter("offset")).toInt()};
    if (const QString limit = toQString(head.parameter("limit")); !limit.isEmpty())
        query.limit = std::clamp(limit.toInt(), 1, longestPage);
    backend.history.turns(query).then(&reply, [&reply](const std::vector<TurnSummary>& turns) {
        json::array data;
        std::ranges::transform(turns, std::back_inserter(data), summaryToJson);
        reply.send(json::object{{"data", std::move(data)}});
    });
}

void serveRun(Backend& backend, HttpResponse& reply, std::string_view) {
    const std::string id = reply.head().path.substr(std::string_view("/admin/runs/").size());
    backend.history.run(id).then(&reply, [&backend, &reply, id](const Result<Run>& run) {
        if (!run) {
            reply.fail(run.error());
            return;
        }
        backend.history.masked(*run).then(&reply, [&backend, &reply, id](const Run& masked) {
            backend.history.steps(id).then(&reply, [&reply, masked](const std::vector<RunSummary>& steps) {
                json::value document = runToJson(masked);
                json::array& ids = document.as_object()["steps"].emplace_array();
                for (const RunSummary& step : steps)
                    ids.emplace_back(step.id);
                reply.send(document);
            });
        });
    });
}

void serveModelFacts(Backend& backend, HttpResponse& reply, std::string_view) {
    whenModelsAreKnown(backend, reply, [&backend, &reply] {
        json::object errors;
        for (const auto& [provider, error] : backend.registry.listErrors())
            errors[provider] = error.message;
        const ModelList models = backend.registry.models();
        reply.send(json::object{{"data", toJson(*models)},
                                {"acting_model", toJson(likelyActingModel(*models, *backend.settings))},
                                {"virtual_models", toJson(virtualModels(*backend.settings))},
                                {"served_names", toJson(servedNames(*models, *backend.settings))},
                                {"errors", std::move(errors)}});
    });
}

void serveRoutePreview(Backend& backend, HttpResponse& reply, std::string_view body) {
    whenModelsAreKnown(backend, reply, [&backend, &reply, question = readQuestion(body)] {
        const Result<RunPlan> plan = question.and_then(
            [&](const Question& asked) { return backend.dispatcher.preview(requestToPreview(asked)); });
        if (plan)
            reply.send(planToJson(*plan, backend));
        else
            reply.fail(plan.error());
    });
}

void serveQuestion(Backend& backend, HttpResponse& reply, std::string_view body) {
    const std::optional<Error> fault = findAdmissionFault(backend);
    const Result<Question> question = fault ? std::unexpected(*fault) : readQuestion(body);
    if (!question) {
        reply.fail(question.error());
        return;
    }
    Submission submission = questionFrom("command line", question->text, question->model);
    submission.request.headers["x-fusion-project"] = reply.head().header("x-fusion-project");
    backend.dispatcher.submit(std::move(submission), [&reply](Pipeline& pipeline) {
        const auto line = [](std::string_view key, std::string_view text) {
            return text.empty() ? std::string() : writeJson(json::object{{key, text}}) + "\n";
        };
        QObject::connect(&reply, &HttpResponse::abandoned, &pipeline,
                         [&pipeline](const Error& why) { pipeline.cancel(why); });
        const auto run = std::make_shared<Run>();
        QObject::connect(&pipeline, &Pipeline::happened, &reply, [&reply, line, run](const RunEvent& event) {
            run->apply(event);
            const auto* wrote = event.as<event::AnswerWrote>();
            reply.write(wrote ? line("answer", wrote->text) : line("progress", progressLine(event, *run)));
        });
        QObject::connect(&pipeline, &Pipeline::finished, &reply, [&reply, run](const Result<Reply>& result) {
            const json::value last =
                result ? json::value(outcomeToJson(*run))
                       : json::object{{"error", result.error().message}, {"param", result.error().field}};
            reply.endStream(writeJson(last) + '\n');
        });
        reply.setHeader("x-fusion-run-id", pipeline.runId());
        reply.beginStream("application/x-ndjson");
    });
}

} // namespace fusion
