#include "core/server/response_store.h"

#include "core/protocol/extras.h"
#include "core/protocol/responses/responses.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace fusion {
namespace {

std::string previousIdOf(const json::object& request) {
    const json::string* id = fieldIn(request, "previous_response_id").if_string();
    return id ? std::string(*id) : std::string();
}

bool isItemReference(const json::value& item) {
    if (member(item, "type").is_null())
        return member(item, "id").is_string() && member(item, "role").is_null();
    return stringAt(item, "type") == "item_reference";
}

Error notStored(std::string_view id, std::string field) {
    constexpr std::size_t longestQuote = 100;
    return {.kind = ErrorKind::NotFound,
            .status = 400,
            .message = Text::tr("%1: \"%2\" was not found. The gateway keeps recent replies until it restarts, except "
                                "those with store: false. Send the whole conversation as input.")
                           .arg(field, firstBytes(id, longestQuote)),
            .field = std::move(field)};
}

json::array storedItems(const std::string& list) {
    json::value items = parseJson(list).value_or(json::array());
    return std::move(items.get_array());
}

} // namespace

Result<void> ResponseStore::resolve(json::object& request, const std::string& keyName) {
    Entries& entries = entriesOf(keyName);
    // One id can stand for much, so a small request could otherwise grow without bound.
    qsizetype room = bytesPerKey_;
    json::value* input = request.if_contains("input");
    for (std::size_t index = 0; input && input->is_array() && index < input->get_array().size(); ++index) {
        json::value& item = input->get_array()[index];
        if (!isItemReference(item))
            continue;
        const Entry* entry = entries.object(std::string(stringAt(item, "id")));
        if (!entry || !entry->isItem)
            return std::unexpected(notStored(stringAt(item, "id"), std::format("input[{}].id", index)));
        room -= std::ssize(entry->lists.front());
        if (room < 0)
            return std::unexpected(invalidRequest(Text::tr("The items that input refers to are too large."), "input"));
        item = std::move(storedItems(entry->lists.front()).at(0));
    }

    request.erase(previousItemsKey);
    std::vector<const Entry*> chain;
    for (std::string id = previousIdOf(request); !id.empty(); id = chain.back()->previousId) {
        chain.push_back(entries.object(id));
        if (!chain.back() || chain.back()->isItem)
            return std::unexpected(notStored(id, "previous_response_id"));
    }
    if (chain.empty())
        return {};
    json::array& previous = request[previousItemsKey].emplace_array();
    for (const Entry* entry : chain | std::views::reverse) {
        for (const std::string& list : entry->lists)
            std::ranges::move(storedItems(list), std::back_inserter(previous));
    }
    return {};
}

std::function<void(const json::object&)> ResponseStore::keeperFor(const json::object& request,
                                                                  const std::string& keyName) {
    if (fieldIn(request, "store") == false)
        return {};
    return [this, keyName, previousId = previousIdOf(request),
            input = writeJson(inputItemsOf(request))](const json::object& response) {
        const json::value& output = response.at("output");
        insert(keyName, response.at("id").as_string(), {previousId, {input, writeJson(output)}});
        for (const json::value& item : output.as_array()) {
            if (const std::string_view id = stringAt(item, "id"); !id.empty())
                insert(keyName, id, {.lists = {'[' + writeJson(item) + ']'}, .isItem = true});
        }
    };
}

ResponseStore::Entries& ResponseStore::entriesOf(const std::string& keyName) {
    return keys_.try_emplace(keyName, bytesPerKey_).first->second;
}

void ResponseStore::insert(const std::string& keyName, std::string_view id, Entry entry) {
    qsizetype bytes = 256; // What an entry takes besides its text.
    for (const std::string& list : entry.lists)
        bytes += std::ssize(list);
    entriesOf(keyName).insert(std::string(id), new Entry(std::move(entry)), bytes);
}

} // namespace fusion
