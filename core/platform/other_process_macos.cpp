#include "core/platform/other_process.h"

#include <libproc.h>
#include <sys/proc.h>

#include <format>

namespace fusion {

std::string processIdentity(qint64 id) {
    proc_bsdinfo process{};
    if (proc_pidinfo(static_cast<pid_t>(id), PROC_PIDTBSDINFO, 0, &process, sizeof process) <= 0 ||
        process.pbi_status == SZOMB)
        return {};
    return std::format("{}.{:06}", process.pbi_start_tvsec, process.pbi_start_tvusec);
}

} // namespace fusion
