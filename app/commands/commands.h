#pragma once

#include "app/commands/console.h"
#include "app/commands/invocation.h"

#include <span>

namespace fusion {

/// A command runs under a QCoreApplication, and gives the exit status.
struct Command {
    std::string_view usage; ///< Its name first. It takes only the options that stand here, and the shared ones.
    std::string_view help;
    int (*run)(const Invocation&);
    qsizetype leastArguments = 0;
    qsizetype mostArguments = 0;

    /// The lower-case words at the start of its usage, such as "agent run".
    std::string_view name() const {
        const std::size_t arguments = usage.find_first_not_of("abcdefghijklmnopqrstuvwxyz ");
        return usage.substr(0, arguments == std::string_view::npos ? arguments : arguments - 1);
    }
};

std::span<const Command> commands();

int runServe(const Invocation& invocation);
int runMcp(const Invocation& invocation);
int runAsk(const Invocation& invocation);
int runRoute(const Invocation& invocation);
int runCheck(const Invocation& invocation);
int runModels(const Invocation& invocation);
int runRuns(const Invocation& invocation);
int runUsage(const Invocation& invocation);
int runStatus(const Invocation& invocation);
int runKey(const Invocation& invocation);
int runEval(const Invocation& invocation);
int runTune(const Invocation& invocation);
int runConnect(const Invocation& invocation);
int runClient(const Invocation& invocation);
int runAgentImport(const Invocation& invocation);
int runAgentExport(const Invocation& invocation);
int runAgentPublish(const Invocation& invocation);
int runAgentList(const Invocation& invocation);
int runAgentRun(const Invocation& invocation);
int runAgentRuns(const Invocation& invocation);
int runAgentDelete(const Invocation& invocation);

} // namespace fusion
