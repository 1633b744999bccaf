#pragma once

namespace fusion::wire {

/// Serves Chat Completions on a free port, which it prints, until it is killed.
/// A body that holds "[[tokens=N gap_us=G]]" gets N tokens, G microseconds apart. It is searched, never parsed.
/// GET /N/v1/models lists N models.
[[noreturn]] void provide();

} // namespace fusion::wire
