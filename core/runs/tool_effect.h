#pragma once

#include "core/runs/run_event.h"
#include "core/text/line_diff.h"

// What a call of a coding client's tool does. The tools and their arguments are data: resources/client_markers.json.
namespace fusion {

enum class ToolAction { Other, Read, Search, Run, Edit, Write, Fetch, Delegate, Plan };
constexpr auto enumNames(ToolAction) {
    return std::to_array<std::string_view>(
        {"other", "read", "search", "run", "edit", "write", "fetch", "delegate", "plan"});
}

/// Whether some call of this tool would change the user's files.
bool canEdit(std::string_view tool);
/// Whether this call would.
bool isEdit(std::string_view tool, std::string_view arguments);

/// One stretch of lines in a file. A file that is changed in several places has several.
struct FileChange {
    std::string path;
    std::vector<DiffLine> lines; ///< None if the file is deleted or moved.

    bool operator==(const FileChange&) const = default;
};

struct ToolEffect {
    ToolAction action = ToolAction::Other;
    std::string subject;             ///< The files, the command, the pattern or the address.
    bool edits = false;              ///< Also true of a command such as `sed -i`, whose changes are unknown.
    std::vector<FileChange> changes; ///< As the call states them. The gateway never reads the user's files.

    bool operator==(const ToolEffect&) const = default;
};

ToolEffect effectOf(const RecordedToolCall& call);

} // namespace fusion
