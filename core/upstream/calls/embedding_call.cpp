#include "core/upstream/calls/embedding_call.h"

#include "core/chat/tokens.h"
#include "core/protocol/extras.h"
#include "core/protocol/openai_shapes.h"
#include "core/protocol/reading/failures.h"
#include "core/time/background.h"
#include "core/upstream/http/proxy.h"

namespace fusion {
namespace {

constexpr std::string_view embeddingPath = "/embeddings";
constexpr std::chrono::minutes embeddingTime(10);

/// The input is a text, the numbers of its tokens, or a list of either.
std::int64_t tokensOfInput(const json::value& input) {
    if (input.is_string())
        return estimateTokens(std::string_view(input.get_string()));
    if (!input.is_array())
        return input.is_object() ? estimateTokens(writeJson(input)) : 1;
    std::int64_t tokens = 0;
    for (const json::value& item : input.get_array())
        tokens += tokensOfInput(item);
    return tokens;
}

/// Errors are classed from a masked copy, since shortening them could leave half of a key.
Result<Usage> usageOrFault(const HttpReply& reply, const Target& target, const Redactor& redactor, WallTime now) {
    if (reply.status / 100 != 2)
        return std::unexpected(
            classifyFailure({reply.status, reply.headers, redactor.mask(reply.body), now}, {}, target));
    const json::value document = parseJson(reply.body).value_or(nullptr);
    if (reportsFailure(document))
        return std::unexpected(reportedFailure(redactor.mask(document), {}, target));
    if (!member(document, "data").is_array())
        return std::unexpected(notAnApiReply(redactor.mask(reply.body), target));
    Usage usage = readOpenAiUsage(member(document, "usage"), "prompt", "completion");
    if (usage.input == 0)
        usage.input = std::max<std::int64_t>(integerAt(member(document, "usage"), "total_tokens").value_or(0), 0);
    return usage;
}

} // namespace

EmbeddingCall::EmbeddingCall(Upstream& upstream, ProviderSettings provider, ModelInfo model, CallPurpose purpose,
                             json::object body, std::string_view via, QObject* parent)
    : QObject(parent), upstream_(upstream), provider_(std::move(provider)), model_(std::move(model)),
      headers_{{"content-type", "application/json"},
               {"x-fusion-via", std::string(via).append(via.empty() ? "" : ", ").append(upstream.instanceId())}},
      inputTokens_(std::max<std::int64_t>(tokensOfInput(body["input"]), 1)),
      admission_(upstream, provider_, model_, std::move(purpose)),
      keys_(upstream, provider_, Protocol::Chat, model_.name) {
    body["model"] = model_.id;
    applyMergePatch(body, provider_.extraBody);
    body_ = writeJson(std::move(body));
    connect(&admission_, &Admission::admitted, this, &EmbeddingCall::send);
    connect(&admission_, &Admission::refused, this,
            [this](const Error& error) { emit finished(std::unexpected(error)); });
}

EmbeddingCall::~EmbeddingCall() {
    if (download_)
        settle(Outcome::Cancelled, usageIfCutOff());
}

void EmbeddingCall::send() {
    HttpRequest request = providerRequest(provider_, Protocol::Chat, embeddingPath, headers_, keys_.current());
    request.body = body_;
    download_ = std::make_unique<Download>(upstream_.transport(), std::move(request), embeddingTime,
                                           [this](Result<HttpReply> reply) { read(std::move(reply)); });
}

void EmbeddingCall::read(Result<HttpReply> reply) {
    if (!reply)
        return fail(reply.error());
    const auto whole = std::make_shared<HttpReply>(std::move(*reply));
    const Target target{.id = model_.id, .name = model_.name, .url = shownUrl(endpointUrl(provider_, embeddingPath))};
    // A batch's vectors are megabytes of JSON.
    inBackground([whole, target, redactor = upstream_.redactorFor(provider_), now = upstream_.clock().now()] {
        return usageOrFault(*whole, target, redactor, now);
    }).then(this, [this, whole](Result<Usage> usage) {
        if (!usage)
            return fail(usage.error());
        if (usage->input == 0)
            *usage = {.input = inputTokens_, .estimated = true, .reportedCost = usage->reportedCost};
        keys_.recordSuccess();
        settle(Outcome::Succeeded, *usage);
        admission_.leave();
        emit finished(std::move(whole->body));
    });
}

void EmbeddingCall::fail(Error error) {
    settle(Outcome::Failed, error.status / 100 == 4 ? Usage() : usageIfCutOff());
    if (keys_.moveOn(error))
        return start();
    admission_.leave();
    error = keys_.startOver(error);
    error.message = upstream_.redactorFor(provider_).mask(std::move(error.message));
    emit finished(std::unexpected(std::move(error)));
}

void EmbeddingCall::settle(Outcome outcome, const Usage& usage) {
    download_.reset();
    Attempt attempt{.model = model_.name, .outcome = outcome, .usage = usage};
    admission_.settle(attempt, model_.price);
}

Usage EmbeddingCall::usageIfCutOff() const {
    return download_->mayBeBilled() ? Usage{.input = inputTokens_, .estimated = true} : Usage();
}

} // namespace fusion
