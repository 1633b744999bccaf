#pragma once

#include "core/eval/task.h"
#include "core/eval/tasks/task_records.h"
#include "core/text/strings.h"

#include <algorithm>
#include <format>

namespace fusion {

/// The name that stands for the tasks that come with the program.
constexpr QStringView starterTasks = u"starter";

struct TaskSet {
    std::vector<Task> tasks;
    std::vector<std::string> notes; ///< What was left out, and why.
};

Result<TaskFile> openTaskFile(const QString& file, const TaskOptions& options);

/// The error names the bad lines.
Result<TaskSet> tasksIn(const TaskFile& file, const TaskOptions& options);
Result<TaskSet> loadTasks(const QString& file, const TaskOptions& options = {});

/// Keeps `options.limit` of the items, in their order. Which ones follows from the seed and the prompts alone, so a
/// larger sample holds a smaller one, whose answers need not be paid again.
template <typename Item>
void keepSample(std::vector<Item>& items, const TaskOptions& options, auto promptOf) {
    if (!options.limit || *options.limit >= items.size())
        return;
    std::vector<std::pair<std::string, std::size_t>> ranked;
    ranked.reserve(items.size());
    for (const Item& item : items)
        ranked.emplace_back(sha256Of(std::format("sample {}:{}", options.seed, promptOf(item))), ranked.size());
    std::ranges::sort(ranked);
    ranked.resize(*options.limit);
    std::ranges::sort(ranked, {}, [](const auto& entry) { return entry.second; });
    std::vector<Item> kept;
    kept.reserve(ranked.size());
    for (const auto& entry : ranked)
        kept.push_back(std::move(items[entry.second]));
    items = std::move(kept);
}

} // namespace fusion
