#pragma once

#include <string>

namespace fusion {

/// A message that was made of Text::tr sentences in any language, in today's. It may date from before a change of
/// language, or come from another process. What the catalogue does not know stays as it is. For any thread.
std::string inCurrentLanguage(const std::string& message);

} // namespace fusion
