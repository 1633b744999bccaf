// A .docx is a ZIP archive of XML parts (ECMA-376, WordprocessingML).
#include "app/desktop/reader/parsed_pages.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

#include <zip.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

/// By the id of a paragraph style: what starts such a paragraph in Markdown.
using StyleMarks = std::map<QString, QString>;

QString valueOf(const QXmlStreamReader& xml, QLatin1StringView name = "val"_L1) {
    for (const QXmlStreamAttribute& attribute : xml.attributes()) {
        if (attribute.name() == name)
            return attribute.value().toString();
    }
    return {};
}

/// A style's id is in the author's language, and its name is not.
StyleMarks styleMarksIn(const QByteArray& part) {
    StyleMarks marks;
    QString id;
    for (QXmlStreamReader xml(part); !xml.atEnd();) {
        const QString name = xml.readNext() == QXmlStreamReader::StartElement ? xml.name().toString() : QString();
        if (name == "style")
            id = valueOf(xml, "styleId"_L1);
        else if (name == "name" && valueOf(xml).startsWith("heading ", Qt::CaseInsensitive))
            marks[id] = QString(std::clamp(valueOf(xml).sliced(8).toInt(), 1, 6), '#') + ' ';
        else if (name == "numPr")
            marks.try_emplace(id, "- ");
    }
    return marks;
}

class WordPart {
public:
    WordPart(const QByteArray& part, const StyleMarks& styles) : xml_(part), styles_(styles) {}

    std::optional<QString> read() {
        const QString text = xml_.readNextStartElement() ? contents() : QString();
        return xml_.hasError() ? std::nullopt : std::optional(text.trimmed());
    }

private:
    /// The text of the current element's children.
    QString contents() {
        QString text;
        while (xml_.readNextStartElement())
            text += element();
        return text;
    }

    QString element() {
        static const std::map<QString, QString> signs{
            {"tab", "\t"}, {"ptab", "\t"}, {"br", "\n"}, {"cr", "\n"}, {"noBreakHyphen", "-"}};
        // What tracked changes took out, tab stops, and the second copy of a text box.
        static const QStringList unread{"del", "moveFrom", "pPrChange", "tabs", "rt", "Fallback"};
        const QString name = xml_.name().toString();
        if (name == "t")
            return xml_.readElementText(QXmlStreamReader::SkipChildElements);
        if (signs.contains(name) || unread.contains(name)) {
            xml_.skipCurrentElement();
            return signs.contains(name) ? signs.at(name) : QString();
        }
        if (name == "p" || name == "tbl" || name == "tr" || name == "tc")
            return name == "p" ? paragraph() : name == "tbl" ? table() : name == "tr" ? row() : cell();
        const QString note = "[^" + name.left(1) + valueOf(xml_, "id"_L1) + ']';
        if (name == "footnoteReference" || name == "endnoteReference")
            return note + contents();
        if (name == "footnote" || name == "endnote") {
            const QString text = contents().trimmed();
            return text.isEmpty() ? text : note + ": " + text + "\n\n";
        }
        if (name == "pStyle" && styles_.contains(valueOf(xml_)))
            mark_ = styles_.at(valueOf(xml_));
        else if (name == "numId" && !mark_.startsWith('#'))
            mark_ = valueOf(xml_) == "0" ? "" : "- ";
        else if (name == "gridSpan")
            table_.span = std::clamp(valueOf(xml_).toInt(), 1, mostColumns);
        else if (name == "gridBefore")
            table_.row.resize(std::clamp(valueOf(xml_).toInt(), 0, mostColumns));
        else if (name == "vMerge")
            table_.continued = valueOf(xml_) != "restart";
        return contents();
    }

    QString paragraph() {
        const QString outer = std::exchange(mark_, {});
        const QString text = contents().trimmed();
        const QString mark = std::exchange(mark_, outer);
        return text.isEmpty() ? text : mark + text + "\n\n";
    }

    QString table() {
        const Table outer = std::exchange(table_, {});
        const QString text = contents();
        table_ = outer;
        return text + '\n';
    }

    QString row() {
        contents();
        const QString rule = table_.above.isEmpty() ? '|' + u" --- |"_s.repeated(table_.row.size()) + '\n' : QString();
        table_.above = std::exchange(table_.row, {});
        return table_.above.isEmpty() ? QString() : "| " + table_.above.join(" | ") + " |\n" + rule;
    }

    /// A cell that is merged with the one above repeats it, so that each row can be read by itself.
    QString cell() {
        const QString text = contents().simplified().replace('|', "\\|");
        table_.row << (std::exchange(table_.continued, false) ? table_.above.value(table_.row.size()) : text);
        table_.row.resize(table_.row.size() + std::exchange(table_.span, 1) - 1);
        return {};
    }

    struct Table {
        QStringList above;
        QStringList row;
        int span = 1;
        bool continued = false;
    };
    static constexpr int mostColumns = 64;

    QXmlStreamReader xml_;
    const StyleMarks& styles_;
    QString mark_;
    Table table_;
};

/// None if it is missing or damaged. The process's limit bounds its size, whatever the archive claims.
std::optional<QByteArray> unpacked(zip_t* archive, const QString& name) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen(archive, qUtf8Printable(name), 0),
                                                                  zip_fclose);
    QByteArray bytes;
    std::array<char, 1 << 16> buffer{};
    zip_int64_t count = -1;
    while (file && (count = zip_fread(file.get(), buffer.data(), buffer.size())) > 0)
        bytes.append(buffer.data(), count);
    return count == 0 ? std::optional(bytes) : std::nullopt;
}

} // namespace

ParsedPages parseWordDocument(const QByteArray& bytes) {
    const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
        zip_open_from_source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), ZIP_RDONLY, nullptr),
        zip_discard);
    if (!archive)
        return std::unexpected(ParseFault::DamagedArchive);
    QStringList names;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive.get(), 0); ++index)
        names << QString::fromUtf8(zip_get_name(archive.get(), index, 0));
    names.sort();
    const StyleMarks styles = styleMarksIn(unpacked(archive.get(), "word/styles.xml").value_or(QByteArray()));
    QStringList texts;
    for (const char* kind : {"document", "footnotes", "endnotes", "header", "footer"}) {
        for (const QString& name : names.filter(QRegularExpression(uR"(^word/%1\d*\.xml$)"_s.arg(kind)))) {
            const std::optional<QString> text = unpacked(archive.get(), name).and_then([&](const QByteArray& part) {
                return WordPart(part, styles).read();
            });
            if (!text)
                return std::unexpected(ParseFault::DamagedArchive);
            texts << *text;
        }
        if (texts.isEmpty())
            return std::unexpected(ParseFault::NotWord);
    }
    texts.removeDuplicates();
    texts.removeAll(QString());
    return QStringList{texts.join("\n\n")};
}

} // namespace fusion
