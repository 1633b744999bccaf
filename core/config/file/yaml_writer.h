#pragma once

#include "core/config/file/yaml_reader.h"

namespace fusion {

/// The file's text, changed to say what the document says. Lines whose values stay are kept as they are,
/// and so are the comments between them.
std::string rewrittenText(const ConfigFile& file, const json::value& document);

bool losesComments(std::string_view before, std::string_view after);

} // namespace fusion
