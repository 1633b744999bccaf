#pragma once

#include "core/chat/request.h"

namespace fusion {

/// A conversation as text, in about these tokens. The newest request and the instructions of the client
/// and the project always stay; tool calls and shortened results are written out; the oldest of the
/// rest goes first. In mid-turn, results are shortened only as far as the room demands. A lone question stays as it is.
std::string transcriptOf(const Request& request, std::int64_t tokens);

} // namespace fusion
