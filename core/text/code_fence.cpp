#include "core/text/code_fence.h"

#include "core/text/strings.h"

namespace fusion {

void CodeFence::read(std::string_view line) {
    line = trimmed(line);
    if (!line.starts_with("```") && !line.starts_with("~~~"))
        return;
    const std::string_view marks = line.substr(0, line.find_first_not_of(line.front()));
    const std::string_view rest = line.substr(marks.size());
    if (!isOpen() && !rest.contains('`'))
        opening_ = marks;
    else if (rest.empty() && marks.starts_with(opening_))
        opening_.clear();
}

} // namespace fusion
