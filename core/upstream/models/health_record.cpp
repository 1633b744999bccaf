#include "core/upstream/models/health_record.h"

#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

constexpr std::chrono::days longestHealthWait(1);
/// A local server may be restarted with a larger context, and a relay may route elsewhere.
constexpr std::chrono::hours refusalMemory(1);
/// A shorter reply, such as a probe's, says little of the rate.
constexpr std::int64_t fewestTokensForRate = 20;

template <typename Value>
void blend(std::optional<Value>& average, Value sample) {
    average = average ? (*average * 2 + sample) / 3 : sample;
}

bool isFaultOfRequest(const Error& error) {
    return error.kind == ErrorKind::InvalidRequest || error.kind == ErrorKind::ContextOverflow ||
           error.kind == ErrorKind::Refusal;
}

} // namespace

HealthRecord::Entry& HealthRecord::entryOf(const ModelInfo& model) {
    return models_.try_emplace(model.name, Entry{.provider = model.provider}).first->second;
}

bool HealthRecord::record(const ModelInfo& model, const Attempt& attempt) {
    if (attempt.outcome == Outcome::Cancelled)
        return false;
    Entry& entry = entryOf(model);
    const auto state = [&] {
        return std::tuple(entry.health, entry.detail, entry.contextWindow, entry.refusesTools,
                          providers_.contains(model.provider));
    };
    const auto before = state();
    if (!attempt.error) {
        recordSuccess(entry, attempt);
        providers_.erase(model.provider);
    } else if (!recordRefusal(entry, *attempt.error) && !isFaultOfRequest(*attempt.error)) {
        recordFailure(model, *attempt.error);
    }
    return state() != before;
}

void HealthRecord::recordSuccess(Entry& entry, const Attempt& attempt) {
    entry.health = Health::Healthy;
    entry.detail.clear();
    entry.chances = entry.roundsWaited = 0;
    if (entry.contextWindow < attempt.usage.input)
        entry.contextWindow.reset();
    if (!attempt.firstToken)
        return;
    blend(entry.firstToken, *attempt.firstToken);
    // Hidden reasoning precedes the first token, and a reply that came in one piece has no rate.
    const std::int64_t tokens = attempt.usage.output - attempt.usage.reasoning;
    const std::chrono::duration<double> writing = attempt.duration - *attempt.firstToken;
    if (tokens >= fewestTokensForRate && writing >= Milliseconds(100))
        blend(entry.tokensPerSecond, static_cast<double>(tokens) / writing.count());
}

bool HealthRecord::recordRefusal(Entry& entry, const Error& error) {
    static const QRegularExpression maximum(R"(> (\d+) maximum)");
    constexpr std::int64_t smallestWindow = 512;
    if (error.kind == ErrorKind::ContextOverflow) {
        if (const qint64 window = maximum.match(toQString(error.message)).captured(1).toLongLong();
            window >= smallestWindow)
            entry.contextWindow = window;
    } else if (saysToolsAreUnsupported(error.message)) {
        entry.refusesTools = true;
    } else {
        return false;
    }
    entry.roundsSinceRefusal = 0;
    return true;
}

void HealthRecord::recordFailure(const ModelInfo& model, const Error& error) {
    Entry& entry = entryOf(model);
    const bool ofProvider = error.kind == ErrorKind::Authentication || error.kind == ErrorKind::NoCredit;
    // A provider's fault is no mark against the model, which is well again as soon as another one answers.
    entry.health = ofProvider ? Health::Unknown : Health::Unhealthy;
    entry.detail = ofProvider ? std::string() : error.message;
    if (ofProvider)
        providers_.try_emplace(model.provider, model.name).first->second.detail = error.message;
}

void HealthRecord::applyTo(ModelInfo& model, const Settings& settings) const {
    if (const auto found = models_.find(model.name); found != models_.end()) {
        const Entry& entry = found->second;
        const auto overridden = settings.models.find(model.name);
        const ModelOverride own = overridden == settings.models.end() ? ModelOverride{} : overridden->second;
        model.health = entry.health;
        model.healthDetail = entry.detail;
        model.firstToken = entry.firstToken;
        model.tokensPerSecond = entry.tokensPerSecond;
        if (entry.contextWindow && !own.contextWindow)
            model.contextWindow = entry.contextWindow;
        if (entry.refusesTools && !own.tools)
            model.tools = false;
    }
    if (const auto fault = providers_.find(model.provider); fault != providers_.end()) {
        model.health = Health::Unhealthy;
        model.healthDetail = fault->second.detail;
    }
}

std::vector<std::string> HealthRecord::nextRound(Milliseconds interval) {
    std::vector<std::string> due;
    for (auto& [name, entry] : models_) {
        if (interval * ++entry.roundsSinceRefusal >= refusalMemory) {
            entry.contextWindow.reset();
            entry.refusesTools = false;
        }
        const auto fault = providers_.find(entry.provider);
        if (fault == providers_.end() ? entry.health != Health::Unhealthy : fault->second.model != name)
            continue;
        if (++entry.roundsWaited >= 1 << std::min(entry.chances, 30) ||
            interval * entry.roundsWaited >= longestHealthWait) {
            ++entry.chances;
            entry.roundsWaited = 0;
            due.push_back(name);
        }
    }
    return due;
}

void HealthRecord::resetHealth(const std::string& name) {
    Entry& entry = models_.at(name);
    entry.health = Health::Unknown;
    entry.detail.clear();
    providers_.erase(entry.provider);
}

void HealthRecord::forgetProvider(const std::string& provider) {
    providers_.erase(provider);
    std::erase_if(models_, [&](const auto& entry) { return entry.second.provider == provider; });
}

} // namespace fusion
