#include "core/agents/agent_pool.h"

#include <QCoreApplication>

namespace fusion {

QThreadPool& agentPool() {
    static QThreadPool pool;
    [[maybe_unused]] static const bool prepared = [] {
        // More than the cores of a small machine, so that two slow files do not hold up every other run.
        pool.setMaxThreadCount(std::max(4, QThread::idealThreadCount()));
        qAddPostRoutine([] {
            abandonLimitedProcesses();
            pool.clear();
            pool.waitForDone();
        });
        return true;
    }();
    return pool;
}

} // namespace fusion
