#include "core/eval/journal.h"

#include "core/storage/private_files.h"
#include "core/text/text.h"

#include <QFileInfo>

#include <ranges>

namespace fusion {

Result<Journal> Journal::open(const QString& file, const Redactor& redactor, FoundSecrets restorable) {
    Journal journal;
    journal.file_ = file;
    journal.redactor_ = redactor;
    journal.restorable_ = escapedForJson(std::move(restorable));
    const Result<std::string> text = QFileInfo::exists(file) ? readFile(file) : std::string();
    if (!text)
        return std::unexpected(text.error());
    journal.endsInMidLine_ = !text->empty() && !text->ends_with('\n');
    for (const auto source : std::views::split(*text, '\n')) {
        const std::string restored = withSecretsRestored(std::string(std::string_view(source)), journal.restorable_);
        const json::value line = parseJson(restored).value_or(nullptr);
        // Under another key the placeholders are others.
        if (boolAt(line, "masked").value_or(false) && !placeholdersIn(restored).empty())
            continue;
        if (const std::int64_t written = integerAt(line, "format").value_or(0); written > format) {
            return std::unexpected(
                storageError(Text::tr("%1 has format %2, and this version of Fusion Gateway reads up to format %3.")
                                 .arg(file, written, format)));
        }
        if (boolAt(line, "afresh").value_or(false))
            journal.entries_.clear();
        else if (const std::string_view key = stringAt(line, "key"); !key.empty())
            journal.entries_[std::string(key)] = member(line, "value");
    }
    return journal;
}

Result<void> Journal::put(const std::string& key, const json::value& value) {
    entries_[key] = json::value(value);
    json::object line{{"format", format}, {"key", key}, {"value", redactor_.mask(json::value(value))}};
    if (line["value"] != value) {
        if (withSecretsRestored(writeJson(line["value"]), restorable_) != writeJson(value))
            return {};
        line["masked"] = true;
    }
    return append(std::move(line));
}

Result<void> Journal::startAfresh() {
    entries_.clear();
    return append({{"format", format}, {"afresh", true}});
}

Result<void> Journal::append(json::object line) {
    return makePrivateFolder(QFileInfo(file_).path()).and_then([&]() -> Result<void> {
        const std::string text = (endsInMidLine_ ? "\n" : "") + writeJson(std::move(line)) + '\n';
        QFile file(file_);
        endsInMidLine_ = !file.open(QFile::Append | QFile::Unbuffered, QFile::ReadOwner | QFile::WriteOwner) ||
                         file.write(text.data(), std::ssize(text)) != std::ssize(text);
        if (!endsInMidLine_)
            return {};
        return std::unexpected(storageError(Text::tr("Cannot write %1: %2").arg(file_, file.errorString())));
    });
}

} // namespace fusion
