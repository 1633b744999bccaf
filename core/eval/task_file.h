#pragma once

#include "core/chat/error.h"
#include "core/eval/task.h"

#include <QString>

#include <vector>

namespace fusion {

/// The name that stands for the tasks that come with the program.
constexpr QStringView starterTasks = u"starter";

/// Reads JSON Lines, or CSV as spreadsheets save it. The error names every bad line.
Result<std::vector<Task>> parseTasks(std::string_view bytes, const QString& fileName);
Result<std::vector<Task>> loadTasks(const QString& file);

} // namespace fusion
