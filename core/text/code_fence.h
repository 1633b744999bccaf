#pragma once

#include <string>
#include <string_view>

namespace fusion {

/// Follows Markdown line by line, and knows whether it is inside fenced code.
class CodeFence {
public:
    bool isOpen() const { return !opening_.empty(); }
    void read(std::string_view line);

private:
    std::string opening_;
};

} // namespace fusion
