#include "core/server/trial_routes.h"

#include "core/config/secrets/redactor.h"
#include "core/config/settings_store.h"
#include "core/eval/trial_runs.h"
#include "core/server/client_routes.h"
#include "core/server/http_response.h"
#include "core/text/text.h"

namespace fusion {
namespace {

/// Takes the step with the contestant's settings and their document, or else refuses the request.
void withTrialSettings(Backend& backend, HttpResponse& reply, const Contestant& contestant, bool hasPrompts,
                       std::function<void(const SettingsVersion&, const json::value&)> step) {
    if (contestant.model.empty() || !hasPrompts) {
        reply.fail(invalidRequest(Text::tr("The body must be a JSON object with a contestant's model and a prompt.")));
        return;
    }
    backend.settingsStore.version(contestant.settingsVersion)
        .then(&reply, [&backend, &reply, contestant, step = std::move(step)](const Result<PastSettings>& past) {
            if (!past)
                return reply.fail(invalidRequest(past.error().message, "settings_version"));
            const bool today = past->settings.version == backend.settings->version;
            step(settingsForTrial(*backend.settings, today ? *backend.settings : past->settings, contestant),
                 past->document);
        });
}

} // namespace

void serveTrialForecast(Backend& backend, HttpResponse& reply, std::string_view body) {
    const json::value asked = parseJson(body).value_or(nullptr);
    const auto contestant = fromJson<Contestant>(member(asked, "contestant"));
    const auto prompts = fromJson<std::vector<std::string>>(member(asked, "prompts"));
    const auto answer = [&backend, &reply, contestant, prompts](const SettingsVersion& settings,
                                                                const json::value& document) {
        if (const auto forecast = forecastTrials(backend.dispatcher, settings, document, contestant, prompts))
            reply.send(toJson(*forecast));
        else
            reply.fail(forecast.error());
    };
    whenModelsAreKnown(backend, reply, [&backend, &reply, contestant, hasPrompts = !prompts.empty(), answer] {
        withTrialSettings(backend, reply, contestant, hasPrompts, answer);
    });
}

void serveTrial(Backend& backend, HttpResponse& reply, std::string_view body) {
    const auto request = fromJson<TrialRequest>(parseJson(body).value_or(nullptr));
    const auto start = [&backend, &reply, request](const SettingsVersion& settings, const json::value&) {
        if (const std::optional<Error> fault = findAdmissionFault(backend))
            return reply.fail(*fault);
        Submission submission = trialSubmission(backend.dispatcher, settings, request);
        const std::optional<std::int64_t> maxTokens = submission.request.maxTokens;
        backend.dispatcher.submit(std::move(submission), [&](Pipeline& pipeline) {
            QObject::connect(&reply, &HttpResponse::abandoned, &pipeline,
                             [&pipeline](const Error& why) { pipeline.cancel(why); });
            followTrial(pipeline, reply, maxTokens, [&backend, &reply](const TrialOutcome& outcome) {
                // The evaluation is this run's client, and grades the answer as it was written.
                reply.send(Redactor::of(backend.settings).ownKeysOnly().mask(toJson(outcome)));
            });
        });
    };
    withTrialSettings(backend, reply, request.contestant, !request.prompt.empty(), start);
}

} // namespace fusion
