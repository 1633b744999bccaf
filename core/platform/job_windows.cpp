#include "core/platform/job_windows.h"

#include <algorithm>

namespace fusion {

ProcessJob::ProcessJob() : job_(CreateJobObjectW(nullptr, nullptr)), jobList_(job_.get()) {
    setLimits(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_BREAKAWAY_OK);
}

void ProcessJob::admit(QProcess::CreateProcessArguments& arguments) {
    startup_.StartupInfo = *arguments.startupInfo;
    startup_.StartupInfo.cb = sizeof startup_;
    // libcurl's sockets can be inherited, and a child that held one would keep a cancelled call open.
    streams_.clear();
    const STARTUPINFOW& given = startup_.StartupInfo;
    for (HANDLE stream : {given.hStdInput, given.hStdOutput, given.hStdError}) {
        if (!std::ranges::contains(streams_, stream) && stream != INVALID_HANDLE_VALUE &&
            SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT))
            streams_.push_back(stream);
    }
    arguments.inheritHandles = !streams_.empty();

    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
    attributes_.assign(size, {});
    auto* list = startup_.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes_.data());
    InitializeProcThreadAttributeList(list, 2, 0, &size);
    UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_JOB_LIST, &jobList_, sizeof jobList_, nullptr, nullptr);
    if (!streams_.empty()) {
        UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams_.data(),
                                  streams_.size() * sizeof(HANDLE), nullptr, nullptr);
    }
    arguments.startupInfo = &startup_.StartupInfo;
    arguments.flags |= EXTENDED_STARTUPINFO_PRESENT;
}

void ProcessJob::end() const {
    TerminateJobObject(job_.get(), 1);
}

void ProcessJob::release() const {
    setLimits(JOB_OBJECT_LIMIT_BREAKAWAY_OK);
}

void ProcessJob::setLimits(DWORD flags) const {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = flags;
    SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

} // namespace fusion
