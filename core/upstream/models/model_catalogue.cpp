#include "core/upstream/models/model_catalogue.h"

#include "core/storage/private_files.h"
#include "core/storage/storage.h"
#include "core/text/text.h"
#include "core/time/calendar.h"
#include "core/upstream/http/proxy.h"
#include "core/upstream/http/transport.h"

#include <QtConcurrentRun>

namespace fusion {
namespace {

constexpr int catalogueFormat = 1;
constexpr std::chrono::minutes catalogueTimeLimit(2);

} // namespace

ModelCatalogue::ModelCatalogue(Transport& transport, Storage& storage)
    : transport_(transport), file_(storage.folder() + "/model_catalogue.json") {
    storage
        .query([file = file_](Database&) { return indexOf(parseJson(readFile(file).value_or("")).value_or(nullptr)); })
        .then(this, [this](Index kept) {
            if (kept.offers.empty() || !index_.offers.empty())
                return;
            index_ = std::move(kept);
            emit changed();
        });
}

ModelCatalogue::Index ModelCatalogue::indexOf(const json::value& document) {
    Index index;
    const json::object* providers = member(document, "providers").if_object();
    if (!providers || integerAt(document, "format") != catalogueFormat)
        return index;
    for (const auto& [name, provider] : *providers) {
        const json::object* models = member(provider, "models").if_object();
        if (!models)
            continue;
        for (const auto& [id, entry] : *models)
            index.offers.emplace(plainModelName(id), Offer{std::string(name), std::string(stringAt(provider, "api")),
                                                           std::string(id), catalogueFacts(entry)});
    }
    index.status = {static_cast<int>(index.offers.size()), fromIsoTime(stringAt(document, "downloaded"))};
    return index;
}

QFuture<Result<CatalogueStatus>> ModelCatalogue::download(std::string url) {
    if (promise_)
        return promise_->future();
    promise_.emplace().start();
    const auto read = [this, shown = shownUrl(url)](Result<HttpReply> reply) {
        if (!reply)
            return finishDownload(std::unexpected(reply.error()));
        QtConcurrent::run(&ModelCatalogue::keep, file_, shown, std::move(*reply), transport_.clock().now())
            .then(this, [this](Result<Index> index) { finishDownload(std::move(index)); });
    };
    download_ = std::make_unique<Download>(transport_, HttpRequest{.url = std::move(url), .followsRedirects = true},
                                           catalogueTimeLimit, read);
    return promise_->future();
}

Result<ModelCatalogue::Index> ModelCatalogue::keep(const QString& file, const std::string& url, const HttpReply& reply,
                                                   WallTime now) {
    json::value document = json::object{{"format", catalogueFormat}, {"downloaded", isoTime(now)}};
    document.get_object()["providers"] = parseJson(reply.body).value_or(nullptr);
    Index index = indexOf(document);
    if (reply.status != 200 || index.offers.empty())
        return std::unexpected(Error{
            .kind = ErrorKind::MalformedReply,
            .message = Text::tr("%1 sent no catalogue of models (HTTP %2). Try again later.").arg(url, reply.status)});
    return writePrivateFile(file, writeJson(document)).transform([&] { return std::move(index); });
}

void ModelCatalogue::finishDownload(Result<Index> index) {
    if (index) {
        index_ = std::move(*index);
        emit changed();
    }
    auto promise = std::exchange(promise_, std::nullopt);
    promise->addResult(index.transform([this](const Index&) { return status(); }));
    promise->finish();
}

ModelFacts ModelCatalogue::facts(const ProviderSettings& provider, std::string_view id) const {
    if (index_.offers.empty())
        return {};
    const auto [first, last] = index_.offers.equal_range(plainModelName(id));
    if (first == last)
        return {};
    const std::string maker = describeModel(provider, id, {}).maker;
    const auto isOwn = [&](const Offer& offer) {
        return offer.provider == provider.preset || (!offer.api.empty() && provider.baseUrl.starts_with(offer.api));
    };
    const auto isPriced = [](const Offer& offer) { return offer.facts.price && offer.facts.price->output > 0; };
    const Offer& best =
        std::ranges::max_element(first, last, {}, [&](const auto& entry) {
            const Offer& offer = entry.second;
            return std::tuple(isOwn(offer), offer.provider == maker, isOwn(offer) || isPriced(offer), offer.id == id);
        })->second;
    ModelFacts facts = best.facts;
    // Another provider's subscription plan does not make the model free here.
    if (!isOwn(best) && !isPriced(best))
        facts.price.reset();
    // A local server runs a model with the context that it was started with, not the most that it could.
    if (provider.local)
        facts.contextWindow = facts.maxOutput = std::nullopt;
    return facts;
}

} // namespace fusion
