#pragma once

#include "core/clients/own_command.h"
#include "core/upstream/models/model_info.h"

#include <QProcessEnvironment>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace fusion {

/// What a client must be told in order to use the gateway.
struct Connection {
    std::string url; ///< Such as http://127.0.0.1:8787.
    std::string key; ///< Empty when the gateway asks for none.
    /// Of the acting model. Clients compact their history by it.
    std::optional<std::int64_t> contextWindow;
    std::optional<std::int64_t> maxOutput;
    std::vector<std::string> virtualModels;
    std::vector<std::string> servedNames; ///< Patterns for every model name that gets an answer.
    GatewayPaths paths;

    bool serves(std::string_view model) const;
    /// The same with the key masked, for showing.
    Connection masked() const;
    bool operator==(const Connection&) const = default;
};

/// The model that would act for a coding agent now.
std::optional<ModelInfo> likelyActingModel(const std::vector<ModelInfo>& models, const Settings& settings);

std::vector<std::string> servedNames(const std::vector<ModelInfo>& models, const Settings& settings);

/// For the gateway that listens at the URL, with the limits of that model.
Connection connectionTo(const QString& url, const GatewayPaths& paths, const Settings& settings,
                        const std::vector<ModelInfo>& models);

/// Puts the connection's values in place of {url}, {key}, {context} and {output}.
std::string filledIn(std::string text, const Connection& connection);

/// Enough of a secret to recognise it.
std::string maskedSecret(std::string_view secret);

/// A warning if a client started in this environment would send its calls to the gateway through a proxy.
std::optional<std::string> proxyWarning(const QProcessEnvironment& environment, const std::string& url);

/// Something to paste into a client that has no automatic set-up. Its text is for filledIn().
struct Snippet {
    std::string title;
    std::string text;
};
std::vector<Snippet> snippets();

} // namespace fusion
