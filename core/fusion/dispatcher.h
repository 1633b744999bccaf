#pragma once

#include "core/fusion/memory/kept_answers.h"
#include "core/fusion/pipeline.h"
#include "core/fusion/seating/seating_cache.h"
#include "core/fusion/turn/projects.h"

namespace fusion {

class RunHistory;
class Storage;

/// A bare question, as a Chat Completions client would send it.
Submission questionFrom(std::string client, const std::string& text, const std::string& model);

/// Where every request enters, from the server or the window. It gives each a pipeline, and passes their
/// events on. The gateway owns it, on the gateway's thread.
class Dispatcher : public QObject {
    Q_OBJECT

public:
    Dispatcher(Clock& clock, Storage& storage, Upstream& upstream, ModelRegistry& registry, Budget& budget,
               RunHistory& history);
    ~Dispatcher() override;

    void setSettings(SettingsVersion settings);
    TurnMemory& memory() { return memory_; }
    void setRouteOverride(std::optional<std::string> route);
    std::optional<std::string> routeOverride() const { return routeOverride_; }

    /// Starts a run, and gives its id. `attach` connects to the pipeline first, since signals may come from inside
    /// this call. The pipeline is deleted soon after it has finished.
    std::string submit(Submission submission, const std::function<void(Pipeline&)>& attach = {});
    /// What would happen to a question now, or as a trial under the settings given. No model is called.
    Result<RunPlan> preview(const std::string& text, const std::string& model, const SettingsVersion& trial = {});
    Result<RunPlan> preview(const Request& request, const SettingsVersion& trial = {});

    Pipeline* find(std::string_view runId) const;
    /// For the user's own Cancel. A run that has ended is left alone.
    void cancel(std::string_view runId);
    int liveRuns() const { return static_cast<int>(live_.size()); }
    /// Ends every live run as interrupted.
    void interruptAll();

signals:
    void happened(const fusion::RunEvent& event);
    /// The number of live runs or the route override changed.
    void changed();

private:
    RunContext contextFor(const SettingsVersion& trial);

    TurnMemory memory_;
    KeptAnswers keptAnswers_;
    SeatingCache seatings_;
    Projects projects_;
    Services services_;
    RunHistory& history_;
    SettingsVersion settings_;
    std::optional<std::string> routeOverride_;
    std::map<std::string, Pipeline*, std::less<>> live_;
};

} // namespace fusion
