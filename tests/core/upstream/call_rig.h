#pragma once

#include "core/upstream/calls/model_call.h"
#include "tests/support/fake_clock.h"
#include "tests/support/fake_provider.h"

namespace fusion {

/// A ModelCall, and all that it has emitted.
struct WatchedCall {
    std::unique_ptr<ModelCall> call;
    std::string log; ///< Such as "started failed retrying started delta succeeded finished".
    std::string text;
    std::vector<Attempt> attempts;
    std::optional<Result<Reply>> result;

    /// The answer, or the error's message.
    std::string outcome() const;
};

/// An Upstream on a fake clock, with a fake provider to call. A test changes the members before start().
struct CallRig {
    CallRig();

    WatchedCall& start(const std::string& model = "alpha");
    /// Starts a call and waits for its end.
    WatchedCall& run(const std::string& model = "alpha");

    FakeClock clock;
    FakeProvider fake{{"alpha", "beta"}};
    ProviderSettings provider = fake.settings();
    Request request{.messages = {textMessage(Speaker::User, "Hello")}};
    CallOptions options{.purpose = {.role = "critic"}, .silenceTimeout = std::chrono::seconds(30), .maxRetries = 2};
    std::vector<quint64> announcedStarts;
    std::map<quint64, Outcome> announcedEnds;
    Upstream upstream{clock};
    std::list<WatchedCall> calls;
};

} // namespace fusion

#define VERIFY_CONTAINS(text, part) QVERIFY2((text).contains(part), std::string(text).c_str())
