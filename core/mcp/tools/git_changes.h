#pragma once

#include "core/mcp/tools/project_folder.h"

#include <vector>

namespace fusion {

/// What is not committed in a project's folder.
struct GitChanges {
    std::vector<ProjectFile> patches;  ///< Of tracked files, staged or not. Each is named by its first line.
    std::vector<ProjectFile> newFiles; ///< Those that git neither tracks nor ignores.
    std::vector<std::string> leftOut;  ///< A sentence for each change that is binary, a link or too large.
};

/// It changes nothing in the repository, and runs no program that git's configuration names. It can take seconds.
Result<GitChanges> readGitChanges(const ProjectFolder& project);

} // namespace fusion
