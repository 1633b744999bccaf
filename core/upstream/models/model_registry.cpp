#include "core/upstream/models/model_registry.h"

#include "core/text/text.h"
#include "core/upstream/calls/provider_check.h"

#include <ranges>

namespace fusion {
namespace {

/// Speed changes with every call, and a snapshot of 1,000 models is too dear to make that often.
constexpr std::chrono::seconds speedUpdateDelay(7);

Milliseconds roundInterval(const Settings& settings) {
    return settings.health.interval > Milliseconds::zero() ? settings.health.interval : std::chrono::minutes(5);
}

const ModelInfo* modelNamed(const ModelList& models, const std::string& name) {
    const auto found = std::ranges::find(*models, name, &ModelInfo::name);
    return found == models->end() ? nullptr : &*found;
}

} // namespace

ModelRegistry::ModelRegistry(Upstream& upstream, Storage& storage, Clock& clock)
    : clock_(clock), catalogue_(upstream.transport(), storage), lists_(upstream, storage), prober_(upstream) {
    connect(&catalogue_, &ModelCatalogue::changed, this, &ModelRegistry::rebuild);
    connect(&lists_, &ModelLists::changed, this, &ModelRegistry::rebuild);
    connect(&upstream, &Upstream::attemptEnded, this, &ModelRegistry::record);
    connect(&upstream, &Upstream::attemptStarted, this,
            [this](quint64 number, const ModelInfo&, const CallPurpose& purpose) {
                if (purpose.role == checkRole)
                    checks_.insert(number);
                else if (purpose.role == probeRole)
                    probes_.insert(number);
            });
}

ModelRegistry::~ModelRegistry() {
    // Probes announce their cancellation, which must not reach members that are gone by then.
    for (const ProviderSettings& provider : settings_->providers)
        prober_.cancelProvider(provider.name);
}

void ModelRegistry::setSettings(SettingsVersion settings) {
    const bool newInterval = !round_ || roundInterval(*settings) != roundInterval(*settings_);
    settings_ = std::move(settings);
    catalogue_.setSettings(settings_);
    for (const std::string& provider : lists_.setProviders(settings_->providers)) {
        prober_.cancelProvider(provider);
        health_.forgetProvider(provider);
    }
    if (newInterval)
        scheduleRound();
    rebuild();
}

ModelList ModelRegistry::models() const {
    return models_;
}

bool ModelRegistry::loading() const {
    return lists_.loading() || catalogue_.loading();
}

std::map<std::string, Error> ModelRegistry::listErrors() const {
    return lists_.errors();
}

void ModelRegistry::refresh() {
    lists_.refresh();
}

ModelInfo ModelRegistry::describe(const ProviderSettings& provider, std::string_view id) const {
    const std::span<const ListedModel> list = lists_.of(provider.name);
    const auto listed = std::ranges::find(list, id, &ListedModel::id);
    ModelInfo model = describe(provider, id, listed == list.end() ? ModelFacts{} : listed->facts);
    health_.applyTo(model, *settings_, hasWorkingProvider_);
    return model;
}

ModelInfo ModelRegistry::describe(const ProviderSettings& provider, std::string_view id, ModelFacts facts) const {
    facts.fillFrom(catalogue_.facts(provider, id));
    return describeModel(provider, id, *settings_, facts);
}

/// The ids that the user has pinned or described stand in for a list that a provider does not give.
std::vector<ListedModel> ModelRegistry::typedModels(const ProviderSettings& provider) const {
    std::set<std::string> names;
    for (const auto& [name, own] : settings_->models)
        names.insert(name);
    for (const auto& [name, own] : settings_->roles)
        names.insert(own.models.begin(), own.models.end());
    std::vector<ListedModel> typed;
    for (const std::string& name : names) {
        if (name.starts_with(provider.name + '/'))
            typed.push_back({name.substr(provider.name.size() + 1)});
    }
    return typed;
}

void ModelRegistry::rebuild() {
    described_.clear();
    for (const ProviderSettings& provider : settings_->providers) {
        const std::span<const ListedModel> list = lists_.of(provider.name);
        const bool unlisted = list.empty() && lists_.errors().contains(provider.name);
        const std::vector<ListedModel> typed = unlisted ? typedModels(provider) : std::vector<ListedModel>();
        for (const ListedModel& model : unlisted ? std::span(typed) : list)
            described_.push_back(describe(provider, model.id, model.facts));
    }
    publish();
    QMetaObject::invokeMethod(this, &ModelRegistry::probeCandidates, Qt::QueuedConnection);
}

void ModelRegistry::publish() {
    speedUpdate_.reset();
    auto models = std::make_shared<std::vector<ModelInfo>>(described_);
    hasWorkingProvider_ = std::ranges::any_of(described_, [this](const ModelInfo& model) {
        return model.chat && model.enabled && !health_.marks().against({model.provider, {}}) &&
               !health_.marks().against({model.provider, model.name});
    });
    for (ModelInfo& model : *models)
        health_.applyTo(model, *settings_, hasWorkingProvider_);
    models_ = std::move(models);
    scheduleRecheck();
    emit changed();
}

void ModelRegistry::record(quint64 number, const ModelInfo& model, const Attempt& attempt, bool resent) {
    const bool isProbe = probes_.erase(number) > 0;
    if (checks_.erase(number) > 0 || resent)
        return;
    if (health_.record(model, attempt, isProbe, clock_.steadyNow()))
        publish();
    else if (attempt.outcome == Outcome::Succeeded && !speedUpdate_)
        speedUpdate_ = clock_.after(speedUpdateDelay, [this] { publish(); });
}

void ModelRegistry::scheduleRecheck() {
    recheck_.reset();
    const std::optional<SteadyTime> next = health_.marks().nextCheck();
    if (!next)
        return;
    recheck_ = clock_.after(std::max(*next - clock_.steadyNow(), Milliseconds::zero()), [this] {
        for (const FailureMarks::Subject& subject : health_.marks().takeDue(clock_.steadyNow()))
            recheck(subject);
        publish();
    });
}

/// Only a new failure keeps a mark. Without a probe, or with one that the budget refuses, a real call may try.
void ModelRegistry::recheck(const FailureMarks::Subject& subject) {
    std::vector<QFuture<Result<void>>> probes;
    for (const ModelInfo& model : witnessesFor(subject))
        probes.push_back(startProbe(model));
    if (probes.empty())
        return health_.marks().lapse(subject);
    QtFuture::whenAll(probes.begin(), probes.end()).then(this, [this, subject](const QList<QFuture<Result<void>>>&) {
        health_.marks().lapse(subject);
        publish();
    });
}

/// For a provider, the cheapest model that has failed and the cheapest that has not: those that failed may be
/// broken themselves, and relays list others that they cannot serve.
std::vector<ModelInfo> ModelRegistry::witnessesFor(const FailureMarks::Subject& subject) const {
    const auto cost = [](const ModelInfo& model) {
        return model.price ? model.price->output : std::numeric_limits<double>::max();
    };
    std::map<bool, ModelInfo> cheapest;
    for (const ModelInfo& model : described_) {
        const bool speaksFor = subject.model.empty() ? model.provider == subject.provider &&
                                                           !health_.marks().against({model.provider, model.name})
                                                     : model.name == subject.model;
        if (!speaksFor || !mayProbe(model))
            continue;
        ModelInfo& chosen = cheapest.try_emplace(health_.marks().isSuspect(model), model).first->second;
        if (cost(model) < cost(chosen))
            chosen = model;
    }
    const auto chosen = cheapest | std::views::values;
    return {chosen.begin(), chosen.end()};
}

void ModelRegistry::scheduleRound() {
    round_ = clock_.after(roundInterval(*settings_), [this] { runRound(); });
}

void ModelRegistry::runRound() {
    scheduleRound();
    lists_.refresh();
    health_.forgetOldRefusals(clock_.steadyNow());
    publish();
    for (const ModelInfo& model : *models_) {
        if (settings_->health.probe == ProbeMode::All && mayProbe(model))
            startProbe(model);
    }
}

void ModelRegistry::setProbeCandidates(std::function<std::vector<std::string>()> candidates) {
    candidates_ = std::move(candidates);
    QMetaObject::invokeMethod(this, &ModelRegistry::probeCandidates, Qt::QueuedConnection);
}

bool ModelRegistry::mayProbe(const ModelInfo& model) const {
    return candidates_ && settings_->health.probe != ProbeMode::Off && model.chat && model.enabled && !model.local;
}

/// Probes only models of which nothing is known, so each is probed once.
void ModelRegistry::probeCandidates() {
    if (!candidates_ || settings_->health.probe == ProbeMode::Off || loading())
        return;
    const std::vector<std::string> names = candidates_();
    for (const ModelInfo& model : *models_) {
        const bool wanted = settings_->health.probe == ProbeMode::All || std::ranges::contains(names, model.name);
        if (wanted && model.health == Health::Unknown && mayProbe(model))
            startProbe(model);
    }
}

QFuture<Result<void>> ModelRegistry::probe(const std::string& name) {
    if (const ModelInfo* model = modelNamed(models_, name))
        return startProbe(*model);
    return QtFuture::makeReadyValueFuture(
        Result<void>(std::unexpected(Error{.kind = ErrorKind::NotFound,
                                           .status = 404,
                                           .message = Text::tr("No provider lists the model %1.").arg(name)})));
}

QFuture<Result<void>> ModelRegistry::startProbe(const ModelInfo& model) {
    return prober_.probe(*settings_->provider(model.provider), model, settings_->health.timeout);
}

} // namespace fusion
