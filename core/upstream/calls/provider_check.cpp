#include "core/upstream/calls/provider_check.h"

#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/http/proxy.h"
#include "core/upstream/models/list_fetch.h"
#include "core/upstream/models/prober.h"

namespace fusion {
namespace {

/// Relays list models that they cannot serve, so one such failure does not condemn the provider.
constexpr std::size_t mostModelsChecked = 3;

bool concernsOneModel(const Error& error) {
    constexpr std::array ofProvider{ErrorKind::Authentication, ErrorKind::NoCredit, ErrorKind::Network,
                                    ErrorKind::Timeout, ErrorKind::LimitReached};
    return !std::ranges::contains(ofProvider, error.kind);
}

/// A child of Upstream, which deletes itself when it has reported.
class ProviderCheck : public QObject {
public:
    ProviderCheck(Upstream& upstream, ProviderSettings provider, SettingsVersion settings)
        : QObject(&upstream), upstream_(upstream), provider_(std::move(provider)), settings_(std::move(settings)) {
        report_.url = shownUrl(endpointUrl(provider_, endpointPath(provider_.protocol)));
    }

    QFuture<ProviderReport> start() {
        promise_.start();
        if (provider_.models.empty())
            fetch_.emplace(upstream_, provider_, [this](const auto& list) { choose(list); });
        else
            choose(givenModels(provider_));
        return promise_.future();
    }

private:
    void choose(const Result<std::vector<ListedModel>>& list) {
        if (!list)
            return finish(list.error());
        for (const ListedModel& listed : *list)
            report_.models.push_back(describeModel(provider_, listed.id, *settings_, listed.facts));
        std::ranges::copy_if(report_.models, std::back_inserter(choices_),
                             [](const ModelInfo& model) { return model.chat && model.enabled; });
        if (choices_.empty())
            return finish(Error{.kind = ErrorKind::NotFound,
                                .message = Text::tr("%1 has no chat model that is enabled.").arg(provider_.name)});
        std::ranges::stable_partition(choices_, [this](const ModelInfo& model) {
            return std::ranges::find_first_of(model.tokens, settings_->assigner.cheapKeywords) != model.tokens.end();
        });
        ask(0);
    }

    void ask(std::size_t choice) {
        report_.model = choices_[choice].id;
        ProviderSettings withOneKey = provider_;
        withOneKey.apiKey = provider_.key(key_);
        withOneKey.spareKeys.clear();
        call_ = oneWordCall(upstream_, withOneKey, choices_[choice], std::string(checkRole), settings_->health.timeout);
        connect(call_.get(), &ModelCall::attemptEnded, this,
                [this](const Attempt& attempt) { report_.time = attempt.duration; });
        connect(call_.get(), &ModelCall::finished, this, [this, next = choice + 1](const Result<Reply>& reply) {
            if (reply)
                concludeKey(std::nullopt);
            else if (concernsOneModel(reply.error()) && next < std::min(choices_.size(), mostModelsChecked))
                ask(next);
            else
                concludeKey(reply.error());
        });
        call_->start();
    }

    /// Each key is tried alone, or a dead one would go unnoticed until the others are needed.
    void concludeKey(std::optional<Error> error) {
        if (provider_.spareKeys.empty())
            return finish(std::move(error));
        if (error) {
            faults_.push_back(Text::tr("Key %1 of %2: %3").arg(key_ + 1, provider_.keyCount(), error->message));
            report_.error = error;
            report_.error->message = upstream_.redactorFor(provider_).mask(joined(faults_, " "));
        }
        if (++key_ < provider_.keyCount())
            ask(0);
        else
            finish(report_.error);
    }

    void finish(std::optional<Error> error) {
        report_.error = std::move(error);
        promise_.addResult(std::move(report_));
        promise_.finish();
        deleteLater();
    }

    Upstream& upstream_;
    ProviderSettings provider_;
    SettingsVersion settings_;
    QPromise<ProviderReport> promise_;
    ProviderReport report_;
    std::vector<ModelInfo> choices_;
    std::size_t key_ = 0;
    std::vector<std::string> faults_;
    std::optional<ListFetch> fetch_;
    std::unique_ptr<ModelCall> call_;
};

} // namespace

QFuture<ProviderReport> checkProvider(Upstream& upstream, ProviderSettings provider, SettingsVersion settings) {
    return (new ProviderCheck(upstream, std::move(provider), std::move(settings)))->start();
}

} // namespace fusion
