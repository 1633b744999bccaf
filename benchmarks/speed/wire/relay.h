#pragma once

namespace fusion::wire {

/// Copies the bytes of each connection to and from a port of this machine, and looks at none. It prints its own port.
[[noreturn]] void relay(int providerPort);

} // namespace fusion::wire
