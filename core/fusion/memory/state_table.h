#pragma once

#include "core/storage/database.h"
#include "core/time/clock.h"

#include <list>

namespace fusion {

/// Texts by key: the table turn_state, and in front of it what may not be written down. Of that, the least
/// recently used goes when it passes its bound. Only the storage thread uses it.
class StateTable {
public:
    explicit StateTable(std::size_t mostBytesInMemory = std::size_t(64) << 20) : mostBytes_(mostBytesInMemory) {}

    std::optional<std::string> load(Database& database, const std::string& key, WallTime now);
    /// The key that starts so, if exactly one does.
    std::optional<std::string> onlyKeyStarting(Database& database, const std::string& stem) const;
    /// The disk gets `forDisk`, if there is one. Until the gateway stops, load() gives `exact`.
    void save(Database& database, const std::string& key, std::string exact, const std::optional<std::string>& forDisk,
              WallTime now);

private:
    struct Entry {
        std::string text;
        std::list<std::string>::iterator use;
    };

    void forget(const std::string& key);

    std::map<std::string, Entry> memory_;
    std::list<std::string> keysByUse_; ///< The most recent last.
    std::size_t bytes_ = 0;
    std::size_t mostBytes_;
};

} // namespace fusion
