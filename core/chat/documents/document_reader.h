#pragma once

#include "core/chat/document_text.h"

// The document reader: this program, started again to parse one PDF or archive from its standard input.
namespace fusion {

std::expected<DocumentText, std::string> readInChildProcess(const QByteArray& bytes, const ProcessLimits& limits);

/// For the start of main(). In the document reader it does that work, and does not return.
void runIfDocumentReader(int argc, char** argv);

} // namespace fusion
