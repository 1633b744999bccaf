#pragma once

#include "core/agents/contract/faults.h"
#include "core/text/json.h"
#include "core/time/clock.h"

#include <vector>

// What an agent takes, what it gives, and what it may use: a draft, read and checked.
namespace fusion {

enum class SlotType { Text, Json, StructuredJson, File, Image };
constexpr auto enumNames(SlotType) {
    return std::to_array<std::string_view>({"text", "json", "structured_json", "file", "image"});
}

constexpr std::array inputTypes{SlotType::Text, SlotType::Json, SlotType::File, SlotType::Image};
constexpr std::array outputTypes{SlotType::Text, SlotType::StructuredJson, SlotType::File, SlotType::Image};

struct Slot {
    std::string key;
    SlotType type = SlotType::Text;
    bool required = false; ///< Of an input. Every output is.
    std::string description;
    json::value schema;    ///< Null for any JSON.
    std::string filename;  ///< Of a file output.
    std::string mediaType; ///< Likewise.

    bool isJson() const { return type == SlotType::Json || type == SlotType::StructuredJson; }
    bool isFile() const { return type == SlotType::File || type == SlotType::Image; }
};

struct ModelBinding {
    std::string model = "fusion-auto";
    bool allowDowngrade = true;
    std::optional<double> temperature;
    std::optional<std::int64_t> maxTokens;
};

struct RagBinding {
    std::string agentId; ///< Empty for the run's own agent.
    int topK = 5;
    std::string query; ///< A template. Empty for the inputs' text.
};

struct McpBinding {
    std::string agentId; ///< Empty for the run's own agent.
    std::vector<std::string> allowedTools;
    int maxSteps = 8;
    Milliseconds timeout = std::chrono::seconds(60);
    bool allowPublic = false;
};

struct StorageBinding {
    int maxFileMb = 20;
};

struct ImageBinding {
    std::string model; ///< As provider/id.
    std::string size;
};

struct Contract {
    std::string description;
    std::string instructions;
    std::vector<Slot> inputs;
    std::vector<Slot> outputs;
    ModelBinding model;
    std::optional<RagBinding> rag;
    std::optional<McpBinding> mcp;
    StorageBinding storage;
    std::optional<ImageBinding> images;
};

/// The error is a 422 that names every fault.
Result<Contract> readContract(const json::value& draft);

} // namespace fusion
