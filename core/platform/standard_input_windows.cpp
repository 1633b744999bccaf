#include "core/platform/standard_input.h"

#include "core/platform/handle_windows.h"

#include <QPointer>

#include <array>
#include <string>
#include <thread>
#include <utility>

namespace fusion {

// Windows cannot tell when a pipe has something to read, so a thread waits in the read.
void onInputLines(QObject& context, std::size_t longest, std::function<void(std::string_view)> read,
                  std::function<void()> ended) {
    // Not the context's child, which might be deleted while the thread calls it.
    auto* relay = new QObject;
    std::thread([=, owner = QPointer(&context), read = std::move(read), ended = std::move(ended)] {
        const auto deliver = [&](const auto& call) {
            QMetaObject::invokeMethod(relay, [&] { owner ? call() : void(); }, Qt::BlockingQueuedConnection);
        };
        std::string line;
        std::array<char, 65536> bytes{};
        const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
        for (DWORD count = 0; ReadFile(input, bytes.data(), bytes.size(), &count, nullptr) && count > 0;) {
            for (const char byte : std::string_view(bytes.data(), count)) {
                if (byte == '\n')
                    deliver([&] { read(std::exchange(line, {})); });
                else if (line.size() < longest)
                    line += byte;
            }
        }
        deliver([&] { read(line); });
        deliver(ended);
        relay->deleteLater();
    }).detach();
}

} // namespace fusion
