#include "core/eval/tasks/promptfoo_files.h"

#include "core/config/file/yaml_reader.h"
#include "core/eval/tasks/task_columns.h"
#include "core/platform/real_path.h"
#include "core/storage/private_files.h"
#include "core/text/text.h"

#include <QDir>
#include <QRegularExpression>

namespace fusion {
namespace {

using Changed = std::expected<json::value, TaskFault>;

Changed withStringsChanged(json::value value, const std::function<Changed(const QString&)>& change) {
    if (value.is_string())
        return change(cellText(value));
    std::vector<json::value*> parts;
    if (json::array* list = value.if_array())
        std::ranges::transform(*list, std::back_inserter(parts), [](json::value& item) { return &item; });
    if (json::object* fields = value.if_object())
        std::ranges::transform(*fields, std::back_inserter(parts), [](auto& field) { return &field.value(); });
    for (json::value* part : parts) {
        Changed changed = withStringsChanged(std::move(*part), change);
        if (!changed)
            return changed;
        *part = std::move(*changed);
    }
    return value;
}

std::expected<QString, TaskFault> valueOfTag(const QString& tag, const json::object& variables) {
    static const QRegularExpression simple(R"(\A\{\{\s*([\w.]+)\s*(?:\|\s*(trim|upper|lower|dump|safe)\s*)?\}\}\z)",
                                           QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch found = simple.match(tag);
    if (!found.hasMatch())
        return std::unexpected(TaskFault{Text::tr("promptfoo's “%1” is not supported.").arg(tag.left(60)), true});
    const SettingPath path = pathOf(found.captured(1).toStdString());
    const json::value* root = path.empty() ? nullptr : variables.if_contains(path.front());
    const json::value value = root ? valueAt(*root, {path.begin() + 1, path.end()}) : json::value();
    if (value.is_null())
        return std::unexpected(TaskFault{Text::tr("The test has no variable “%1”.").arg(found.captured(1))});
    const QString filter = found.captured(2);
    const QString text = filter == "dump" ? toQString(writeJson(value)) : cellText(value);
    return filter == "trim"    ? text.trimmed()
           : filter == "upper" ? text.toUpper()
           : filter == "lower" ? text.toLower()
                               : text;
}

} // namespace

std::expected<QStringList, TaskFault> referredFiles(const QString& reference, const QString& suite) {
    static const QRegularExpression readable(R"(\A(?!\w+://).*\.(?:txt|md|j2|jsonl?|ya?ml|[ct]sv|\*)\z)",
                                             QRegularExpression::CaseInsensitiveOption);
    const QString path = reference.startsWith("file://") ? reference.sliced(7) : reference;
    if (!path.contains(readable))
        return std::unexpected(
            TaskFault{Text::tr("promptfoo's “%1” is not supported.").arg(reference.left(200)), true});
    const QDir home = QFileInfo(suite).absoluteDir();
    const QFileInfo pattern(home.filePath(path));
    QStringList files;
    for (const QFileInfo& file : pattern.dir().entryInfoList({pattern.fileName()}, QDir::Files, QDir::Name)) {
        if (const QString top = realPath(home.path());
            !top.endsWith('/') && !realPath(file.filePath()).startsWith(top + '/')) {
            return std::unexpected(TaskFault{
                Text::tr("%1 is outside the folder of the task file, and is not read. Copy it there.").arg(reference),
                true});
        }
        files << QDir::cleanPath(file.filePath());
    }
    if (files.isEmpty())
        return std::unexpected(TaskFault{Text::tr("There is no file %1.").arg(QDir::cleanPath(pattern.filePath()))});
    return files;
}

std::expected<std::string, TaskFault> readReferredFile(const QString& path) {
    return readFile(path).transform_error([](const Error& error) { return TaskFault{error.message}; });
}

Changed withFilesRead(const json::value& value, const QString& suite) {
    return withStringsChanged(value, [&](const QString& text) -> Changed {
        if (!text.startsWith("file://"))
            return json::value(text.toStdString());
        const auto files = referredFiles(text, suite);
        if (!files)
            return std::unexpected(files.error());
        json::array contents;
        for (const QString& file : *files) {
            const auto bytes = readReferredFile(file);
            if (!bytes)
                return std::unexpected(bytes.error());
            const std::string content = decodeTaskFile(*bytes).trimmed().toStdString();
            const Result<json::value> read =
                file.endsWith(".yaml") || file.endsWith(".yml") ? readYaml(*bytes, file, {})
                : file.endsWith(".json")                        ? parseJson(content).value_or(json::value(content))
                                                                : json::value(content);
            if (!read)
                return std::unexpected(TaskFault{read.error().message});
            contents.push_back(*read);
        }
        return contents.size() == 1 ? contents.front() : json::value(contents);
    });
}

Changed withVariables(const json::value& value, const json::object& variables) {
    static const QRegularExpression tags(R"((?s)\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\})");
    return withStringsChanged(value, [&](const QString& text) -> Changed {
        QString filled;
        qsizetype done = 0;
        for (const QRegularExpressionMatch& tag : tags.globalMatch(text)) {
            const auto part = tag.captured().startsWith("{#") ? QString() : valueOfTag(tag.captured(), variables);
            if (!part)
                return std::unexpected(part.error());
            filled += text.sliced(done, tag.capturedStart() - done) + *part;
            done = tag.capturedEnd();
        }
        return json::value((filled + text.sliced(done)).toStdString());
    });
}

} // namespace fusion
