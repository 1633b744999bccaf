#include "core/fusion/memory/state_table.h"

#include <set>

namespace fusion {
namespace {

std::size_t bytesOfEntry(const std::string& key, const std::string& text) {
    constexpr std::size_t bookkeeping = 200;
    return 2 * key.size() + text.size() + bookkeeping;
}

} // namespace

std::optional<std::string> StateTable::load(Database& database, const std::string& key, WallTime now) {
    std::optional<std::string> text;
    bool stale = false;
    database.forEach(
        "SELECT value, used_at FROM turn_state WHERE key = ?",
        [&](const Row& row) {
            text = row.text(0);
            stale = now - WallTime(Milliseconds(row.integer(1))) > std::chrono::days(1);
        },
        key);
    if (stale)
        database.execute("UPDATE turn_state SET used_at = ? WHERE key = ?", now, key);
    const auto held = memory_.find(key);
    if (held == memory_.end())
        return text;
    keysByUse_.splice(keysByUse_.end(), keysByUse_, held->second.use);
    return held->second.text;
}

std::optional<std::string> StateTable::onlyKeyStarting(Database& database, const std::string& stem) const {
    const std::string beyond = stem + '~';
    std::set<std::string> keys;
    database.forEach(
        "SELECT key FROM turn_state WHERE key >= ? AND key < ? LIMIT 2",
        [&](const Row& row) { keys.insert(row.text(0)); }, stem, beyond);
    for (auto held = memory_.lower_bound(stem); held != memory_.end() && held->first < beyond && keys.size() < 2;
         ++held)
        keys.insert(held->first);
    return keys.size() == 1 ? std::optional(*keys.begin()) : std::nullopt;
}

void StateTable::save(Database& database, const std::string& key, std::string exact,
                      const std::optional<std::string>& forDisk, WallTime now) {
    forget(key);
    if (forDisk)
        database.execute("REPLACE INTO turn_state (key, used_at, value) VALUES (?, ?, ?)", key, now, *forDisk);
    if (forDisk == exact)
        return;
    bytes_ += bytesOfEntry(key, exact);
    memory_.emplace(key, Entry{std::move(exact), keysByUse_.insert(keysByUse_.end(), key)});
    while (bytes_ > mostBytes_)
        forget(keysByUse_.front());
}

void StateTable::forget(const std::string& key) {
    const auto held = memory_.find(key);
    if (held == memory_.end())
        return;
    bytes_ -= bytesOfEntry(key, held->second.text);
    keysByUse_.erase(held->second.use);
    memory_.erase(held);
}

} // namespace fusion
