#pragma once

#include <string_view>

namespace fusion {

/// Whether a reviewer's text lets the draft go out as it is. A doubtful one does not, since a needless revision
/// costs less than a missed fault.
bool approves(std::string_view review);

} // namespace fusion
