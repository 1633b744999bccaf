#pragma once

#include "core/agents/knowledge/passage.h"
#include "core/chat/document_text.h"

namespace fusion {

constexpr int passageTokens = 300;

/// Cuts at headings and pages, and within them at paragraphs, lines or sentences. Only blanks are lost.
/// A table is cut between its rows, and each piece starts with its header. The name tells whether it is a CSV file.
std::vector<Passage> cutIntoPassages(const DocumentText& document, std::string_view filename = {});

} // namespace fusion
