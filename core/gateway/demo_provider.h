#pragma once

#include "core/chat/error.h"
#include "core/config/settings.h"
#include "core/runs/run.h"
#include "core/time/clock.h"

#include <QHttpServer>

namespace fusion {

/// A provider of scripted models on a loopback port, so that a newcomer without a key sees the real
/// pipeline work. The gateway owns it, on the gateway's thread.
class DemoProvider : public QObject {
public:
    static Result<std::unique_ptr<DemoProvider>> start(Clock& clock, const Settings& current);
    ~DemoProvider() override;

    const ProviderSettings& settings() const { return settings_; }

    /// Whether the user has added or removed a real provider since the demo began.
    bool isEndedBy(const Settings& settings) const;
    /// Gives every role to the scripted models, so that the demo spends nothing.
    void confine(Settings& settings) const;
    /// Takes the events of every run, by which it knows what each model is asked for.
    void follow(const RunEvent& event);

private:
    explicit DemoProvider(Clock& clock);
    void answer(const QHttpServerRequest& request, QHttpServerResponder& responder);

    Clock& clock_;
    QHttpServer server_;
    ProviderSettings settings_;
    std::map<std::string, Run> liveRuns_;
    std::vector<std::string> realProviders_; ///< Their names when the demo began.
};

} // namespace fusion
