#include "core/upstream/models/model_catalogue.h"

#include "core/storage/private_files.h"
#include "core/storage/storage.h"
#include "core/text/text.h"
#include "core/time/background.h"
#include "core/time/calendar.h"
#include "core/upstream/http/proxy.h"
#include "core/upstream/http/transport.h"

#include <QFileInfo>

namespace fusion {
namespace {

constexpr int catalogueFormat = 1;
constexpr std::chrono::minutes catalogueTimeLimit(2);
/// Started at login, the gateway is often up before the network is.
constexpr std::chrono::minutes firstCatalogueCheck(1);
/// One alarm for the whole week would stand still while the machine sleeps.
constexpr std::chrono::hours catalogueCheckInterval(1);

} // namespace

ModelCatalogue::ModelCatalogue(Transport& transport, Storage& storage)
    : transport_(transport), file_(storage.folder() + "/model_catalogue.json"), loading_(QFileInfo::exists(file_)) {
    if (!loading_)
        return;
    // Not on the storage thread, for which the start waits.
    inBackground([file = file_] {
        return keptIn(parseJson(readFile(file).value_or("")).value_or(nullptr));
    }).then(this, [this](Kept kept) {
        loading_ = false;
        if (kept_.status.models == 0)
            kept_ = std::move(kept);
        emit changed();
    });
}

void ModelCatalogue::setAddress(std::string url) {
    url_ = std::move(url);
    if (!url_.empty())
        scheduleCheck(firstCatalogueCheck);
}

void ModelCatalogue::setSettings(SettingsVersion settings) {
    settings_ = std::move(settings);
}

void ModelCatalogue::scheduleCheck(Milliseconds delay) {
    check_ = transport_.clock().after(delay, [this] {
        scheduleCheck(catalogueCheckInterval);
        if (isDue())
            download();
    });
}

bool ModelCatalogue::isDue() const {
    // A gateway whose providers are all on this machine contacts nothing beyond it unasked.
    const auto needsPrices = [this](const ProviderSettings& provider) {
        return !provider.local &&
               (!isLoopbackUrl(QUrl(toQString(provider.baseUrl))) || isLoopbackUrl(QUrl(toQString(url_))));
    };
    // A date that is still to come was written under a wrong clock.
    const auto isFresh = [now = transport_.clock().now()](WallTime date) {
        return std::chrono::abs(now - date) < std::chrono::weeks(1);
    };
    return settings_->catalogue.refresh == CatalogueRefresh::Weekly && !loading_ &&
           std::ranges::any_of(settings_->providers, needsPrices) && !isFresh(kept_.status.downloaded) &&
           !isFresh(ModelTable::builtIn().date());
}

/// Someone who names a proxy for a provider has a network that needs one.
std::string ModelCatalogue::proxy() const {
    std::string chosen;
    for (const ProviderSettings& provider : settings_->providers) {
        if (provider.local)
            continue;
        if (provider.proxy.contains("://"))
            return provider.proxy;
        if (chosen != "system")
            chosen = provider.proxy;
    }
    return chosen.empty() ? "system" : chosen;
}

ModelCatalogue::Kept ModelCatalogue::keptIn(const json::value& document) {
    if (integerAt(document, "format") != catalogueFormat)
        return {};
    ModelTable table =
        ModelTable::fromCatalogue(member(document, "providers"), fromIsoTime(stringAt(document, "downloaded")));
    if (table.pricedCount() == 0)
        return {};
    Kept kept{{table.size(), table.date()}, table.pricedCount(), std::move(table)};
    if (kept.table.date() >= ModelTable::builtIn().date())
        kept.table.fillFrom(ModelTable::builtIn());
    return kept;
}

QFuture<Result<CatalogueStatus>> ModelCatalogue::download() {
    const auto read = [this, shown = shownUrl(url_)](Result<HttpReply> reply) {
        if (!reply)
            return finishDownload(std::unexpected(reply.error()));
        inBackground(&ModelCatalogue::keep, file_, shown, std::move(*reply), transport_.clock().now(), kept_.priced)
            .then(this, [this](Result<Kept> kept) { finishDownload(std::move(kept)); });
    };
    if (!downloading())
        download_ = std::make_unique<Download>(
            transport_, HttpRequest{.url = url_, .proxy = proxy(), .followsRedirects = true}, catalogueTimeLimit, read);
    // A promise for each asker, since a future takes only one continuation.
    promises_.emplace_back().start();
    return promises_.back().future();
}

Result<ModelCatalogue::Kept> ModelCatalogue::keep(const QString& file, const std::string& url, const HttpReply& reply,
                                                  WallTime now, int pricedBefore) {
    json::value document = json::object{{"format", catalogueFormat}, {"downloaded", isoTime(now)}};
    document.get_object()["providers"] = parseJson(reply.body).value_or(nullptr);
    Kept kept = keptIn(document);
    // One that has lost most of its prices is broken, however well formed.
    if (reply.status != 200 || kept.priced <= pricedBefore / 2)
        return std::unexpected(Error{
            .kind = ErrorKind::MalformedReply,
            .message = Text::tr("%1 sent no catalogue of models (HTTP %2). Try again later.").arg(url, reply.status)});
    return writePrivateFile(file, writeJson(document)).transform([&] { return std::move(kept); });
}

void ModelCatalogue::finishDownload(Result<Kept> kept) {
    const Result<CatalogueStatus> outcome = kept.transform([](const Kept& fresh) { return fresh.status; });
    if (kept) {
        failures_ = 0;
        kept_ = std::move(*kept);
        emit changed();
    } else {
        scheduleCheck(
            std::min<Milliseconds>(catalogueCheckInterval * (1 << std::min(failures_++, 5)), std::chrono::days(1)));
    }
    for (auto& promise : std::exchange(promises_, {})) {
        promise.addResult(outcome);
        promise.finish();
    }
}

ModelFacts ModelCatalogue::facts(const ProviderSettings& provider, std::string_view id) const {
    if (kept_.table.date() >= ModelTable::builtIn().date())
        return kept_.table.facts(provider, id);
    ModelFacts facts = ModelTable::builtIn().facts(provider, id);
    facts.fillFrom(kept_.table.facts(provider, id));
    return facts;
}

} // namespace fusion
