#pragma once

#include <QString>

#include <cstdio>

// This process and its surroundings. Everything that differs between operating systems is in this folder.
namespace fusion {

/// Sets signals, limits and the environment. It must come first in main().
void prepareProcess();

/// Gives the system back the memory that has been freed.
void releaseFreeMemory();

bool hasDisplay();
bool isTerminal(std::FILE* stream);
/// Whether standard input comes from another program or a file.
bool hasPipedInput();

/// The word as the system's shell must be given it.
QString shellWord(QString word);

} // namespace fusion
