#pragma once

namespace fusion {

class Clock;
class Dispatcher;
class Storage;

/// Freed memory is kept while requests come, since each would otherwise fault its pages in again. This gives it back
/// some seconds after the last one, for as long as the dispatcher lives.
void releaseMemoryWhenIdle(Dispatcher& dispatcher, Storage& storage, Clock& clock);

} // namespace fusion
