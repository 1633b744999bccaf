#include "core/agents/store/run_items.h"

namespace fusion {
namespace {

constexpr std::array<std::string_view, 2> itemTables{"fusion_run_inputs", "fusion_run_outputs"};

std::vector<Item> itemsIn(const Transaction& store, std::string_view table, const std::string& runId,
                          RunDetail detail) {
    constexpr std::int64_t longestInASummary = 500;
    std::vector<Item> items;
    const auto add = [&](const Row& row) {
        items.push_back({row.text(0), fromName<SlotType>(row.text(1)).value_or(SlotType::Text),
                         parseJson(row.text(2)).value_or(nullptr), row.text(3), row.text(4), row.text(5),
                         row.integer(6)});
    };
    const std::string isLong =
        detail == RunDetail::Whole ? "false" : std::format("octet_length(value) > {}", longestInASummary);
    store.database.forEach(std::format("SELECT key, type, iif({0}, 'null', value), filename, media_type, sha256, "
                                       "iif({0}, octet_length(value), size) FROM {1} WHERE run_id = ? ORDER BY rowid",
                                       isLong, table),
                           add, runId);
    return items;
}

Result<void> insertItems(const Transaction& store, std::string_view table, const std::string& runId,
                         const std::vector<Item>& items, const StagedFiles& files) {
    for (const Item& item : items) {
        store.database.execute(std::format("INSERT INTO {} VALUES (?, ?, ?, ?, ?, ?, ?, ?)", table), runId, item.key,
                               nameOf(item.type), writeJson(item.value), item.filename, item.mediaType, item.sha256,
                               item.size);
    }
    return keepFiles(store, files);
}

Result<void> readStoredItem(const QString& folder, Item& item) {
    return readStoredFile(folder, item.sha256).transform([&](const QByteArray& bytes) {
        if (item.isFile())
            item.bytes = bytes;
        else
            item.value = parseJson(QByteArrayView(bytes)).value_or(nullptr);
    });
}

} // namespace

Result<StagedFiles> stageItems(const QString& folder, const std::vector<Item>& items) {
    StagedFiles files;
    for (const Item& item : items) {
        if (item.sha256.empty())
            continue;
        Result<StagedFile> file = stageFile(folder, item.sha256, item.bytes);
        if (!file)
            return std::unexpected(file.error());
        files.push_back(std::move(*file));
    }
    return files;
}

Result<void> insertInputs(const Transaction& store, const std::string& runId, const std::vector<Item>& inputs,
                          const StagedFiles& files) {
    return insertItems(store, itemTables[0], runId, inputs, files);
}

Result<void> insertOutputs(const Transaction& store, const std::string& runId, const std::vector<Item>& outputs,
                           const StagedFiles& files) {
    return insertItems(store, itemTables[1], runId, outputs, files);
}

std::int64_t storedItemBytes(const Transaction& store, const std::string& runId) {
    std::int64_t bytes = 0;
    for (const std::string_view table : itemTables) {
        bytes += store.database.integer(
            std::format("SELECT sum(octet_length(value) + octet_length(filename) + size) FROM {} WHERE run_id = ?",
                        table),
            runId);
    }
    return bytes;
}

void deleteItems(const Transaction& store, const std::string& runId) {
    for (const std::string_view table : itemTables) {
        for (const Item& item : itemsIn(store, table, runId, RunDetail::Summary)) {
            if (!item.sha256.empty())
                releaseStoredFile(store, item.sha256);
        }
        store.database.execute(std::format("DELETE FROM {} WHERE run_id = ?", table), runId);
    }
}

AgentRun withItems(const Transaction& store, const Caller& caller, AgentRun run, RunDetail detail) {
    if (!caller.isPublic())
        run.inputs = itemsIn(store, itemTables[0], run.id, detail);
    run.outputs = itemsIn(store, itemTables[1], run.id, detail);
    return run;
}

AgentRun withStoredValues(const QString& folder, AgentRun run) {
    for (Item& input : run.inputs) {
        if (input.isLeftOut())
            std::ignore = readStoredItem(folder, input);
    }
    return run;
}

Result<Item> asDownload(const QString& folder, Item item) {
    if (const Result<void> read = item.sha256.empty() ? Result<void>() : readStoredItem(folder, item); !read)
        return std::unexpected(read.error());
    if (item.isFile())
        return item;
    const bool text = item.type == SlotType::Text && item.value.is_string();
    item.filename = item.key + (text ? ".txt" : ".json");
    item.mediaType = text ? "text/plain" : "application/json";
    item.bytes = QByteArray::fromStdString(text ? std::string(item.value.get_string()) : writeIndentedJson(item.value));
    item.value = nullptr;
    return item;
}

} // namespace fusion
