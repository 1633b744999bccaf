#include "core/agents/execution/image_call.h"

#include "core/budget/prices.h"
#include "core/chat/tokens.h"
#include "core/protocol/extras.h"
#include "core/protocol/provider_codec.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/calls/provider_access.h"
#include "core/upstream/http/proxy.h"
#include "core/upstream/models/model_registry.h"
#include "core/upstream/upstream.h"

namespace fusion {
namespace {

constexpr std::chrono::minutes imageTime{5};
/// About what a large picture of high quality takes, at providers that count tokens.
constexpr std::int64_t tokensPerPicture = 6240;

std::unexpected<Error> noImage(std::string message) {
    return std::unexpected(Error{.kind = ErrorKind::MalformedReply, .message = std::move(message)});
}

} // namespace

ImageCall::ImageCall(const AgentServices& services, Options options,
                     std::function<void(Result<QByteArray>, ModelUse)> done)
    : services_(services), options_(std::move(options)),
      model_(services.registry.describe(options_.provider,
                                        options_.binding.model.substr(options_.provider.name.size() + 1))),
      use_{.stage = AgentStage::PersistOutputs,
           .requestedModel = model_.name,
           .route = route::direct,
           .models = {{role::single, model_.name}}},
      done_(std::move(done)), reserved_(model_),
      admission_(services.upstream, options_.provider, reserved_, {options_.runId, role::single, true}),
      keys_(services.upstream, options_.provider, Protocol::Chat, model_.name) {
    // Price lists give a price of zero a token for models that are billed by the picture.
    if (isFree(model_) && !model_.local)
        reserved_.price.reset();
    QObject::connect(&admission_, &Admission::admitted, &admission_, [this] { send(); });
    QObject::connect(
        &admission_, &Admission::refused, &admission_, [this](const Error& error) { finish(std::unexpected(error)); },
        Qt::QueuedConnection);
    ask();
}

void ImageCall::ask() {
    admission_.request({assumedUsage().input, tokensPerPicture});
}

void ImageCall::send() {
    open_ = true;
    // No response_format: newer models refuse it, and both forms of reply will do.
    json::object body{{"model", model_.id}, {"prompt", options_.prompt}, {"n", 1}};
    if (!options_.binding.size.empty())
        body["size"] = options_.binding.size;
    applyMergePatch(body, options_.provider.extraBody);
    HttpRequest request = providerRequest(options_.provider, Protocol::Chat, "/images/generations",
                                          {{"content-type", "application/json"}}, keys_.current());
    request.body = writeJson(body);
    download_ = std::make_unique<Download>(services_.upstream.transport(), std::move(request), imageTime,
                                           [this](const Result<HttpReply>& reply) { read(reply); });
}

ImageCall::~ImageCall() {
    settle(Outcome::Cancelled, nullptr);
}

void ImageCall::read(const Result<HttpReply>& reply) {
    if (!reply)
        return finish(std::unexpected(reply.error()));
    if (reply->status / 100 != 2) {
        const Target target{.id = model_.id,
                            .name = model_.name,
                            .url = shownUrl(endpointUrl(options_.provider, "/images/generations"))};
        const Error error =
            classifyFailure({reply->status, reply->headers, reply->body, services_.clock.now()}, {}, target);
        if (!keys_.moveOn(error))
            return finish(std::unexpected(keys_.startOver(error)));
        settle(Outcome::Failed, nullptr);
        return ask();
    }
    keys_.recordSuccess();
    const json::value document = parseJson(reply->body).value_or(nullptr);
    settle(Outcome::Succeeded, member(document, "usage"));
    const json::value image = arrayAt(document, "data").empty() ? json::value() : arrayAt(document, "data").front();
    const std::string_view url = stringAt(image, "url");
    const std::string_view encoded = url.starts_with("data:") ? url : stringAt(image, "b64_json");
    if (!encoded.empty())
        finish(QByteArray::fromBase64(QByteArray(encoded.substr(encoded.find(',') + 1))));
    else if (!url.empty())
        fetch(url);
    else
        finish(noImage(Text::tr("The reply holds neither b64_json nor url.")));
}

/// The address is the provider's choice, so it gets no key, and a remote provider cannot point at this machine.
void ImageCall::fetch(std::string_view url) {
    if (isLoopbackUrl(QUrl(toQString(url))) && !isLoopbackUrl(QUrl(toQString(options_.provider.baseUrl))))
        return finish(noImage(Text::tr("The reply points at %1, which is on this machine.").arg(shownUrl(url))));
    download_ = std::make_unique<Download>(
        services_.upstream.transport(), HttpRequest{.url = std::string(url), .proxy = options_.provider.proxy},
        imageTime, [this, shown = shownUrl(url)](const Result<HttpReply>& reply) {
            finish(reply.and_then([&](const HttpReply& got) -> Result<QByteArray> {
                if (got.status / 100 != 2)
                    return noImage(Text::tr("%1 answered with status %2.").arg(shown, got.status));
                return QByteArray::fromStdString(got.body);
            }));
        });
}

Usage ImageCall::assumedUsage() const {
    return {.input = estimateTokens(options_.prompt), .output = tokensPerPicture, .estimated = true};
}

void ImageCall::settle(Outcome outcome, const json::value& usage) {
    if (!std::exchange(open_, false))
        return;
    Attempt attempt{.model = model_.name,
                    .outcome = outcome,
                    .usage = {.input = integerAt(usage, "input_tokens").value_or(0),
                              .output = integerAt(usage, "output_tokens").value_or(0),
                              .reportedCost = numberAt(usage, "cost")}};
    std::optional<Price> price = reserved_.price;
    // A picture that is not billed by the token has a price that nobody here knows. One that was cut off is made
    // anyway.
    if (attempt.usage.total() == 0 && !attempt.usage.reportedCost && !model_.local && download_->mayBeBilled()) {
        attempt.usage = assumedUsage();
        price.reset();
    }
    admission_.settle(attempt, price);
    admission_.leave();
    use_.tokens = attempt.usage.total();
    use_.dollars = attempt.cost.dollars;
    use_.unpricedCalls = attempt.cost.unpricedCalls;
}

void ImageCall::finish(Result<QByteArray> bytes) {
    settle(Outcome::Failed, nullptr);
    if (bytes && imageMediaType(*bytes).empty())
        bytes = noImage(Text::tr("What it sent is not a PNG, JPEG, GIF or WebP image."));
    if (!bytes && bytes.error().kind == ErrorKind::LimitReached) {
        use_.error = bytes.error().message;
    } else if (!bytes) {
        bytes.error().message = use_.error =
            Text::tr("%1 made no image. %2")
                .arg(model_.name, services_.upstream.redactorFor(options_.provider).mask(bytes.error().message));
    }
    std::exchange(done_, {})(std::move(bytes), use_);
}

} // namespace fusion
