#pragma once

#include "core/chat/error.h"
#include "core/text/json.h"

#include <string>
#include <string_view>
#include <vector>

// What commands write. Everything is flushed at once, and on a terminal control characters are dropped,
// so that a model's text cannot drive it.
namespace fusion {

enum ExitStatus { Done = 0, Failed = 1, BadUsage = 2 };

void print(std::string_view text);
void printLine(std::string_view line);
/// A line on standard error.
void printNote(std::string_view line);
/// A passing line on standard error, which whatever is printed next wipes out. Only a terminal gets it.
void printPassing(std::string_view line);
/// Asks in the terminal, and waits. Anything but yes is no.
bool confirmed(std::string_view question);
/// Indented.
ExitStatus printJson(const json::value& document);
/// Rows of cells, in aligned columns.
void printTable(const std::vector<std::vector<std::string>>& rows);

/// Prints the error, and gives the exit status that it calls for.
ExitStatus reportFailure(const Error& error);

} // namespace fusion
