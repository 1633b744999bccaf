#pragma once

#include "core/eval/tasks/task_records.h"

#include <QStringList>

// What a promptfoo test refers to: other files, and its variables.
namespace fusion {

/// The files that "file://" and a path or pattern stand for. They must be text in the folder of `suite` or below,
/// so that a suite from elsewhere cannot send a person's other files to a provider.
std::expected<QStringList, TaskFault> referredFiles(const QString& reference, const QString& suite);
std::expected<std::string, TaskFault> readReferredFile(const QString& path);

/// With each string that starts with "file://" replaced by that file's text, or by its value if it is JSON or YAML.
std::expected<json::value, TaskFault> withFilesRead(const json::value& value, const QString& suite);

/// With {{name}} and {{name.field | filter}} filled in, in every string. The rest of Nunjucks is unsupported.
std::expected<json::value, TaskFault> withVariables(const json::value& value, const json::object& variables);

} // namespace fusion
