#pragma once

#include "core/upstream/http/download.h"
#include "core/upstream/models/model_facts.h"

#include <QFuture>
#include <QPromise>

namespace fusion {

class Storage;

constexpr std::string_view modelsDevUrl = "https://models.dev/api.json";

struct CatalogueStatus {
    int models = 0; ///< Zero if it has never been downloaded.
    WallTime downloaded;
};

/// The models.dev catalogue of prices and limits. It is downloaded only on request, and kept in the data
/// folder. ModelRegistry owns it.
class ModelCatalogue : public QObject {
    Q_OBJECT

public:
    ModelCatalogue(Transport& transport, Storage& storage);

    /// Replaces the kept catalogue, unless it fails.
    QFuture<Result<CatalogueStatus>> download(std::string url);
    CatalogueStatus status() const { return index_.status; }

    /// The provider's own entry if the catalogue knows the provider, else the likeliest for that name.
    ModelFacts facts(const ProviderSettings& provider, std::string_view id) const;

signals:
    void changed();

private:
    struct Offer {
        std::string provider;
        std::string api;
        std::string id;
        ModelFacts facts;
    };
    struct Index {
        CatalogueStatus status;
        std::multimap<std::string, Offer> offers; ///< By plainModelName().
    };

    static Index indexOf(const json::value& document);
    static Result<Index> keep(const QString& file, const std::string& url, const HttpReply& reply, WallTime now);
    void finishDownload(Result<Index> index);

    Transport& transport_;
    QString file_;
    Index index_;
    std::unique_ptr<Download> download_;
    std::optional<QPromise<Result<CatalogueStatus>>> promise_;
};

} // namespace fusion
