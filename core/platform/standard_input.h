#pragma once

#include <QObject>

#include <functional>
#include <string_view>

namespace fusion {

/// Calls `read` with each line of standard input, from the context's event loop, and then `ended`. A line of more than
/// `longest` bytes is cut there.
void onInputLines(QObject& context, std::size_t longest, std::function<void(std::string_view)> read,
                  std::function<void()> ended);

} // namespace fusion
