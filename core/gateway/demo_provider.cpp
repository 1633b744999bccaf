#include "core/gateway/demo_provider.h"

#include "core/chat/tokens.h"
#include "core/gateway/demo_script.h"
#include "core/protocol/client_codec.h"
#include "core/server/http_response.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

using namespace std::chrono_literals;

/// One reply, written out at about the pace of a quick model. Its HttpResponse owns it.
class ScriptedReply : public QObject {
public:
    ScriptedReply(Clock& clock, const Request& request, DemoScript script, HttpResponse& response)
        : QObject(&response), clock_(clock), script_(std::move(script)), inputTokens_(estimateTokens(request)),
          writer_(clientCodec(Protocol::Chat).replyWriter(request, {randomHex(24), clock.now()})), response_(response) {
        response_.beginStream("text/event-stream");
        response_.write(writer_->begin());
        next_ = clock_.after(script_.thinkingTime, [this] { goOn(); });
    }

private:
    void goOn() {
        constexpr std::size_t bytesPerPiece = 12;
        const std::string_view piece = firstBytes(std::string_view(script_.text).substr(sent_), bytesPerPiece);
        if (piece.empty()) {
            const Reply reply{.parts = {Part{TextPart{script_.text}}},
                              .usage = {.input = inputTokens_, .output = estimateTokens(script_.text)}};
            return response_.endStream(writer_->finish(reply));
        }
        sent_ += piece.size();
        response_.write(writer_->write({Delta::Kind::Text, std::string(piece)}));
        next_ = clock_.after(25ms, [this] { goOn(); });
    }

    Clock& clock_;
    DemoScript script_;
    std::int64_t inputTokens_;
    std::unique_ptr<ReplyWriter> writer_;
    HttpResponse& response_;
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

Result<std::unique_ptr<DemoProvider>> DemoProvider::start(Clock& clock, const Settings& current) {
    std::unique_ptr<DemoProvider> demo(new DemoProvider(clock));
    const Result<QString> url = demo->listen("127.0.0.1", 0);
    if (!url) {
        return std::unexpected(
            Error{ErrorKind::Network, 500, Text::tr("The demo cannot start: %1").arg(url.error().message)});
    }
    demo->settings_ = {.name = "demo", .baseUrl = url->toStdString() + "/v1", .proxy = "direct"};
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

void DemoProvider::serve(HttpResponse& reply) {
    if (reply.head().apiPath() == "/models")
        reply.send(200, resourceText("demo/models.json"));
    else if (reply.head().apiPath() != "/chat/completions")
        reply.send(404, "{}");
    else if (const Result<Request> asked = clientCodec(Protocol::Chat).decodeRequest(reply.body()))
        new ScriptedReply(clock(), *asked, demoScript(*asked, liveRuns_), reply);
    else
        reply.fail(asked.error());
}

} // namespace fusion
