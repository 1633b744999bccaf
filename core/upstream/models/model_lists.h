#pragma once

#include "core/upstream/models/list_fetch.h"

#include <span>

namespace fusion {

class Storage;

/// Each provider's last good list of models: from its settings, from the provider, or from the disk
/// until the provider answers. ModelRegistry owns it.
class ModelLists : public QObject {
    Q_OBJECT

public:
    ModelLists(Upstream& upstream, Storage& storage);

    /// Gives the names of the providers that are gone, or that are now reached in another way.
    /// It emits nothing itself.
    std::vector<std::string> setProviders(const std::vector<ProviderSettings>& providers);
    void refresh();

    /// Empty if the provider has none.
    std::span<const ListedModel> of(const std::string& provider) const;
    bool loading() const;
    std::map<std::string, Error> errors() const;

signals:
    void changed();

private:
    /// A QObject, so that replacing it drops the answers that it was waiting for.
    struct Entry : QObject {
        ProviderSettings provider;
        std::vector<ListedModel> models;
        std::optional<Error> error;
        bool readingDisk = false;
        std::unique_ptr<ListFetch> fetch;
        int failures = 0;
        Alarm retry;
    };

    void add(const ProviderSettings& provider);
    void readKept(Entry& entry);
    void fetch(Entry& entry);
    void accept(Entry& entry, std::vector<ListedModel> models);
    void noteFailure(Entry& entry, const Error& error);

    Upstream& upstream_;
    Storage& storage_;
    std::map<std::string, Entry> entries_;
};

} // namespace fusion
