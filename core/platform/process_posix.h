#pragma once

#include <cstdint>

// What Linux and macOS each add to the code that they share.
namespace fusion {

/// The last step of prepareProcess().
void prepareForSystem();
/// The size of this process's address space.
std::uint64_t mappedBytes();

} // namespace fusion
