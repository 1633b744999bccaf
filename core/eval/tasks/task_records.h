#pragma once

#include "core/chat/error.h"
#include "core/eval/tasks/task_options.h"
#include "core/text/json.h"

// A task file as rows of named values, whether it is CSV, JSON Lines, JSON or YAML.
namespace fusion {

struct TaskFault {
    std::string message;
    bool unsupported = false; ///< The row is sound, but asks for what the gateway cannot do.

    bool empty() const { return message.empty(); }
};

struct TaskRecord {
    std::string place; ///< The file, and the line or item.
    json::object fields;
    bool decimalComma = false;
    TaskFault fault;
    bool isComposed =
        false; ///< Made from a promptfoo test, so its fields have their own names, whatever --column says.

    std::string located(const std::string& sentence) const { return place + ": " + sentence; }
};

struct TaskFile {
    QString name;
    std::vector<TaskRecord> records;
    json::value suite; ///< A promptfoo configuration, which has no records of its own.
};

Result<TaskFile> parseTaskFile(std::string_view bytes, const QString& name, const TaskOptions& options);

/// Every line of the result ends in "\n", whatever the file had.
QString decodeTaskFile(std::string_view bytes);
/// An item that is no object has a fault.
TaskRecord recordOfItem(const json::value& item, const QString& file, std::size_t number);
/// Names the first faults, and counts the rest.
std::string firstFaults(std::vector<std::string> faults);

} // namespace fusion
