#include "core/runs/file_changes.h"

#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

QStringList splitIntoLines(std::string_view text) {
    QStringList lines = toQString(text).replace("\r\n", "\n").split('\n');
    if (lines.last().isEmpty())
        lines.removeLast();
    return lines;
}

std::vector<FileChange> changesInPatch(const QStringList& lines) {
    static const QRegularExpression heading(R"(\A\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+))");
    std::vector<FileChange> changes;
    bool inFile = false;
    for (const QString& line : lines) {
        if (line.startsWith("***")) {
            const QRegularExpressionMatch file = heading.match(line);
            if (file.hasMatch())
                changes.push_back({file.captured(1).trimmed().toStdString()});
            inFile = file.hasMatch() || (inFile && !line.startsWith("*** End Patch"));
        } else if (inFile && line.startsWith("@@")) {
            if (!changes.back().lines.empty())
                changes.push_back({changes.back().path});
        } else if (inFile) {
            const DiffLine::Kind kind = line.startsWith('+')   ? DiffLine::Kind::Added
                                        : line.startsWith('-') ? DiffLine::Kind::Removed
                                                               : DiffLine::Kind::Same;
            changes.back().lines.push_back({kind, line.mid(1)});
        }
    }
    return changes;
}

std::vector<FileChange> changesInHereDocuments(const QStringList& lines) {
    static const QRegularExpression target(R"(\b(?:cat\b[^>|]*>>?|tee(?: -a)? ) *['"]?([^\s'"<>|;&]+))");
    static const QRegularExpression opening(R"((?<!<)<<-? *['"]?(\w+))");
    std::vector<FileChange> changes;
    QString closing;
    for (const QString& line : lines) {
        if (closing.isEmpty()) {
            const QString path = line.contains("<<") ? target.match(line).captured(1) : QString();
            closing = path.isEmpty() ? QString() : opening.match(line).captured(1);
            if (!closing.isEmpty())
                changes.push_back({path.toStdString()});
        } else if (line.trimmed() == closing) {
            closing.clear();
        } else {
            changes.back().lines.push_back({DiffLine::Kind::Added, line});
        }
    }
    return changes;
}

} // namespace

FileChange replacement(std::string path, std::string_view before, std::string_view after) {
    return {std::move(path), diffLines(splitIntoLines(before), splitIntoLines(after))};
}

std::vector<FileChange> changesInScript(std::string_view script) {
    const QStringList lines = splitIntoLines(script);
    return script.contains("*** Begin Patch") ? changesInPatch(lines) : changesInHereDocuments(lines);
}

} // namespace fusion
