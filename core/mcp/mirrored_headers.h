#pragma once

#include "core/chat/request.h"

namespace fusion {

/// The HTTP headers in which the stateless revision repeats parts of a request: its method, its tool, and the arguments
/// that the tool's schema marks with `x-mcp-header`.
class MirroredHeaders {
public:
    /// Gives false for a tool whose marks break the specification's rules, and which must then not be used.
    bool learn(const json::value& tool);
    Headers of(const json::value& request) const;

private:
    /// The path to each marked argument, by its header.
    using Marks = std::map<std::string, std::vector<std::string>>;

    static bool collect(const json::value& schema, const std::vector<std::string>& path, Marks& marks);

    std::map<std::string, Marks, std::less<>> tools_;
};

} // namespace fusion
