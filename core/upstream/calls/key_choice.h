#pragma once

#include "core/upstream/calls/provider_access.h"

namespace fusion {

class Upstream;

/// Leads one call through its provider's keys: first that of its conversation, so that the prompt cache holds, then
/// the others in order, and last those that have just failed. The call owns it, and the provider must outlive it.
class KeyChoice {
public:
    /// `conversation` is a hash that all calls of one conversation share, or zero.
    KeyChoice(Upstream& upstream, const ProviderSettings& provider, Protocol protocol, std::string_view model,
              std::size_t conversation = 0);

    /// For the next attempt.
    Credential current();
    /// From 1, if there are several.
    std::optional<int> position();

    void recordSuccess();
    /// Records the current key's failure. True if another key, or this one in another header, is worth a try at once.
    bool moveOn(const Error& error);
    /// After moveOn() has failed: the error to act on. A key that is only busy outranks one that is refused.
    Error startOver(const Error& last);

private:
    std::size_t deployment(std::size_t key) const;
    std::optional<Credential> bestUntried() const;

    Upstream& upstream_;
    const ProviderSettings& provider_;
    Protocol protocol_;
    std::size_t model_;
    std::size_t conversation_;
    std::optional<Credential> current_;
    std::vector<std::size_t> tried_;
    std::optional<Error> soonestOver_;
    bool triedOtherHeader_ = false;
    bool movedInOutage_ = false;
};

/// Whether another key of the same provider may well fare better.
bool isFaultOfKey(const Error& error);

} // namespace fusion
