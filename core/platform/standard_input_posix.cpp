#include "core/platform/standard_input.h"

#include <QSocketNotifier>

#include <unistd.h>

#include <array>
#include <cerrno>
#include <string>
#include <utility>

namespace fusion {

void onInputLines(QObject& context, std::size_t longest, std::function<void(std::string_view)> read,
                  std::function<void()> ended) {
    auto* notifier = new QSocketNotifier(STDIN_FILENO, QSocketNotifier::Read, &context);
    auto take = [=, read = std::move(read), ended = std::move(ended), line = std::string()]() mutable {
        std::array<char, 65536> bytes{};
        const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
        if (count < 0 && (errno == EINTR || errno == EAGAIN))
            return;
        if (count <= 0) {
            notifier->setEnabled(false);
            read(line);
            return ended();
        }
        for (const char byte : std::string_view(bytes.data(), count)) {
            if (byte == '\n')
                read(std::exchange(line, {}));
            else if (line.size() < longest)
                line += byte;
        }
    };
    QObject::connect(notifier, &QSocketNotifier::activated, &context, std::move(take));
}

} // namespace fusion
