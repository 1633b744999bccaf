#pragma once

#include "core/platform/handle_windows.h"

#include <QProcess>

#include <vector>

namespace fusion {

/// A job object. The processes in it, and those that they start, end with it, and so with this process.
class ProcessJob {
public:
    ProcessJob();

    /// For QProcess's modifier. The process is in the job from its start, and inherits only its three streams.
    void admit(QProcess::CreateProcessArguments& arguments);
    void end() const;
    /// What is in it now lives on.
    void release() const;

private:
    void setLimits(DWORD flags) const;

    OwnedHandle job_;
    // CreateProcess() reads these after admit() has returned.
    HANDLE jobList_ = nullptr;
    std::vector<HANDLE> streams_;
    std::vector<std::byte> attributes_;
    STARTUPINFOEXW startup_{};
};

} // namespace fusion
