#include "core/config/file/yaml_writer.h"

#include "core/config/schema/presets.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

namespace fusion {
namespace {

const QRegularExpression& commentPattern() {
    static const QRegularExpression pattern(R"((?:^|[ \t]+)#[^\n]*)", QRegularExpression::MultilineOption);
    return pattern;
}

void emitText(YAML::Emitter& out, const std::string& text) {
    static const QRegularExpression plain(R"(^(?!\w+:(?!//))[\p{L}\p{N}_/$][\p{L}\p{N} _./:${}-]*\z)");
    static const QRegularExpression paragraphs(R"(^\S[\P{C}\n]*\S\n\z)");
    if (toQString(text).contains(paragraphs) && !text.contains(" \n"))
        out << YAML::Literal << text.substr(0, text.size() - 1);
    else if (toQString(text).contains(plain) && plainScalar(text).is_string())
        out << text;
    else
        out << YAML::DoubleQuoted << text;
}

/// A list at the top is an item for a list that is written an item a line.
void emitValue(YAML::Emitter& out, const json::value& value, bool atTop = false) {
    if (const json::object* section = value.if_object()) {
        out << (section->empty() ? YAML::Flow : YAML::Block) << YAML::BeginMap;
        for (const auto& [key, child] : *section) {
            emitText(out << YAML::Key, std::string(key));
            emitValue(out << YAML::Value, child);
        }
        out << YAML::EndMap;
    } else if (const json::array* items = value.if_array()) {
        const std::string written = writeJson(value);
        const bool oneLine = !atTop && written.size() < 80 && !written.contains('{') && !written.contains('\\');
        out << (oneLine ? YAML::Flow : YAML::Block) << YAML::BeginSeq;
        for (const json::value& item : *items)
            emitValue(out, item);
        out << YAML::EndSeq;
    } else if (value.is_string()) {
        emitText(out, scalarText(value));
    } else if (value.is_null()) {
        out << YAML::Null;
    } else {
        out << scalarText(value);
    }
}

QStringList freshLines(const json::value& value, qsizetype indent) {
    YAML::Emitter out;
    emitValue(out, value, true);
    QStringList lines = QString::fromUtf8(out.c_str()).split('\n');
    for (QString& line : lines)
        line = line.trimmed().isEmpty() ? QString() : QString(indent, ' ') + line;
    return lines;
}

/// A key with its value, or a list's item.
struct Entry {
    std::string step;
    const json::value* value = nullptr;
    QStringList above; ///< Comments and blank lines.
    qsizetype first = 0;
    qsizetype end = 0;
};

std::vector<Entry> entriesOf(const json::value& value) {
    std::vector<Entry> entries;
    if (const json::object* section = value.if_object()) {
        for (const auto& entry : *section)
            entries.push_back({std::string(entry.key()), &entry.value()});
    } else if (const json::array* items = value.if_array()) {
        for (const json::value& item : *items)
            entries.push_back({std::to_string(entries.size()), &item});
    }
    return entries;
}

class Rewriter {
public:
    explicit Rewriter(const ConfigFile& file) : file_(file), lines_(toQString(file.text).split('\n')) {
        if (lines_.back().isEmpty())
            lines_.pop_back();
    }

    QStringList rewrite(const json::value& document) {
        if (file_.lines.empty())
            return lines_ + (entriesOf(document).empty() ? QStringList() : freshLines(document, 0));
        return block({}, document, 0, lines_.size()).value_or(freshLines(document, 0));
    }

private:
    /// The lines of a section or a list anew. Empty when it is not written an entry a line.
    std::optional<QStringList> block(const SettingPath& path, const json::value& wanted, qsizetype first,
                                     qsizetype end) {
        const json::value& written = valueAt(file_.document, path);
        std::vector<Entry> old = entriesOf(written);
        if (written.kind() != wanted.kind() || old.empty() || (entriesOf(wanted).empty() && !path.empty()))
            return std::nullopt;
        const std::optional<qsizetype> indent = locate(old, path, first, end);
        if (!indent)
            return std::nullopt;

        const std::vector<Entry> entries = entriesOf(wanted);
        QStringList result = std::exchange(old.front().above, {});
        QStringList closing = lines_.sliced(old.back().end, end - old.back().end);
        for (const Entry& entry : entries) {
            const json::value alone = wanted.is_array() ? json::value(json::array(1, *entry.value))
                                                        : json::value(json::object{{entry.step, *entry.value}});
            const auto same = std::ranges::find_if(old, [&](const Entry& other) {
                return wanted.is_object() ? other.step == entry.step : isSameItem(*other.value, *entry.value);
            });
            if (same == old.end()) {
                result += freshLines(alone, *indent);
                continue;
            }
            result += same->above + changed(path, *same, *entry.value, freshLines(alone, *indent));
            old.erase(same);
        }
        for (const Entry& removed : old)
            result += removed.above;
        return result + closing;
    }

