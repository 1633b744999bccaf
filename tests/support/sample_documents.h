#pragma once

#include <QStringList>

#include <map>

// PDFs and Word documents, made from their text.
namespace fusion {

/// What draws a text in 10 points, from the page's lower left corner. Chinese is in a font that is not embedded.
QByteArray textAtPoint(int x, int y, const QString& text);
/// The same for lines, one below the other.
QByteArray linesAtPoint(int x, int y, const QStringList& lines, int pitch = 12);

/// Letter pages, each from what draws it. `entries` are added to each page's dictionary.
QByteArray pdfDrawing(const QByteArrayList& pages, const QByteArray& entries = {});
/// A PDF with one line on each page. A page without text stands for a scan.
QByteArray pdfWith(const QStringList& pages);

QByteArray zipWith(const std::map<std::string, QByteArray>& files);
/// `body` is WordprocessingML with the prefix w. `parts` are further files of word/, each as its root's content.
QByteArray docxWith(const QByteArray& body, std::map<std::string, QByteArray> parts = {});
QByteArray wordParagraph(const QByteArray& text, const QByteArray& properties = {});
QByteArray wordTable(const QList<QByteArrayList>& rows);

} // namespace fusion
