#include "core/upstream/calls/model_call.h"

#include "core/text/text.h"
#include "core/upstream/calls/exchange.h"
#include "core/upstream/calls/provider_access.h"
#include "core/upstream/http/proxy.h"

#include <QPointer>

namespace fusion {
namespace {

constexpr int mostAdjustments = 3;
constexpr std::chrono::seconds longestPause(60);

Target targetFor(const ProviderSettings& provider, const ModelInfo& model) {
    return {.protocol = model.protocol,
            .id = model.id,
            .name = model.name,
            .family = model.family,
            .contextWindow = model.contextWindow,
            .maxOutput = model.maxOutput,
            .vision = model.vision.value_or(true),
            .url = shownUrl(provider.baseUrl + std::string(endpointPath(model.protocol))),
            .cutsPrompts = provider.preset == "ollama" || provider.baseUrl.contains(":11434/")};
}

std::string viaHeader(const Request& request, const std::string& instanceId) {
    const auto earlier = request.headers.find("x-fusion-via");
    return earlier == request.headers.end() ? instanceId : earlier->second + ", " + instanceId;
}

} // namespace

ModelCall::ModelCall(Upstream& upstream, ProviderSettings provider, ModelInfo model,
                     std::shared_ptr<const Request> request, CallOptions options)
    : upstream_(upstream), provider_(std::move(provider)), model_(std::move(model)), request_(std::move(request)),
      options_(std::move(options)), target_(targetFor(provider_, model_)) {}

ModelCall::~ModelCall() = default;

void ModelCall::start() {
    later(&ModelCall::joinQueue);
}

void ModelCall::cancel() {
    over_ = true;
    pause_.reset();
    place_.reset();
    if (exchange_) {
        const Attempt attempt = std::exchange(exchange_, nullptr)->cancel();
        emit attemptEnded(attempt);
    }
}

void ModelCall::later(void (ModelCall::*step)()) {
    const auto take = [this, step] {
        if (!over_)
            (this->*step)();
    };
    QMetaObject::invokeMethod(this, take, Qt::QueuedConnection);
}

template <typename Signal, typename... Values>
bool ModelCall::survives(Signal signal, const Values&... values) {
    const QPointer<ModelCall> alive(this);
    emit(this->*signal)(values...);
    return alive && !over_;
}

void ModelCall::joinQueue() {
    place_.emplace(upstream_.queue(provider_), provider_.maxConcurrency.value_or(std::numeric_limits<int>::max()),
                   [this] { later(&ModelCall::attempt); });
    if (place_->admitted())
        attempt();
    else
        emit queued();
}

void ModelCall::attempt() {
    if (adjustments_ == 0)
        dialect_ = upstream_.dialect(provider_, model_);
    Result<EncodedRequest> encoded = encodeRequest(*request_, target_, dialect_);
    if (!encoded)
        return finish(std::unexpected(encoded.error()));
    encoded->headers["x-fusion-via"] = viaHeader(*request_, upstream_.instanceId());
    HttpRequest http =
        providerRequest(provider_, model_.protocol, endpointPath(model_.protocol), std::move(encoded->headers));
    http.body = std::move(encoded->body);
    http.freshConnection = freshConnection_;

    firstStart_ = firstStart_.value_or(upstream_.clock().steadyNow());
    exchange_ = std::make_unique<Exchange>(upstream_, Exchange::Call{provider_, model_, request_, target_, options_},
                                           std::move(http));
    connect(exchange_.get(), &Exchange::delta, this, &ModelCall::delta);
    connect(exchange_.get(), &Exchange::ended, this,
            [this](const Attempt& ended, Result<Reply>& result) { conclude(ended, std::move(result)); });
    emit attemptStarted();
}

void ModelCall::conclude(const Attempt& ended, Result<Reply> result) {
    const bool stale = std::exchange(exchange_, nullptr)->metStaleConnection();
    if (!survives(&ModelCall::attemptEnded, ended))
        return;
    if (result || ended.firstToken)
        return finish(result);
    if ((stale && !std::exchange(freshConnection_, true)) || adjust(result.error()))
        return attempt();
    const std::optional<Milliseconds> pause = pauseBeforeRetry(result.error());
    if (!pause)
        return finish(result);
    ++retries_;
    place_.reset();
    pause_ = upstream_.clock().after(*pause, [this] { joinQueue(); });
    emit retrying();
}

bool ModelCall::adjust(const Error& error) {
    if (adjustments_ == mostAdjustments)
        return false;
    std::optional<Dialect> next = learnFromRefusal(error, *request_, target_, dialect_);
    if (!next)
        return false;
    ++adjustments_;
    dialect_ = std::move(*next);
    upstream_.dialect(provider_, model_) = dialect_.lasting();
    return true;
}

std::optional<Milliseconds> ModelCall::pauseBeforeRetry(const Error& error) const {
    if (!error.retryable || retries_ >= options_.maxRetries)
        return std::nullopt;
    const std::chrono::seconds pause = error.retryAfter.value_or(std::chrono::seconds(1 << std::min(retries_, 5)));
    const Milliseconds room =
        options_.retryWithin ? *firstStart_ + *options_.retryWithin - upstream_.clock().steadyNow() : longestPause;
    // Compared in seconds, since a provider's figure may be too large for milliseconds.
    if (pause > std::chrono::floor<std::chrono::seconds>(room))
        return std::nullopt;
    return pause;
}

void ModelCall::finish(const Result<Reply>& result) {
    over_ = true;
    place_.reset();
    emit finished(result);
}

} // namespace fusion
