#include "core/gateway/demo_provider.h"

#include "core/chat/tokens.h"
#include "core/gateway/demo_script.h"
#include "core/protocol/client_codec.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QHttpHeaders>
#include <QTcpServer>

namespace fusion {
namespace {

using namespace std::chrono_literals;

/// One reply, written out at about the pace of a quick model.
class ScriptedReply : public QObject {
public:
    ScriptedReply(Clock& clock, const Request& request, DemoScript script, QHttpServerResponder responder,
                  QObject* parent)
        : QObject(parent), clock_(clock), script_(std::move(script)), inputTokens_(estimateTokens(request)),
          writer_(clientCodec(Protocol::Chat).replyWriter(request, {randomHex(24), clock.now()})),
          responder_(std::move(responder)) {
        responder_.writeBeginChunked("text/event-stream");
        responder_.writeChunk(QByteArray::fromStdString(writer_->begin()));
        next_ = clock_.after(script_.thinkingTime, [this] { goOn(); });
    }

private:
    void goOn() {
        constexpr std::size_t bytesPerPiece = 12;
        const std::string_view piece = firstBytes(std::string_view(script_.text).substr(sent_), bytesPerPiece);
        if (piece.empty()) {
            const Reply reply{.parts = {Part{TextPart{script_.text}}},
                              .usage = {.input = inputTokens_, .output = estimateTokens(script_.text)}};
            responder_.writeEndChunked(QByteArray::fromStdString(writer_->finish(reply)));
            deleteLater();
            return;
        }
        sent_ += piece.size();
        responder_.writeChunk(QByteArray::fromStdString(writer_->write({Delta::Kind::Text, std::string(piece)})));
        next_ = clock_.after(25ms, [this] { goOn(); });
    }

    Clock& clock_;
    DemoScript script_;
    std::int64_t inputTokens_;
    std::unique_ptr<ReplyWriter> writer_;
    QHttpServerResponder responder_;
    std::size_t sent_ = 0;
    Alarm next_;
};

std::vector<std::string> providerNames(const Settings& settings, std::string_view withoutUrl) {
    std::vector<std::string> names;
    for (const ProviderSettings& provider : settings.providers) {
        if (provider.baseUrl != withoutUrl)
            names.push_back(provider.name);
    }
    return names;
}

} // namespace

DemoProvider::DemoProvider(Clock& clock) : clock_(clock) {
    server_.route("/v1/models", this, [] {
        return QHttpServerResponse("application/json", QByteArray::fromStdString(resourceText("demo/models.json")));
    });
    server_.route(
        "/v1/chat/completions", this,
        [this](const QHttpServerRequest& request, QHttpServerResponder& responder) { answer(request, responder); });
}

DemoProvider::~DemoProvider() {
    // A responder must go before its server.
    qDeleteAll(QObjectList(children()));
}

Result<std::unique_ptr<DemoProvider>> DemoProvider::start(Clock& clock, const Settings& current) {
    std::unique_ptr<DemoProvider> demo(new DemoProvider(clock));
    auto* listener = new QTcpServer(&demo->server_);
    if (!listener->listen(QHostAddress::LocalHost) || !demo->server_.bind(listener)) {
        return std::unexpected(
            Error{ErrorKind::Network, 500, Text::tr("The demo cannot start: %1").arg(listener->errorString())});
    }
    demo->settings_ = {
        .name = "demo", .baseUrl = std::format("http://127.0.0.1:{}/v1", listener->serverPort()), .proxy = "direct"};
    while (current.provider(demo->settings_.name))
        demo->settings_.name += "-scripted";
    demo->realProviders_ = providerNames(current, demo->settings_.baseUrl);
    return demo;
}

bool DemoProvider::isEndedBy(const Settings& settings) const {
    return providerNames(settings, settings_.baseUrl) != realProviders_;
}

void DemoProvider::confine(Settings& settings) const {
    const std::string scripted = settings_.name + "/*";
    settings.assigner.include = {scripted};
    changePins(settings, [&](const std::string& pin) { return matchesPattern(scripted, pin) ? pin : autoSeat; });
}

void DemoProvider::follow(const RunEvent& event) {
    if (event.as<event::Ended>())
        liveRuns_.erase(event.runId);
    else
        liveRuns_[event.runId].apply(event);
}

void DemoProvider::answer(const QHttpServerRequest& request, QHttpServerResponder& responder) {
    const ClientCodec& codec = clientCodec(Protocol::Chat);
    if (const Result<Request> asked = codec.decodeRequest(QByteArrayView(request.body()))) {
        new ScriptedReply(clock_, *asked, demoScript(*asked, liveRuns_), std::move(responder), this);
    } else {
        responder.write(QByteArray::fromStdString(codec.encodeError(asked.error())), "application/json",
                        QHttpServerResponder::StatusCode::BadRequest);
    }
}

} // namespace fusion
