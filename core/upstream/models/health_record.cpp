#include "core/upstream/models/health_record.h"

#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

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

bool HealthRecord::record(const ModelInfo& model, const Attempt& attempt, bool isProbe, SteadyTime now) {
    if (attempt.outcome == Outcome::Cancelled)
        return false;
    Entry& entry = entryOf(model);
    const auto state = [&] {
        return std::tuple(entry.answered, entry.contextWindow, entry.refusesTools,
                          marks_.against({model.provider, {}}) != nullptr);
    };
    const auto before = state();
    if (!attempt.error) {
        recordSuccess(entry, attempt);
        marks_.recordSuccess(model);
    } else if (!isProbe && recordRefusal(entry, *attempt.error)) {
        entry.refusedAt = now;
    } else if (isProbe || !isFaultOfRequest(*attempt.error)) {
        entry.answered = false;
        marks_.recordFailure(model, *attempt.error, now);
        return true;
    }
    return state() != before;
}

void HealthRecord::recordSuccess(Entry& entry, const Attempt& attempt) {
    entry.answered = true;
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
    return true;
}

void HealthRecord::applyTo(ModelInfo& model, const Settings& settings, bool hasWorkingProvider) const {
    if (const auto found = models_.find(model.name); found != models_.end()) {
        const Entry& entry = found->second;
        const auto overridden = settings.models.find(model.name);
        const ModelOverride own = overridden == settings.models.end() ? ModelOverride{} : overridden->second;
        model.health = entry.answered ? Health::Healthy : Health::Unknown;
        model.firstToken = entry.firstToken;
        model.tokensPerSecond = entry.tokensPerSecond;
        if (entry.contextWindow && !own.contextWindow)
            model.contextWindow = entry.contextWindow;
        if (entry.refusesTools && !own.tools)
            model.tools = false;
    }
    const Error* error = marks_.against({model.provider, {}});
    if (!error || (FailureMarks::isOutage(*error) && !hasWorkingProvider))
        error = marks_.against({model.provider, model.name});
    if (error) {
        model.health = Health::Unhealthy;
        model.healthDetail = error->message;
    }
}

void HealthRecord::forgetOldRefusals(SteadyTime now) {
    for (auto& [name, entry] : models_) {
        if (now - entry.refusedAt >= refusalMemory) {
            entry.contextWindow.reset();
            entry.refusesTools = false;
        }
    }
}

void HealthRecord::forgetProvider(const std::string& provider) {
    marks_.forgetProvider(provider);
    std::erase_if(models_, [&](const auto& entry) { return entry.second.provider == provider; });
}

} // namespace fusion
