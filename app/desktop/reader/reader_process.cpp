#include "app/desktop/reader/reader_process.h"

#include "app/desktop/reader/parsed_pages.h"
#include "core/platform/process.h"

#include <QCoreApplication>
#include <QFile>

#include <utility>

namespace fusion {
namespace {

int writePages(const QStringList& pages) {
    QByteArrayList texts;
    for (QString page : pages)
        texts << page.remove(QChar::Null).toUtf8();
    const QByteArray all = texts.join('\0');
    if (all.size() > mostDocumentTextMb << 20)
        return std::to_underlying(ParseFault::TooMuchText);
    QFile output;
    return output.open(stdout, QIODevice::WriteOnly) && output.write(all) == all.size() && output.flush() ? 0 : 1;
}

} // namespace

void runIfDocumentReader(int argc, char** argv) {
    if (argc < 2 || argv[1] != documentReaderFlag)
        return;
    prepareProcess();
    const QCoreApplication application(argc, argv);
    adoptLimits(QCoreApplication::arguments());
    QFile input;
    const QByteArray bytes = input.open(stdin, QIODevice::ReadOnly) ? input.readAll() : QByteArray();
    const ParsedPages pages = isPdf(bytes) ? parsePdf(bytes) : parseWordDocument(bytes);
    std::_Exit(pages ? writePages(*pages) : std::to_underlying(pages.error()));
}

} // namespace fusion
