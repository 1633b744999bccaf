#pragma once

#include "core/server/multipart.h"
#include "tests/support/gateway_rig.h"
#include "tests/support/sample_documents.h"

namespace fusion {

/// A gateway rig that speaks to the agents' routes. An agent goes by its path, /agents/ID.
class AgentRig : public GatewayRig {
public:
    using GatewayRig::GatewayRig;

    /// With the admin key.
    ClientCall& admin(std::string_view method, std::string_view path, std::string_view body = {}, Headers headers = {});
    /// The JSON of its reply, which must be a success.
    json::value ask(std::string_view method, std::string_view path, std::string_view body = {},
                    std::source_location caller = std::source_location::current());

    /// `fields` are further members of the agent.
    std::string create(std::string_view draft, std::string_view fields = "{}");
    /// Creates and publishes.
    std::string published(std::string_view draft, std::string_view fields = "{}");
    /// `values` is an object with a member for each input.
    ClientCall& startRun(const std::string& agent, std::string_view values = "{}", Headers headers = {});
    json::value run(const std::string& agent, std::string_view values = "{}");
    /// Posts form data.
    ClientCall& upload(std::string_view path, const std::vector<FormField>& fields);
    /// The model "single" gives these replies in turn, and then the last again.
    void script(std::vector<std::string> replies);
};

/// A draft for the model "single", with the input `topic` and a text output. The changes replace its members.
std::string draftWith(std::string_view changes = "{}");
std::string runBody(std::string_view values);

/// What stands at a JSON pointer: a string as it is, anything else as JSON, and "absent" for nothing.
std::string textAt(const json::value& document, std::string_view pointer);
/// A letter for each stage: done, skipped, failed, cancelled, running or waiting.
std::string stageLetters(const json::value& run);
std::string warningsOf(const json::value& run);

QByteArray tinyPng();

} // namespace fusion
