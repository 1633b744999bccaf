#pragma once

#include "core/upstream/models/health_record.h"
#include "core/upstream/models/model_catalogue.h"
#include "core/upstream/models/model_lists.h"
#include "core/upstream/models/prober.h"

#include <set>

namespace fusion {

class Storage;

/// Every model of every provider, with its facts and its health. Lists load in the background, and
/// each attempt that Upstream announces counts towards health. The gateway owns it, on its thread.
class ModelRegistry : public QObject {
    Q_OBJECT

public:
    ModelRegistry(Upstream& upstream, Storage& storage, Clock& clock);
    ~ModelRegistry() override;

    /// Loads the lists of providers that are new or changed.
    void setSettings(SettingsVersion settings);

    /// Cheap enough to call for every request.
    ModelList models() const;
    /// One model with its facts and health, whether or not a list holds it. Needs setSettings() first.
    ModelInfo describe(const ProviderSettings& provider, std::string_view id) const;
    /// Whether some provider's list has neither arrived nor failed yet, and none was kept on disk, or the
    /// kept catalogue is still being read.
    bool loading() const;
    /// Why a list could not be loaded, by provider.
    std::map<std::string, Error> listErrors() const;
    /// Asks the providers for their lists now.
    void refresh();

    /// Names, as provider/id, the models that are worth a probe. Until it is set, none is probed unasked.
    void setProbeCandidates(std::function<std::vector<std::string>()> candidates);
    /// Probes a model now, also a local one. models() shows the outcome by the time the future ends.
    QFuture<Result<void>> probe(const std::string& name);

    ModelCatalogue& catalogue() { return catalogue_; }

signals:
    /// The models, their health or loading() changed.
    void changed();

private:
    ModelInfo describe(const ProviderSettings& provider, std::string_view id, ModelFacts facts) const;
    std::vector<ListedModel> typedModels(const ProviderSettings& provider) const;
    void rebuild();
    void publish();
    void record(quint64 number, const ModelInfo& model, const Attempt& attempt, bool resent);
    void scheduleRecheck();
    void recheck(const FailureMarks::Subject& subject);
    std::vector<ModelInfo> witnessesFor(const FailureMarks::Subject& subject) const;
    void scheduleRound();
    void runRound();
    bool mayProbe(const ModelInfo& model) const;
    void probeCandidates();
    QFuture<Result<void>> startProbe(const ModelInfo& model);

    Clock& clock_;
    SettingsVersion settings_ = std::make_shared<Settings>();
    ModelCatalogue catalogue_;
    ModelLists lists_;
    HealthRecord health_;
    Prober prober_;
    std::vector<ModelInfo> described_; ///< Without what calls have shown.
    ModelList models_ = std::make_shared<std::vector<ModelInfo>>();
    std::function<std::vector<std::string>()> candidates_;
    std::set<quint64> checks_; ///< Attempts with settings that may be a draft, which say nothing of health.
    std::set<quint64> probes_;
    bool hasWorkingProvider_ = false;
    Alarm recheck_;
    Alarm round_;
    Alarm speedUpdate_;
};

} // namespace fusion
