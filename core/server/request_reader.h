#pragma once

#include "core/chat/error.h"
#include "core/server/request_head.h"

#include <memory>

namespace fusion {

constexpr std::uint32_t maxHeadBytes = 64 * 1024;

/// Parses the bytes of one request. Boost.Beast does the work, behind this class since its headers are slow to compile.
class RequestReader {
public:
    RequestReader();
    ~RequestReader();

    // Both drop from `bytes` what they have used. The rest must come again, with what follows it.
    /// True once the head is whole.
    Result<bool> readHead(std::string_view& bytes);
    /// True once the request is whole.
    Result<bool> readBody(std::string_view& bytes, std::int64_t maxBytes);

    /// As much of it as has come.
    RequestHead head() const;
    /// Whether a body follows that may be larger than a head can be.
    bool hasLargeBody() const;
    std::string takeBody();

private:
    class Parser;

    std::unique_ptr<Parser> parser_;
};

Error refusal(int status, std::string message);

} // namespace fusion
