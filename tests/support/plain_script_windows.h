#pragma once

#include <QStringList>

#include <optional>
#include <vector>

// Windows has no sh, so there the tests' scripts run only if they do no more than start the program.
namespace fusion {

struct PlainCommand {
    QStringList arguments;
    QByteArray input;
    bool outputToErrors = false;
    bool needsSuccess = false; ///< Of the command before it.
};

/// Reads commands of the form `[echo WORD |] "$0" WORD... [>&2]`, joined by `;` or `&&`.
std::optional<std::vector<PlainCommand>> plainCommands(const QString& script, const QString& home);

} // namespace fusion
