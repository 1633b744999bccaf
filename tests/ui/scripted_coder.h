#pragma once

#include "tests/ui/window_rig.h"

#include <deque>

namespace fusion {

/// Plays Claude Code's part, and the acting model's, in the turns of one conversation.
class ScriptedCoder {
public:
    /// One reply of the acting model. With no tool it is the answer, or with `refusal` an error.
    struct Reply {
        std::string tool;
        json::value arguments;
        std::string result;
        std::string text;
        std::string refusal;
    };

    /// Settings as a coding agent has them by default, but that no other model stands in for the acting one.
    static std::string settings(const json::value& prices = {{"input", 0}, {"output", 0}}) {
        json::object models;
        for (const std::string& model : roleModels())
            models["fake/" + model] = json::object{{"price", prices}};
        return writeJson({{"router", json::object{{"complex_with_tools", route::review}}},
                          {"roles", json::object{{"judge", json::object{{"model", "fake/judge"}}}}},
                          {"budget", json::object{{"daily_cost_limit", 50}}},
                          {"models", models}});
    }

    ScriptedCoder(WindowRig& rig, const std::string& project, std::string conversation)
        : rig_(rig),
          headers_{{"x-fusion-project", QByteArray::fromStdString(project).toPercentEncoding().toStdString()},
                   {"x-session-id", std::move(conversation)},
                   {"user-agent", "claude-cli/2"}} {}

    static Reply read(const std::string& path, std::string content) {
        return {"Read", {{"file_path", path}}, std::move(content)};
    }
    static Reply run(const std::string& command, std::string output) {
        return {"Bash", {{"command", command}}, std::move(output)};
    }
    static Reply edit(const std::string& path, const std::string& before, const std::string& after) {
        return {"Edit", {{"file_path", path}, {"old_string", before}, {"new_string", after}}, "Updated."};
    }

    /// Returns when the turn has ended. A reply that the panel has revised is followed by its revision.
    void play(const std::string& question, std::deque<Reply> script, const std::string& model = "fusion-auto") {
        std::string result;
        rig_.provider.onCall("judge", [&](FakeCall& call) {
            const Reply next = script.front();
            if (!next.refusal.empty())
                return call.fail(400, next.refusal);
            script.pop_front();
            result = next.result;
            if (!next.text.empty())
                call.text(next.text);
            if (!next.tool.empty())
                call.toolCall(next.tool, writeJson(next.arguments));
            call.finish(StopReason::EndTurn, {.input = 20'000, .cachedInput = 18'000, .output = 200});
        });
        json::array tools;
        for (const char* name : {"Read", "Edit", "Bash"})
            tools.push_back({{"type", "function"}, {"function", {{"name", name}, {"parameters", json::object()}}}});
        messages_.push_back({{"role", "user"}, {"content", question}});
        for (std::size_t requests = script.size(); requests > 0 && !script.empty(); --requests) {
            const ClientCall& call =
                rig_.chat(writeJson({{"model", model}, {"messages", messages_}, {"tools", tools}}), headers_).wait();
            if (call.status != 200)
                continue;
            const json::value reply = call.document().at_pointer("/choices/0/message");
            messages_.push_back(reply);
            for (const json::value& made : arrayAt(reply, "tool_calls"))
                messages_.push_back({{"role", "tool"}, {"tool_call_id", made.at("id")}, {"content", result}});
        }
        rig_.provider.onCall("judge", {});
    }

private:
    WindowRig& rig_;
    Headers headers_;
    json::array messages_;
};

} // namespace fusion
