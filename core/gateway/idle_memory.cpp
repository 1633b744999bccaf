#include "core/gateway/idle_memory.h"

#include "core/fusion/dispatcher.h"
#include "core/platform/process.h"
#include "core/storage/storage.h"
#include "core/time/countdown.h"

namespace fusion {

void releaseMemoryWhenIdle(Dispatcher& dispatcher, Storage& storage, Clock& clock) {
    const auto quiet = std::make_shared<Countdown>(clock, [&storage] {
        storage.post([](Database& database) {
            database.execute("PRAGMA shrink_memory");
            releaseFreeMemory();
        });
    });
    const auto waitAgain = [quiet] { quiet->restart(std::chrono::seconds(5)); };
    QObject::connect(&dispatcher, &Dispatcher::changed, &dispatcher, waitAgain);
    waitAgain();
}

} // namespace fusion
