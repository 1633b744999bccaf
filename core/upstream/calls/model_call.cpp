#include "core/upstream/calls/model_call.h"

#include "core/chat/tokens.h"
#include "core/text/text.h"
#include "core/upstream/calls/exchange.h"
#include "core/upstream/calls/provider_access.h"
#include "core/upstream/http/proxy.h"

#include <QPointer>

namespace fusion {
namespace {

constexpr int mostAdjustments = 5;
constexpr std::chrono::seconds longestPause(60);

Target targetFor(const ProviderSettings& provider, const ModelInfo& model) {
    return {.protocol = model.protocol,
            .id = model.id,
            .name = model.name,
            .family = model.family,
            .contextWindow = model.contextWindow,
            .maxOutput = model.maxOutput,
            .vision = model.vision.value_or(true),
            .url = shownUrl(endpointUrl(provider, endpointPath(model.protocol))),
            .cutsPrompts = provider.preset == "ollama" || provider.baseUrl.contains(":11434/"),
            .extraBody = provider.extraBody};
}

/// The provider's extra_body outranks the request, here as on the wire.
CallSize sizeOf(std::int64_t input, const Request& request, const json::object& extraBody) {
    CallSize size{input, request.maxTokens};
    for (const json::object* fields : {&request.extras.fields, &extraBody}) {
        for (const auto& [name, value] : *fields) {
            if ((name == "service_tier" || name == "speed") && value.is_string())
                size.serviceTier = value.get_string();
            else if (fields == &extraBody && name.starts_with("max_") && name.ends_with("_tokens"))
                size.maxOutput = value.is_int64() ? std::optional(value.get_int64()) : std::nullopt;
        }
    }
    return size;
}

std::string viaHeader(const Request& request, const std::string& instanceId) {
    const auto earlier = request.headers.find("x-fusion-via");
    return earlier == request.headers.end() ? instanceId : earlier->second + ", " + instanceId;
}

} // namespace

ModelCall::ModelCall(Upstream& upstream, ProviderSettings provider, ModelInfo model,
                     std::shared_ptr<const Request> request, CallOptions options)
    : upstream_(upstream), provider_(std::move(provider)), model_(std::move(model)), request_(std::move(request)),
      options_(std::move(options)), target_(targetFor(provider_, model_)),
      admission_(upstream, provider_, model_, options_.purpose),
      keys_(upstream, provider_, model_.protocol, model_.name, options_.conversation) {
    connect(&admission_, &Admission::queued, this, &ModelCall::queued);
    connect(&admission_, &Admission::admitted, this, &ModelCall::send);
    connect(&admission_, &Admission::refused, this, [this](const Error& error) { finish(std::unexpected(error)); });
}

ModelCall::~ModelCall() = default;

void ModelCall::start() {
    const auto begin = [this] {
        if (!over_)
            attempt();
    };
    QMetaObject::invokeMethod(this, begin, Qt::QueuedConnection);
}

void ModelCall::cancel() {
    over_ = true;
    pause_.reset();
    const std::optional<Attempt> attempt =
        exchange_ ? std::optional(std::exchange(exchange_, nullptr)->cancel()) : std::nullopt;
    admission_.leave();
    if (attempt)
        emit attemptEnded(*attempt);
}

template <typename Signal, typename... Values>
bool ModelCall::survives(Signal signal, const Values&... values) {
    const QPointer<ModelCall> alive(this);
    emit(this->*signal)(values...);
    return alive && !over_;
}

void ModelCall::attempt() {
    Result<EncodedRequest> encoded = encode();
    if (!encoded)
        return finish(std::unexpected(encoded.error()));
    encoded_ = std::move(*encoded);
    if (!options_.inputTokens)
        options_.inputTokens = estimateTokens(*request_);
    // No model is paid for more than it can read.
    const std::int64_t files = std::min(attachmentTokens(*request_), model_.contextWindow.value_or(INT64_MAX));
    admission_.request(sizeOf(*options_.inputTokens + files, *request_, provider_.extraBody));
}

Result<EncodedRequest> ModelCall::encode() {
    if (adjustments_ == 0)
        dialect_ = upstream_.dialect(provider_, model_);
    return encodeRequest(*request_, target_, dialect_);
}

void ModelCall::send() {
    // The calls that it waited for may have found out what the model refuses.
    if (adjustments_ == 0 && dialect_ != upstream_.dialect(provider_, model_))
        encoded_ = encode().value_or(std::move(encoded_));
    encoded_.headers["x-fusion-via"] = viaHeader(*request_, upstream_.instanceId());
    HttpRequest http = providerRequest(provider_, model_.protocol, endpointPath(model_.protocol),
                                       std::move(encoded_.headers), keys_.current());
    http.body = std::move(encoded_.body);
    http.freshConnection = freshConnection_;

    firstStart_ = firstStart_.value_or(upstream_.clock().steadyNow());
    exchange_ = std::make_unique<Exchange>(upstream_,
                                           Exchange::Call{provider_, model_, request_, target_, options_, admission_,
                                                          keys_.position(),
                                                          [this](const Error& error) { return prepareResend(error); }},
                                           std::move(http));
    connect(exchange_.get(), &Exchange::delta, this, &ModelCall::delta);
    connect(exchange_.get(), &Exchange::keptAlive, this, &ModelCall::keptAlive);
    connect(exchange_.get(), &Exchange::ended, this, [this](const Attempt& ended, Result<Reply>& result, bool resent) {
        conclude(ended, std::move(result), resent);
    });
    emit attemptStarted();
}

bool ModelCall::prepareResend(const Error& error) {
    if (exchange_->metStaleConnection() && !std::exchange(freshConnection_, true))
        return true;
    // Another key gives the whole answer, where a low balance buys only a shorter one.
    if (error.kind == ErrorKind::NoCredit)
        return keys_.moveOn(error) || adjust(error);
    if (adjust(error))
        return true;
    const bool moved = keys_.moveOn(error);
    retries_ += moved && !isFaultOfKey(error) ? 1 : 0;
    return moved;
}

void ModelCall::conclude(const Attempt& ended, Result<Reply> result, bool resent) {
    exchange_.reset();
    if (!survives(&ModelCall::attemptEnded, ended))
        return;
    if (resent)
        return attempt();
    if (result) {
        keys_.recordSuccess();
        std::ranges::move(warningsOf(dialect_, *request_, target_), std::back_inserter(result->warnings));
    }
    if (result || ended.firstToken)
        return finish(result);

    result = std::unexpected(keys_.startOver(result.error()));
    const std::optional<Milliseconds> pause = pauseBeforeRetry(result.error());
    if (!pause)
        return finish(result);
    ++retries_;
    admission_.leave();
    pause_ = upstream_.clock().after(*pause, [this] { attempt(); });
    emit retrying();
}

bool ModelCall::adjust(const Error& error) {
    if (adjustments_ == mostAdjustments)
        return false;
    std::optional<Dialect> next = learnFromRefusal(error, *request_, target_, dialect_);
    if (!next)
        return false;
    if (adjustments_++ == 0)
        untaught_ = dialect_;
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
    // A request that is refused in every form shows nothing of what the model needs.
    if (!result && result.error().kind == ErrorKind::InvalidRequest && adjustments_ > 0) {
        if (Dialect& shared = upstream_.dialect(provider_, model_); shared == dialect_.lasting())
            shared = untaught_;
    }
    over_ = true;
    admission_.leave();
    emit finished(result);
}

} // namespace fusion
