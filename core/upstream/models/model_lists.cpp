#include "core/upstream/models/model_lists.h"

#include "core/storage/storage.h"
#include "core/upstream/http/proxy.h"

#include <ranges>

namespace fusion {
namespace {

constexpr int listFormat = 1;
/// After these, in 5, 10, 20 and 40 s, a list waits for the regular refresh.
constexpr int quickListRetries = 4;

std::string listDocument(const std::string& url, const std::vector<ListedModel>& models) {
    json::object entries;
    for (const ListedModel& model : models)
        entries[model.id] = catalogueEntry(model.facts);
    return writeJson(json::object{{"format", listFormat}, {"url", url}, {"models", std::move(entries)}});
}

/// A list that was kept for another address is another provider's.
std::vector<ListedModel> modelsInDocument(const std::string& url, const std::string& text) {
    const json::value document = parseJson(text).value_or(nullptr);
    const json::object* entries = member(document, "models").if_object();
    std::vector<ListedModel> models;
    if (entries && integerAt(document, "format") == listFormat && stringAt(document, "url") == url) {
        for (const auto& [id, entry] : *entries)
            models.push_back({std::string(id), catalogueFacts(entry)});
    }
    return models;
}

auto wayToReach(const ProviderSettings& provider) {
    return std::tie(provider.baseUrl, provider.protocol, provider.apiKey, provider.spareKeys, provider.headers,
                    provider.proxy, provider.preset, provider.models);
}

} // namespace

ModelLists::ModelLists(Upstream& upstream, Storage& storage) : upstream_(upstream), storage_(storage) {}

std::vector<std::string> ModelLists::setProviders(const std::vector<ProviderSettings>& providers) {
    std::vector<std::string> outdated;
    for (const auto& [name, entry] : entries_) {
        const auto now = std::ranges::find(providers, name, &ProviderSettings::name);
        if (now == providers.end() || wayToReach(*now) != wayToReach(entry.provider))
            outdated.push_back(name);
    }
    for (const std::string& name : outdated)
        entries_.erase(name);
    for (const ProviderSettings& provider : providers) {
        if (!entries_.contains(provider.name))
            add(provider);
    }
    return outdated;
}

void ModelLists::add(const ProviderSettings& provider) {
    Entry& entry = entries_[provider.name];
    entry.provider = provider;
    entry.models = givenModels(provider);
    if (entry.models.empty()) {
        readKept(entry);
        fetch(entry);
    }
}

void ModelLists::refresh() {
    for (auto& [name, entry] : entries_) {
        if (entry.provider.models.empty())
            fetch(entry);
    }
}

void ModelLists::readKept(Entry& entry) {
    entry.readingDisk = true;
    storage_
        .query([name = entry.provider.name, url = shownUrl(entry.provider.baseUrl)](Database& database) {
            const auto document = database.text("SELECT document FROM model_lists WHERE provider = ?", name);
            return modelsInDocument(url, document.value_or(""));
        })
        .then(&entry, [this, &entry](std::vector<ListedModel> kept) {
            entry.readingDisk = false;
            if (!entry.models.empty())
                return;
            entry.models = std::move(kept);
            emit changed();
        });
}

void ModelLists::fetch(Entry& entry) {
    if (entry.fetch)
        return;
    entry.retry.reset();
    entry.fetch =
        std::make_unique<ListFetch>(upstream_, entry.provider, [this, &entry](Result<std::vector<ListedModel>> models) {
            entry.fetch.reset();
            if (models)
                accept(entry, std::move(*models));
            else
                noteFailure(entry, models.error());
        });
}

void ModelLists::accept(Entry& entry, std::vector<ListedModel> models) {
    entry.failures = 0;
    if (!entry.error && models == entry.models)
        return;
    entry.error.reset();
    entry.models = models;
    storage_.post([name = entry.provider.name, url = shownUrl(entry.provider.baseUrl), now = upstream_.clock().now(),
                   models = std::move(models)](Database& database) {
        database.execute("INSERT OR REPLACE INTO model_lists (provider, fetched_at, document) VALUES (?, ?, ?)", name,
                         now, listDocument(url, models));
    });
    emit changed();
}

void ModelLists::noteFailure(Entry& entry, const Error& error) {
    // Started at login, the gateway is often up before the network or a local server is.
    if (error.retryable && entry.failures < quickListRetries)
        entry.retry =
            upstream_.clock().after(std::chrono::seconds(5 << entry.failures++), [this, &entry] { fetch(entry); });
    entry.error = error;
    emit changed();
}

std::span<const ListedModel> ModelLists::of(const std::string& provider) const {
    const auto found = entries_.find(provider);
    return found == entries_.end() ? std::span<const ListedModel>() : found->second.models;
}

bool ModelLists::loading() const {
    return std::ranges::any_of(entries_ | std::views::values, [](const Entry& entry) {
        return entry.models.empty() && (!entry.error || entry.readingDisk);
    });
}

std::map<std::string, Error> ModelLists::errors() const {
    std::map<std::string, Error> found;
    for (const auto& [name, entry] : entries_) {
        if (entry.error)
            found.emplace(name, *entry.error);
    }
    return found;
}

} // namespace fusion
