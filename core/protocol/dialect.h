#pragma once

#include "core/text/enum_names.h"

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>

namespace fusion {

/// A change to requests that some models need. resources/provider_phrases.json says which refusal asks for which.
enum class Adjustment {
    MaxCompletionTokens,
    MergeMessages,
    NoSystemRole,
    NoCacheMarks,
    NoImages,
    NoFiles,
    NoBetaHeaders,
    NoServerTools,
    PlainTools, ///< Only functions, and none in a namespace.
    PlainSchemas,
    PlainCallIds,
    ShortCallIds,
    FillReasoning,
    FillSignatures,
    AlwaysStream,
    NeverStream,
    WithoutReasoning,     ///< This history's reasoning and signatures are not replayed.
    WithoutThinking,      ///< This request asks for no thinking.
    NoThinkingWhenForced, ///< Thinking is off while a tool call is forced.
    NoForcedTools,        ///< The prompt asks for the call instead.
    NoPrefill,            ///< The history ends with a user's message.
    NoSchemaFormat,       ///< An output schema goes into the prompt.
    WithoutSchemaFormat,  ///< This request's does.
    JsonInPrompt,         ///< The prompt asks for JSON whenever the format does.
    StrictSchemas,        ///< Those that the provider enforces are fitted to what its grammar can hold.
    ObjectSchemas,        ///< A function's parameters are one object, and no union.
    PlainPatterns,
    NoPatterns,
};
constexpr auto enumNames(Adjustment) {
    return std::to_array<std::string_view>({"max_completion_tokens",
                                            "merge_messages",
                                            "no_system_role",
                                            "no_cache_marks",
                                            "no_images",
                                            "no_files",
                                            "no_beta_headers",
                                            "no_server_tools",
                                            "plain_tools",
                                            "plain_schemas",
                                            "plain_call_ids",
                                            "short_call_ids",
                                            "fill_reasoning",
                                            "fill_signatures",
                                            "always_stream",
                                            "never_stream",
                                            "without_reasoning",
                                            "without_thinking",
                                            "no_thinking_when_forced",
                                            "no_forced_tools",
                                            "no_prefill",
                                            "no_schema_format",
                                            "without_schema_format",
                                            "json_in_prompt",
                                            "strict_schemas",
                                            "object_schemas",
                                            "plain_patterns",
                                            "no_patterns"});
}

/// What one model has refused, and so how requests to it are adjusted. A default one adjusts nothing.
struct Dialect {
    std::set<Adjustment> adjustments;
    /// Optional parameters that are left out: "temperature", "reasoning.summary", or "*.strict" at any depth.
    std::set<std::string, std::less<>> dropped;
    std::set<std::string, std::less<>> keywords; ///< Those of JSON Schema that it refuses.
    std::set<std::string, std::less<>>
        efforts;                             ///< The levels of reasoning effort that are left, once it has refused one.
    std::optional<std::int64_t> mostTokens;  ///< The highest output limit that it takes.
    std::optional<std::int64_t> leastTokens; ///< The lowest.
    std::optional<std::int64_t> roomTokens;  ///< What this request's prompt, or the balance, leaves for output.

    bool needs(Adjustment adjustment) const { return adjustments.contains(adjustment); }

    /// The part to remember for the model. The rest suits only the request that it was learned from.
    Dialect lasting() const;

    bool operator==(const Dialect&) const = default;
};

} // namespace fusion
