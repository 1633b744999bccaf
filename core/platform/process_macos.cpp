#include "core/platform/process.h"

#include "core/platform/limited_process.h"
#include "core/platform/process_posix.h"

#include <libproc.h>
#include <malloc/malloc.h>
#include <pthread/qos.h>
#include <unistd.h>

namespace fusion {

void prepareForSystem() {
    // The Finder and launchd give this PATH, in which an agent's MCP servers would find no npx or uvx.
    const QByteArray bare = "/usr/bin:/bin:/usr/sbin:/sbin";
    if (qgetenv("PATH") == bare)
        qputenv("PATH", QByteArray("/opt/homebrew/bin:/usr/local/bin:" + bare));
}

void releaseFreeMemory() {
    malloc_zone_pressure_relief(nullptr, 0);
}

bool hasDisplay() {
    return qEnvironmentVariableIsEmpty("SSH_CONNECTION") || !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

std::uint64_t mappedBytes() {
    proc_taskinfo task{};
    proc_pidinfo(getpid(), PROC_PIDTASKINFO, 0, &task, sizeof task);
    return task.pti_virtual_size;
}

void lowerThreadPriority() {
    // nice() would slow the whole process.
    pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
}

} // namespace fusion
