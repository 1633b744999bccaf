#pragma once

#include "core/chat/error.h"

#include <QString>

namespace fusion {

/// About 100,000 tokens, which most advisers can read whole.
constexpr std::size_t mostMaterialKilobytes = 400;

struct ProjectFile {
    std::string name; ///< Relative to the project.
    std::string text;
};

/// The only folder from which the tools read. Errors are for a model, so they are not translated.
class ProjectFolder {
public:
    /// Refuses the home folder and those above it, where a host starts its servers when it has no project.
    static Result<ProjectFolder> open(const QString& path);

    const QString& path() const { return path_; }
    /// The text of a text file, a PDF or a Word document, which must lie inside the folder once links are resolved.
    Result<ProjectFile> read(const std::string& name) const;

private:
    explicit ProjectFolder(QString path) : path_(std::move(path)) {}

    QString path_;
};

} // namespace fusion
