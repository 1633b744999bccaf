#include "core/upstream/calls/key_choice.h"

#include "core/upstream/upstream.h"

#include <QHashFunctions>

namespace fusion {
namespace {

using Standing = KeyRecord::Standing;

constexpr std::chrono::seconds restWhenBusy(60);
constexpr std::chrono::seconds restWhenRefused(600);

} // namespace

bool isFaultOfKey(const Error& error) {
    constexpr std::array kinds{ErrorKind::RateLimited, ErrorKind::NoCredit, ErrorKind::Authentication,
                               ErrorKind::Forbidden, ErrorKind::NotFound};
    return std::ranges::contains(kinds, error.kind);
}

KeyChoice::KeyChoice(Upstream& upstream, const ProviderSettings& provider, Protocol protocol, std::string_view model,
                     std::size_t conversation)
    : upstream_(upstream), provider_(provider), protocol_(protocol), model_(std::hash<std::string_view>()(model)),
      conversation_(conversation) {}

/// By the key's text and not its position, which the next settings may change.
std::size_t KeyChoice::deployment(std::size_t key) const {
    return qHashMulti(0, model_, std::hash<std::string>()(provider_.key(key)));
}

Credential KeyChoice::current() {
    if (!current_)
        current_ = bestUntried().value_or(Credential());
    return *current_;
}

std::optional<int> KeyChoice::position() {
    return provider_.spareKeys.empty() ? std::nullopt : std::optional(static_cast<int>(current().key) + 1);
}

std::optional<Credential> KeyChoice::bestUntried() const {
    const KeyRecord& record = upstream_.keys();
    const bool bearer = protocol_ == Protocol::Messages && record.bearerAddresses.contains(provider_.baseUrl);
    if (provider_.spareKeys.empty())
        return tried_.empty() ? std::optional(Credential{0, bearer}) : std::nullopt;

    const std::size_t own = conversation_ == 0 ? 0 : record.deploymentOf(qHashMulti(0, model_, conversation_));
    std::set<std::tuple<Standing, bool, std::size_t>> ranked;
    for (std::size_t key = 0; key < provider_.keyCount(); ++key) {
        const Standing standing = record.standing(deployment(key), upstream_.clock().steadyNow());
        // Waiting for a busy key is the better bet than one that was refused.
        if (!std::ranges::contains(tried_, key) && (standing != Standing::Refused || !soonestOver_))
            ranked.emplace(standing, deployment(key) != own, key);
    }
    return ranked.empty() ? std::nullopt : std::optional(Credential{std::get<std::size_t>(*ranked.begin()), bearer});
}

void KeyChoice::recordSuccess() {
    KeyRecord& record = upstream_.keys();
    if (!provider_.spareKeys.empty())
        record.recordAnswer(qHashMulti(0, model_, conversation_), deployment(current().key));
    if (triedOtherHeader_ && current().bearer)
        record.bearerAddresses.insert(provider_.baseUrl);
    else if (triedOtherHeader_)
        record.bearerAddresses.erase(provider_.baseUrl);
}

bool KeyChoice::moveOn(const Error& error) {
    const Credential failed = current();
    // Both headers at once would spare this attempt, but some services refuse that.
    if (error.kind == ErrorKind::Authentication && protocol_ == Protocol::Messages &&
        !provider_.key(failed.key).empty() && !std::exchange(triedOtherHeader_, true)) {
        current_ = {failed.key, !failed.bearer};
        return true;
    }
    if (provider_.spareKeys.empty() || (!isFaultOfKey(error) && !error.retryable))
        return false;

    tried_.push_back(failed.key);
    if (error.retryable && (!soonestOver_ || error.retryAfter < soonestOver_->retryAfter))
        soonestOver_ = error;
    if (isFaultOfKey(error)) {
        upstream_.keys().rest(deployment(failed.key), error.retryable ? Standing::Busy : Standing::Refused,
                              upstream_.clock().steadyNow(),
                              error.retryAfter.value_or(error.retryable ? restWhenBusy : restWhenRefused));
    } else if (std::exchange(movedInOutage_, true)) {
        // An outage that a second key meets too is the provider's.
        return false;
    }
    const std::optional<Credential> next = bestUntried();
    if (next) {
        current_ = next;
        triedOtherHeader_ = false;
    }
    return next.has_value();
}

Error KeyChoice::startOver(const Error& last) {
    current_.reset();
    tried_.clear();
    triedOtherHeader_ = false;
    const std::optional<Error> busy = std::exchange(soonestOver_, std::nullopt);
    return busy && isFaultOfKey(last) ? *busy : last;
}

} // namespace fusion
