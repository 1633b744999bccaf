#include "ui/runs/masked_runs.h"

#include "core/gateway/gateway_link.h"
#include "ui/run_list/run_feed.h"

namespace fusion {
namespace {

struct RunReading {
    GatewayLink& link;
    QObject& context;
    std::vector<std::string> runIds;
    std::function<void(const std::vector<Run>&)> done;
    std::vector<Run> runs;
};

void readNextRun(const std::shared_ptr<RunReading>& reading) {
    if (reading->runs.size() == reading->runIds.size())
        return reading->done(reading->runs);
    const std::string& id = reading->runIds[reading->runs.size()];
    const auto add = [reading](Run run) {
        reading->runs.push_back(std::move(run));
        QMetaObject::invokeMethod(&reading->context, [reading] { readNextRun(reading); }, Qt::QueuedConnection);
    };
    RunFeed::of(reading->link).fetch(id, reading->context, [reading, id, add](const SharedRun& run) {
        if (run)
            reading->link.masked(**run).then(&reading->context, add);
        else
            add({.id = id, .status = RunStatus::Interrupted, .error = run.error()});
    });
}

} // namespace

void readMaskedRuns(GatewayLink& link, std::vector<std::string> runIds, QObject& context,
                    std::function<void(const std::vector<Run>&)> done) {
    readNextRun(std::make_shared<RunReading>(link, context, std::move(runIds), std::move(done)));
}

} // namespace fusion
