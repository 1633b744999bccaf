#pragma once

#include "core/runs/tool_effect.h"

// The ways in which a tool call spells out an edit.
namespace fusion {

FileChange replacement(std::string path, std::string_view before, std::string_view after);

/// What a patch in the form of `apply_patch` changes, alone or inside a shell command, or else the command's
/// here-documents.
std::vector<FileChange> changesInScript(std::string_view script);

} // namespace fusion
