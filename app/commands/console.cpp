#include "app/commands/console.h"

#include "core/platform/process.h"
#include "core/text/strings.h"

#include <cstdio>
#include <iostream>
#include <utility>

namespace fusion {
namespace {

bool passingLineShown = false;

void writeTo(std::FILE* stream, std::string text) {
    if (std::exchange(passingLineShown, false))
        std::fputs("\r\x1b[K", stderr);
    if (isTerminal(stream))
        std::erase_if(text, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; });
    std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
}

} // namespace

void print(std::string_view text) {
    writeTo(stdout, std::string(text));
}

void printLine(std::string_view line) {
    writeTo(stdout, std::string(line) + '\n');
}

void printNote(std::string_view line) {
    writeTo(stderr, std::string(line) + '\n');
}

void printPassing(std::string_view line) {
    if (!isTerminal(stderr))
        return;
    writeTo(stderr, std::string(line));
    passingLineShown = true;
}

bool confirmed(std::string_view question) {
    print(std::string(question) + " [y/N] ");
    std::string answer;
    std::getline(std::cin, answer);
    return lowered(trimmed(answer)).starts_with('y');
}

ExitStatus printJson(const json::value& document) {
    printLine(trimmed(writeIndentedJson(document)));
    return Done;
}

void printTable(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], characterCount(row[column]));
    }
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column)
            line.append(row[column]).append(widths[column] - characterCount(row[column]) + 2, ' ');
        printLine(line.erase(line.find_last_not_of(' ') + 1));
    }
}

ExitStatus reportFailure(const Error& error) {
    printNote("fusion-gateway: " + error.message);
    return error.kind == ErrorKind::Configuration || error.kind == ErrorKind::InvalidRequest ? BadUsage : Failed;
}

} // namespace fusion
