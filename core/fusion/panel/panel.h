#pragma once

#include "core/fusion/judge/advice.h"
#include "core/fusion/panel/seat_call.h"

namespace fusion {

/// Three workers answering at once, under the route's timeouts. Its pipeline owns it.
class Panel : public QObject {
    Q_OBJECT

public:
    /// The request must stay as it is until the panel has finished.
    Panel(RunContext& context, const Request& request, const RouteSettings& route);
    ~Panel() override;

    void start(const std::map<Role, ModelInfo>& models);
    /// Finishes now. What the workers have written so far counts, marked as cut off.
    void cutOff();
    /// Stops every call, with no signal.
    void cancel();

    /// Of the workers that have answered, in the order of their roles.
    std::vector<WorkerAnswer> answers() const;

signals:
    void finished();

private:
    struct Worker;

    void seat(Role role, const ModelInfo& model);
    void restartGrace(Worker& worker);
    void cutOff(Worker& worker, std::string whyNoAnswer);
    void conclude(Worker& worker, bool answered, bool wasCutOff);

    RunContext& context_;
    const Request& request_;
    RouteSettings route_;
    std::vector<std::unique_ptr<Worker>> workers_;
};

/// Shows answers that were kept from an earlier run in this run's seats.
void reportReuse(const RunContext& context, const std::vector<WorkerAnswer>& answers);

} // namespace fusion
