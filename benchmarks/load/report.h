#pragma once

#include <cstdio>
#include <format>

namespace fusion {

/// Prints one line of a benchmark's or a trial's figures.
template <typename... Values>
void report(std::format_string<Values...> form, Values&&... values) {
    std::puts(std::format(form, std::forward<Values>(values)...).c_str());
    std::fflush(stdout);
}

} // namespace fusion
