#pragma once

#include "app/commands/invocation.h"

namespace fusion {

/// The start of main() in both programs: it prepares the process and the log, and reads the command line.
/// The error is the exit status, after the help, the version or a refusal has been printed.
std::expected<Invocation, int> startUp(int argc, char** argv);

/// The command, or without one the gateway alone. It needs the application object.
int runCommand(const Invocation& invocation);

} // namespace fusion
