#pragma once

#include "core/runs/run.h"

#include <QCoreApplication>

namespace fusion {

/// A run, or parts of one, written as Markdown.
class RunMarkdown {
    Q_DECLARE_TR_FUNCTIONS(fusion::RunMarkdown)

public:
    /// The whole run, for export.
    static std::string document(const Run& run);
    /// The same for a turn's runs, oldest first, as a transcript.
    static std::string transcript(const std::vector<Run>& runs);
    /// A seat's text, and then its tool calls.
    static std::string written(const Seat& seat);
    static std::string toolCalls(const std::vector<RecordedToolCall>& calls);
    /// The text in a fence that nothing inside it can close.
    static std::string fenced(std::string_view text, std::string_view language);

private:
    static std::string step(const Run& run, const std::map<std::string, RecordedToolResult>& results);
    static std::string effects(const std::vector<RecordedToolCall>& calls);
};

} // namespace fusion
