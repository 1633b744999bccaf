#pragma once

#include "core/chat/error.h"
#include "core/eval/tasks/task_options.h"
#include "core/text/json.h"

#include <QStringList>

// Which column holds what. The usual names are data: resources/eval/column_names.json.
namespace fusion {

/// Case, full-width forms, spaces, hyphens and underscores do not matter to a name.
const json::value* findColumn(const json::object& fields, const QString& name);
bool isKnownColumn(const QString& name, const TaskOptions& options);

/// A string as it is, and anything else but null as JSON.
QString cellText(const json::value& value);

/// From words such as "prompt=question".
Result<std::vector<std::pair<Column, QString>>> parseColumnChoices(const QStringList& words);
Result<Grader> graderNamed(const QString& written);

/// One row by the purposes of its columns. It refers to the fields.
class TaskColumns {
public:
    TaskColumns(const json::object& fields, const TaskOptions& options);

    bool has(Column role) const { return !found(role).empty(); }
    /// Of the first column with that purpose.
    const json::value& value(Column role) const;
    /// Trimmed, and with an empty line between those of several columns.
    QString text(Column role) const;
    /// Whether any purpose is served by this very value.
    bool uses(const json::value& field) const;

private:
    const std::vector<const json::value*>& found(Column role) const { return found_.at(std::to_underlying(role)); }

    std::array<std::vector<const json::value*>, enumNames(Column{}).size()> found_;
};

} // namespace fusion
