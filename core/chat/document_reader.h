#pragma once

#include "core/chat/document_text.h"

// The document reader: the desktop program, started to parse one PDF or archive from its standard input.
namespace fusion {

constexpr std::string_view documentReaderFlag = "--internal-read-document";
constexpr int mostPdfPages = 2000;
constexpr qsizetype mostDocumentTextMb = 32;

/// Each is an exit status of that process, which does not know the user's language.
enum class ParseFault {
    DamagedPdf = 10,
    LockedPdf,
    TooManyPages,
    TooMuchText,
    NoCharacterMaps,
    DamagedArchive,
    NotWord
};

std::expected<DocumentText, std::string> readInChildProcess(const QByteArray& bytes, const ProcessLimits& limits);

} // namespace fusion
