#pragma once

#include "core/chat/error.h"
#include "core/text/json.h"

#include <QCache>

#include <functional>
#include <map>

namespace fusion {

/// Recent replies of the Responses protocol, for requests that refer to them. They are in memory alone. Each client
/// key has a store of its own, from which the least recently used go first. The gateway owns it, on its thread.
class ResponseStore {
public:
    explicit ResponseStore(qsizetype bytesPerKey = qsizetype{64} << 20) : bytesPerKey_(bytesPerKey) {}

    /// Puts the stored items in the place of each `item_reference`, and adds those of `previous_response_id`.
    Result<void> resolve(json::object& request, const std::string& keyName);

    /// What stores the reply to this resolved request. Empty if the request has `store: false`.
    std::function<void(const json::object& response)> keeperFor(const json::object& request,
                                                                const std::string& keyName);

private:
    struct Entry {
        std::string previousId;
        std::vector<std::string> lists; ///< A response's input and output, or one item, as JSON arrays.
        bool isItem = false;
    };
    using Entries = QCache<std::string, Entry>;

    Entries& entriesOf(const std::string& keyName);
    void insert(const std::string& keyName, std::string_view id, Entry entry);

    qsizetype bytesPerKey_;
    std::map<std::string, Entries> keys_;
};

} // namespace fusion
