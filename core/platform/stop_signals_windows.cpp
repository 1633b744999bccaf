#include "core/platform/stop_signals.h"

#include "core/platform/handle_windows.h"

#include <QWinEventNotifier>

#include <atomic>

namespace fusion {

void onStopSignal(QObject& context, std::function<void()> action) {
    static const HANDLE wakeUp = CreateEventW(nullptr, FALSE, FALSE, nullptr);
    static std::atomic_bool asked;
    asked = false;
    QObject::connect(new QWinEventNotifier(wakeUp, &context), &QWinEventNotifier::activated, &context,
                     std::move(action));
    // It runs on a thread of its own.
    const PHANDLER_ROUTINE handler = [](DWORD event) -> BOOL {
        if (asked.exchange(true))
            return FALSE;
        SetEvent(wakeUp);
        // When the console closes, the process ends as soon as this returns, or else after five seconds.
        if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
            Sleep(INFINITE);
        return TRUE;
    };
    [[maybe_unused]] static const BOOL installed = SetConsoleCtrlHandler(handler, TRUE);
}

} // namespace fusion
