#include "core/eval/trial_client.h"

namespace fusion {
namespace {

Result<json::value> documentOfReply(const HttpReply& reply) {
    json::value document = parseJson(reply.body).value_or(nullptr);
    if (reply.status == 200)
        return document;
    // An arm that names no model is the caller's mistake, as any other bad argument is.
    return std::unexpected(
        Error{reply.status == 400 || reply.status == 404 ? ErrorKind::InvalidRequest : ErrorKind::Unavailable,
              reply.status, std::string(stringAt(member(document, "error"), "message"))});
}

} // namespace

void TrialClient::forecast(const Contestant& contestant, const std::vector<std::string>& prompts,
                           Taker<TrialForecast> done) {
    post(
        "/admin/trials/forecast", json::object{{"contestant", toJson(contestant)}, {"prompts", toJson(prompts)}},
        [done = std::move(done)](const Result<json::value>& reply) { done(reply.transform(fromJson<TrialForecast>)); });
}

void TrialClient::run(const TrialRequest& request, Taker<TrialOutcome> done) {
    post("/admin/trials", toJson(request),
         [done = std::move(done)](const Result<json::value>& reply) { done(reply.transform(fromJson<TrialOutcome>)); });
}

void TrialClient::post(std::string_view path, const json::value& body, Taker<json::value> done) {
    const auto call = calls_.emplace(calls_.end());
    call->emplace(transport_,
                  HttpRequest{.url = gateway_.url + std::string(path),
                              .headers = {{"authorization", "Bearer " + gateway_.adminKey}},
                              .body = writeJson(body),
                              .proxy = "direct"},
                  std::chrono::hours(1), [this, call, done = std::move(done)](const Result<HttpReply>& reply) {
                      calls_.erase(call);
                      done(reply.and_then(documentOfReply));
                  });
}

} // namespace fusion
