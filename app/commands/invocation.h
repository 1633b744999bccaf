#pragma once

#include "core/chat/error.h"
#include "core/gateway/gateway_options.h"
#include "core/platform/locations.h"

#include <QHash>
#include <QStringList>

namespace fusion {

struct Command;

/// What the command line asks for.
struct Invocation {
    const Command* command = nullptr;  ///< None opens the window.
    QStringList arguments;             ///< Those after the command's name. After "--", every word is one.
    QStringList flags;                 ///< The names of the options that were given, such as "json".
    QHash<QString, QStringList> given; ///< The values of those that take one.
    GatewayOptions options;

    bool has(const char* flag) const { return flags.contains(flag); }
    /// Of an option that may be repeated, in order.
    QStringList values(const char* option) const { return given.value(option); }
    /// The last one given.
    QString value(const char* option) const { return has(option) ? values(option).last() : QString(); }
};

/// Refuses what the command does not take. The words do not include the program's name.
Result<Invocation> parseInvocation(const QStringList& words);

std::string helpText();

} // namespace fusion
