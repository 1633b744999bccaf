#include "core/eval/tasks/task_columns.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QHash>

#include <map>

namespace fusion {
namespace {

QString plainColumnName(const QString& written) {
    return written.normalized(QString::NormalizationForm_KC).simplified().toLower().remove(' ').remove('-').remove('_');
}

struct UsualColumn {
    Column role = Column::Prompt;
    qsizetype rank = 0; ///< Of several with one purpose, the lowest is taken.
};

const QHash<QString, UsualColumn>& usualColumns() {
    static const auto table = [] {
        QHash<QString, UsualColumn> columns;
        const json::value names = parseJson(resourceText("eval/column_names.json")).value();
        for (const auto& [role, spellings] : names.as_object()) {
            for (const json::value& name : spellings.as_array())
                columns.insert(plainColumnName(cellText(name)),
                               {fromName<Column>(role).value_or(Column::Prompt), columns.size()});
        }
        return columns;
    }();
    return table;
}

template <typename Enum>
std::string choicesOf() {
    const auto names = enumNames(Enum{});
    return joined({names.begin(), names.end()}, ", ");
}

template <typename Enum>
std::optional<Enum> looselyNamed(const QString& written) {
    for (const std::string_view name : enumNames(Enum{})) {
        if (plainColumnName(toQString(name)) == plainColumnName(written))
            return fromName<Enum>(name);
    }
    return std::nullopt;
}

} // namespace

const json::value* findColumn(const json::object& fields, const QString& name) {
    if (const json::value* exact = fields.if_contains(name.toStdString()))
        return exact;
    const QString wanted = plainColumnName(name);
    for (const auto& field : fields) {
        if (!field.key().starts_with("__") && plainColumnName(toQString(field.key())) == wanted)
            return &field.value();
    }
    return nullptr;
}

bool isKnownColumn(const QString& name, const TaskOptions& options) {
    const QString plain = plainColumnName(name);
    return name.startsWith("__") || usualColumns().contains(plain) ||
           std::ranges::any_of(options.columns,
                               [&](const auto& chosen) { return plainColumnName(chosen.second) == plain; });
}

QString cellText(const json::value& value) {
    return value.is_null() ? QString() : value.is_string() ? toQString(value.as_string()) : toQString(writeJson(value));
}

Result<std::vector<std::pair<Column, QString>>> parseColumnChoices(const QStringList& words) {
    std::vector<std::pair<Column, QString>> columns;
    for (const QString& word : words) {
        const std::optional<Column> role = looselyNamed<Column>(word.section('=', 0, 0));
        const QString name = word.section('=', 1).trimmed();
        if (!role || name.isEmpty()) {
            return std::unexpected(invalidRequest(
                Text::tr(
                    "“%1” must be like prompt=NAME, with the file's name for the column last. First comes one of %2.")
                    .arg(word.trimmed(), choicesOf<Column>())));
        }
        columns.emplace_back(*role, name);
    }
    return columns;
}

Result<Grader> graderNamed(const QString& written) {
    if (plainColumnName(written) == "exactmatch")
        return Grader::Exact;
    if (plainColumnName(written) == "regularexpression")
        return Grader::Regex;
    if (const std::optional<Grader> grader = looselyNamed<Grader>(written))
        return *grader;
    return std::unexpected(invalidRequest(
        Text::tr("There is no grader “%1”. The choices are %2.").arg(written.left(40), choicesOf<Grader>())));
}

TaskColumns::TaskColumns(const json::object& fields, const TaskOptions& options) {
    for (const auto& [role, name] : options.columns) {
        if (const json::value* column = findColumn(fields, name))
            found_.at(std::to_underlying(role)).push_back(column);
    }
    std::map<qsizetype, std::pair<Column, const json::value*>> usual;
    for (const auto& field : fields) {
        const auto known = usualColumns().find(plainColumnName(toQString(field.key())));
        if (known != usualColumns().end() && !field.key().starts_with("__") && !uses(field.value()))
            usual.emplace(known->rank, std::pair(known->role, &field.value()));
    }
    for (const auto& [rank, column] : usual) {
        const auto& [role, field] = column;
        if (!has(role) &&
            !std::ranges::contains(options.columns, role, [](const auto& chosen) { return chosen.first; }))
            found_.at(std::to_underlying(role)).push_back(field);
    }
    // In files of instructions, "input" is what the instruction is about. In HumanEval, "test" is the expectation.
    const json::value* input = findColumn(fields, "input");
    if (input && !uses(*input) && !has(Column::Context) && &value(Column::Prompt) == findColumn(fields, "instruction"))
        found_.at(std::to_underlying(Column::Prompt)).push_back(input);
    const json::value* tests = findColumn(fields, "test");
    if (tests && has(Column::EntryPoint) &&
        (!has(Column::Expected) || &value(Column::Expected) == findColumn(fields, "solution")))
        found_.at(std::to_underlying(Column::Expected)) = {tests};
}

const json::value& TaskColumns::value(Column role) const {
    static const json::value none;
    return has(role) ? *found(role).front() : none;
}

QString TaskColumns::text(Column role) const {
    QStringList parts;
    for (const json::value* column : found(role))
        parts << cellText(*column).trimmed();
    parts.removeAll(QString());
    return parts.join("\n\n");
}

bool TaskColumns::uses(const json::value& field) const {
    return std::ranges::any_of(found_, [&](const auto& columns) { return std::ranges::contains(columns, &field); });
}

} // namespace fusion
