#pragma once

#include "core/platform/system.h"

// Names and habits that differ between systems.
namespace fusion {

/// Git Bash sets HOME on Windows too, but the coding clients do not read it there.
constexpr const char* homeVariable = onWindows ? "USERPROFILE" : "HOME";
/// On Windows, python3 is often only a link to the Store.
constexpr const char* pythonProgram = onWindows ? "python" : "python3";
/// The Credential Manager has one list of names for all programs, and QtKeychain leaves the service out of them.
constexpr const char* keychainEntryPrefix = onWindows ? "Fusion Gateway/" : "";

} // namespace fusion
