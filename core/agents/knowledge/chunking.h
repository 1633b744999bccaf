#pragma once

#include "core/agents/knowledge/passage.h"
#include "core/chat/document_text.h"

namespace fusion {

constexpr int passageTokens = 300;

/// Cuts at headings and pages, and within them at paragraphs, lines or sentences. Only blanks are lost.
std::vector<Passage> cutIntoPassages(const DocumentText& document);

} // namespace fusion
