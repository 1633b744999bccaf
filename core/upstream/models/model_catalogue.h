#pragma once

#include "core/upstream/http/download.h"
#include "core/upstream/models/model_table.h"

#include <QFuture>
#include <QPromise>

namespace fusion {

class Storage;

constexpr std::string_view modelsDevUrl = "https://models.dev/api.json";

struct CatalogueStatus {
    int models = 0; ///< Zero if it has never been downloaded.
    WallTime downloaded;
};

/// The models.dev catalogue of prices and limits. It is downloaded weekly or on request, and kept in the data
/// folder. ModelRegistry owns it.
class ModelCatalogue : public QObject {
    Q_OBJECT

public:
    ModelCatalogue(Transport& transport, Storage& storage);

    /// It has no address of its own, so that no test can reach the real one by oversight.
    void setAddress(std::string url);
    void setSettings(SettingsVersion settings);

    /// Replaces the kept catalogue, unless it fails.
    QFuture<Result<CatalogueStatus>> download();
    CatalogueStatus status() const { return kept_.status; }
    /// Whether the kept catalogue is still being read.
    bool loading() const { return loading_; }
    bool downloading() const { return !promises_.empty(); }

    /// From the newer of the download and the built-in table, and then from the other.
    ModelFacts facts(const ProviderSettings& provider, std::string_view id) const;

signals:
    void changed();

private:
    struct Kept {
        CatalogueStatus status;
        int priced = 0;
        ModelTable table;
    };

    static Kept keptIn(const json::value& document);
    static Result<Kept> keep(const QString& file, const std::string& url, const HttpReply& reply, WallTime now,
                             int pricedBefore);
    void finishDownload(Result<Kept> kept);
    void scheduleCheck(Milliseconds delay);
    bool isDue() const;
    std::string proxy() const;

    Transport& transport_;
    QString file_;
    std::string url_;
    SettingsVersion settings_ = std::make_shared<Settings>();
    Kept kept_;
    bool loading_;
    std::unique_ptr<Download> download_;
    std::vector<QPromise<Result<CatalogueStatus>>> promises_;
    int failures_ = 0;
    Alarm check_;
};

} // namespace fusion
