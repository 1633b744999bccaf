#include "tests/support/sample_documents.h"

#include <QFile>
#include <QStringEncoder>
#include <QTemporaryDir>

#include <zip.h>

#include <format>

namespace fusion {

QByteArray textAtPoint(int x, int y, const QString& text) {
    const bool latin = QString::fromLatin1(text.toLatin1()) == text;
    const QByteArray codes = latin ? text.toLatin1() : QStringEncoder(QStringConverter::Utf16BE)(text);
    return QByteArray::fromStdString(
        std::format("BT /{} 10 Tf {} {} Td <{}> Tj ET\n", latin ? 'L' : 'C', x, y, codes.toHex().toStdString()));
}

QByteArray linesAtPoint(int x, int y, const QStringList& lines, int pitch) {
    QByteArray drawing;
    for (const QString& line : lines)
        drawing += textAtPoint(x, std::exchange(y, y - pitch), line);
    return drawing;
}

QByteArray pdfDrawing(const QByteArrayList& pages, const QByteArray& entries) {
    QByteArrayList objects{
        "<</Type/Catalog/Pages 2 0 R>>",
        {},
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font/Subtype"
        "/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>"};
    QByteArray kids;
    for (const QByteArray& page : pages) {
        objects << "<</Length " + QByteArray::number(page.size()) + ">>\nstream\n" + page + "\nendstream";
        objects << "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</L 3 0 R/C 4 0 R>>>>" + entries +
                       "/Contents " + QByteArray::number(objects.size()) + " 0 R>>";
        kids += QByteArray::number(objects.size()) + " 0 R ";
    }
    objects[1] = "<</Type/Pages/Count " + QByteArray::number(pages.size()) + "/Kids[" + kids + "]>>";

    std::string pdf = "%PDF-1.4\n";
    std::string index = std::format("xref\n0 {}\n0000000000 65535 f \n", objects.size() + 1);
    for (int number = 1; const QByteArray& object : std::as_const(objects)) {
        index += std::format("{:010} 00000 n \n", pdf.size());
        pdf += std::format("{} 0 obj\n{}\nendobj\n", number++, object.toStdString());
    }
    return QByteArray::fromStdString(std::format("{}{}trailer\n<</Size {}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", pdf,
                                                 index, objects.size() + 1, pdf.size()));
}

QByteArray pdfWith(const QStringList& pages) {
    QByteArrayList drawings;
    for (const QString& page : pages)
        drawings << textAtPoint(20, 700, page);
    return pdfDrawing(drawings);
}

QByteArray zipWith(const std::map<std::string, QByteArray>& files) {
    const QTemporaryDir folder;
    QFile file(folder.filePath("archive"));
    zip_t* archive = zip_open(qPrintable(file.fileName()), ZIP_CREATE, nullptr);
    for (const auto& [name, bytes] : files)
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    if (zip_close(archive) != 0 || !file.open(QIODevice::ReadOnly))
        qFatal("Cannot make an archive");
    return file.readAll();
}

QByteArray docxWith(const QByteArray& body, std::map<std::string, QByteArray> parts) {
    parts["document"] = "<w:body>" + body + "</w:body>";
    std::map<std::string, QByteArray> files;
    for (const auto& [name, content] : parts) {
        files["word/" + name + ".xml"] = QByteArray::fromStdString(
            std::format(R"(<w:{0} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">{1}</w:{0}>)",
                        name, content.toStdString()));
    }
    return zipWith(files);
}

QByteArray wordParagraph(const QByteArray& text, const QByteArray& properties) {
    return "<w:p><w:pPr>" + properties + "</w:pPr><w:r><w:t>" + text + "</w:t></w:r></w:p>";
}

QByteArray wordTable(const QList<QByteArrayList>& rows) {
    QByteArray table;
    for (const QByteArrayList& row : rows) {
        table += "<w:tr>";
        for (const QByteArray& cell : row)
            table += "<w:tc>" + (cell.startsWith('<') ? cell : wordParagraph(cell)) + "</w:tc>";
        table += "</w:tr>";
    }
    return "<w:tbl>" + table + "</w:tbl>";
}

} // namespace fusion