    QStringList changed(SettingPath path, const Entry& entry, const json::value& wanted, QStringList fresh) {
        if (identical(*entry.value, wanted))
            return lines_.sliced(entry.first, entry.end - entry.first);
        const bool isItem = valueAt(file_.document, path).is_array();
        path.push_back(entry.step);
        const QString opening = lines_[entry.first];
        if (isItem) {
            // Without its dash an item is a section like any other.
            const qsizetype dash = opening.indexOf('-');
            lines_[entry.first][dash] = ' ';
            if (auto lines = block(path, wanted, entry.first, entry.end); lines && lines->front().size() > dash) {
                lines->front()[dash] = '-';
                return *lines;
            }
        } else if (const auto lines = block(path, wanted, entry.first + 1, entry.end)) {
            return QStringList{opening} + *lines;
        }
        if (const QString comment = commentPattern().match(opening).captured();
            !writeJson(*entry.value).contains(comment.trimmed().toStdString()))
            fresh.front() += comment;
        return fresh;
    }

    /// Finds the lines of each entry, and gives their indentation.
    std::optional<qsizetype> locate(std::vector<Entry>& entries, const SettingPath& path, qsizetype first,
                                    qsizetype end) const {
        static const QRegularExpression keyStart(R"(^( *)[^\s\[{-])");
        static const QRegularExpression itemStart("^( *)- ");
        const bool isList = valueAt(file_.document, path).is_array();
        qsizetype indent = 0;
        for (qsizetype earliest = first; Entry & entry : entries) {
            SettingPath below = path;
            below.push_back(entry.step);
            entry.first = file_.lines.at(below);
            const auto start = (isList ? itemStart : keyStart).match(lines_.value(entry.first));
            if (entry.first < earliest || entry.first >= end || !start.hasMatch())
                return std::nullopt;
            indent = start.capturedLength(1);
            earliest = entry.first + 1;
        }
        const QRegularExpression between(QString(R"(^\s*$|^ {0,%1}#)").arg(indent));
        for (std::size_t at = 0; at < entries.size(); ++at) {
            Entry& entry = entries[at];
            entry.above = lines_.sliced(first, entry.first - first);
            entry.end = at + 1 < entries.size() ? entries[at + 1].first : end;
            while (lines_[entry.end - 1].contains(between))
                --entry.end;
            first = entry.end;
        }
        return indent;
    }

    static bool isSameItem(const json::value& left, const json::value& right) {
        return left.is_object() && right.is_object() ? providerName(left) == providerName(right)
                                                     : identical(left, right);
    }

    const ConfigFile& file_;
    QStringList lines_;
};

} // namespace

std::string rewrittenText(const ConfigFile& file, const json::value& document) {
    // YAML has more forms than an edit by lines can follow, anchors among them. JSON is one that always holds.
    for (const QStringList& lines : {Rewriter(file).rewrite(document), freshLines(document, 0)}) {
        const std::string text = lines.join('\n').toStdString() + '\n';
        if (const Result<ConfigFile> read = readConfigFile(text, {}); read && identical(read->document, document))
            return text;
    }
    return writeIndentedJson(document);
}

bool losesComments(std::string_view before, std::string_view after) {
    for (const QRegularExpressionMatch& comment : commentPattern().globalMatch(toQString(before))) {
        if (!after.contains(comment.captured().trimmed().toStdString()))
            return true;
    }
    return false;
}

} // namespace fusion
