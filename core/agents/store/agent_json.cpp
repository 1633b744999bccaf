#include "core/agents/store/agent_json.h"

#include "core/agents/contract/object_reader.h"
#include "core/config/secrets/redactor.h"
#include "core/text/json_fields.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/time/calendar.h"

namespace fusion {

void jsonFields(const StageRecord*, auto field) {
    field("name", &StageRecord::stage);
    field("state", &StageRecord::state);
    field("started_ms", &StageRecord::startedAt);
    field("duration_ms", &StageRecord::duration);
    field("result", &StageRecord::result);
}

void jsonFields(const AgentRunError*, auto field) {
    field("type", &AgentRunError::kind);
    field("message", &AgentRunError::message);
    field("stage", &AgentRunError::stage);
    field("public_message", &AgentRunError::publicMessage);
}

void jsonFields(const ModelUse*, auto field) {
    field("stage", &ModelUse::stage);
    field("run_id", &ModelUse::runId);
    field("requested_model", &ModelUse::requestedModel);
    field("route", &ModelUse::route);
    field("models", &ModelUse::models);
    field("agreement", &ModelUse::agreement);
    field("structured_output", &ModelUse::jsonMode);
    field("settings_version", &ModelUse::settingsVersion);
    field("tokens", &ModelUse::tokens);
    field("cost_usd", &ModelUse::dollars);
    field("unpriced_calls", &ModelUse::unpricedCalls);
    field("reply", &ModelUse::reply);
    field("error", &ModelUse::error);
}

void jsonFields(const DocumentUse*, auto field) {
    field("id", &DocumentUse::id);
    field("filename", &DocumentUse::filename);
    field("sha256", &DocumentUse::sha256);
}

void jsonFields(const Passage*, auto field) {
    field("document_id", &Passage::documentId);
    field("filename", &Passage::filename);
    field("page", &Passage::page);
    field("line", &Passage::line);
    field("text", &Passage::text);
}

void jsonFields(const ServerUse*, auto field) {
    field("name", &ServerUse::name);
    field("transport", &ServerUse::transport);
    field("implementation", &ServerUse::implementation);
    field("protocol_version", &ServerUse::protocolVersion);
    field("tools", &ServerUse::tools);
}

void jsonFields(const ToolUse*, auto field) {
    field("server", &ToolUse::server);
    field("tool", &ToolUse::tool);
    field("arguments", &ToolUse::arguments);
    field("result", &ToolUse::result);
    field("failed", &ToolUse::failed);
    field("duration_ms", &ToolUse::duration);
}

void jsonFields(const Governance*, auto field) {
    field("settings_version", &Governance::settingsVersion);
    field("agent_name", &Governance::agentName);
    field("public_access_mode", &Governance::access);
    field("model", &Governance::model);
    field("model_calls", &Governance::modelCalls);
    field("structured_output", &Governance::jsonMode);
    field("rag_agent_id", &Governance::ragAgentId);
    field("documents", &Governance::documents);
    field("passages", &Governance::passages);
    field("mcp_agent_id", &Governance::mcpAgentId);
    field("mcp_servers", &Governance::servers);
    field("tool_calls", &Governance::toolCalls);
    field("warnings", &Governance::warnings);
}

namespace {

json::value orNull(const std::string& text) {
    return text.empty() ? json::value() : json::value(text);
}

json::value orNull(int number) {
    return number == 0 ? json::value() : json::value(number);
}

json::array itemsToJson(const std::vector<Item>& items, const std::string& folderUrl) {
    json::array list;
    for (const Item& item : items) {
        json::object entry{{"key", item.key}, {"type", nameOf(item.type)}};
        if (item.isFile())
            entry.insert({{"filename", item.filename}, {"media_type", item.mediaType}, {"sha256", item.sha256}});
        if (item.isFile() || item.isLeftOut()) {
            entry["size"] = item.size;
            entry["download_url"] = folderUrl + QByteArray(item.key).toPercentEncoding().toStdString();
        } else {
            entry["value"] = item.value;
        }
        list.push_back(std::move(entry));
    }
    return list;
}

} // namespace

Result<AgentEdit> readAgentEdit(const json::value& body) {
    constexpr std::size_t longestName = 200;
    Faults faults;
    ObjectReader fields(body, {}, faults);
    AgentEdit edit;
    if (!fields.value("name").is_null()) {
        edit.name = toQString(stringAt(body, "name")).simplified().toStdString();
        if (edit.name->empty() || characterCount(*edit.name) > longestName)
            fields.refuse("name", Text::tr("must be text of 1 to %1 characters.").arg(longestName));
    }
    if (const json::value& draft = fields.value("draft"); draft.is_object())
        edit.draft.emplace(draft);
    else if (!draft.is_null())
        fields.refuse("draft", Text::tr("must be a JSON object."));
    if (!fields.value("public_access_mode").is_null())
        edit.access = fields.choice<AccessMode>("public_access_mode", accessModes);
    if (!fields.value("mcp_servers").is_null())
        fields.read("mcp_servers", edit.mcpServers.emplace());
    // So that what GET gives can be edited and sent back.
    for (const char* given : {"id", "published_agent_version_id", "published_version_number",
                              "effective_public_access_mode", "created_at", "updated_at"})
        fields.ignore(given);
    fields.refuseOthers();
    if (!faults.empty())
        return std::unexpected(faults.error());
    return edit;
}

json::value agentToJson(const Agent& agent) {
    return {{"id", agent.id},
            {"name", agent.name},
            {"public_access_mode", nameOf(agent.access)},
            {"effective_public_access_mode", nameOf(agent.effectiveAccess)},
            {"published_agent_version_id", orNull(agent.publishedVersionId)},
            {"published_version_number", orNull(agent.publishedNumber)},
            {"mcp_servers", toJson(agent.mcpServers)},
            {"draft", agent.draft},
            {"created_at", isoTime(agent.createdAt)},
            {"updated_at", isoTime(agent.updatedAt)}};
}

json::value versionToJson(const AgentVersion& version) {
    return {{"id", version.id},
            {"agent_id", version.agentId},
            {"number", orNull(version.number)},
            {"public_access_mode", nameOf(version.access)},
            {"draft", version.draft},
            {"created_at", isoTime(version.createdAt)}};
}

json::value keyToJson(const AgentKey& key) {
    json::object fields{{"id", key.id},
                        {"name", key.name},
                        {"prefix", key.prefix},
                        {"created_at", isoTime(key.createdAt)},
                        {"revoked_at", toJson(key.revokedAt.transform(isoTime))}};
    if (!key.secret.empty())
        fields["api_key"] = key.secret;
    return fields;
}

json::value documentToJson(const AgentDocument& document) {
    json::object fields{{"id", document.id},
                        {"filename", document.filename},
                        {"media_type", document.mediaType},
                        {"size", document.size},
                        {"sha256", document.sha256},
                        {"passages", document.passages},
                        {"created_at", isoTime(document.createdAt)}};
    if (!document.warning.empty())
        fields["warning"] = document.warning;
    return fields;
}

json::value publicContractToJson(const Agent& agent, const AgentVersion& version) {
    return {{"id", agent.id},
            {"name", agent.name},
            {"description", stringAt(version.draft, "description")},
            {"agent_version_id", version.id},
            {"agent_version_number", version.number},
            {"public_access_mode", nameOf(agent.effectiveAccess)},
            {"inputs", arrayAt(version.draft, "inputs")},
            {"outputs", arrayAt(version.draft, "outputs")}};
}

json::value agentRunToJson(const AgentRun& run, bool forPublic) {
    const std::string url = std::format("{}/agents/{}/fusion-runs/{}", forPublic ? "/public" : "", run.agentId, run.id);
    json::object fields{{"id", run.id},
                        {"agent_id", run.agentId},
                        {"agent_version_id", run.versionId},
                        {"agent_version_number", orNull(run.versionNumber)},
                        {"status", nameOf(run.status)},
                        {"error", toJson(run.error)},
                        {"created_at", isoTime(run.createdAt)},
                        {"ended_at", toJson(run.endedAt.transform(isoTime))},
                        {"output_item_list", itemsToJson(run.outputs, url + "/outputs/")},
                        {"agreement", toJson(run.governance.agreement())},
                        {"stages", toJson(run.stages)}};
    if (run.error) {
        json::object& error = fields["error"].as_object();
        error.stable_erase("public_message");
        if (forPublic && !run.error->publicMessage.empty())
            error["message"] = run.error->publicMessage;
    }
    if (forPublic) {
        for (json::value& stage : fields["stages"].as_array())
            stage.as_object().erase("result");
        fields["governance_context"].emplace_object()["warnings"] = toJson(run.governance.warnings);
        return fields;
    }
    fields["origin"] = nameOf(run.origin);
    fields["api_key_id"] = orNull(run.keyId);
    fields["input_item_list"] = itemsToJson(run.inputs, url + "/inputs/");
    fields["governance_context"] = toJson(run.governance);
    return fields;
}

json::value runSummaryToJson(const AgentRun& run, bool forPublic) {
    json::value fields = agentRunToJson(run, forPublic);
    for (const char* key : {"agreement", "stages", "governance_context"})
        fields.as_object().stable_erase(key);
    return fields;
}

RunColumns columnsOf(const AgentRun& run, const Redactor& redactor) {
    RunColumns columns{writeJson(toJson(run.error)), writeJson(toJson(run.stages)), writeJson(toJson(run.governance))};
    redactor.maskTogether({&columns.error, &columns.stages, &columns.governance});
    return columns;
}

RunColumns columnsOfProgress(RunProgress progress, const Redactor& redactor) {
    std::vector<RunStep> steps;
    for (const ModelUse& use : std::exchange(progress.run.governance.modelCalls, {}))
        steps.push_back({"model_calls", progress.firstModelCall++, writeJson(toJson(use))});
    for (const ToolUse& use : std::exchange(progress.run.governance.toolCalls, {}))
        steps.push_back({"tool_calls", progress.firstToolCall++, writeJson(toJson(use))});
    RunColumns columns = columnsOf(progress.run, {});
    columns.steps = std::move(steps);
    std::vector<std::string*> texts{&columns.error, &columns.stages, &columns.governance};
    for (RunStep& step : columns.steps)
        texts.push_back(&step.value);
    redactor.maskTogether(texts);
    return columns;
}

void readColumns(const RunColumns& columns, AgentRun& run) {
    run.error = fromJson<std::optional<AgentRunError>>(parseJson(columns.error).value_or(nullptr));
    run.stages = fromJson<std::vector<StageRecord>>(parseJson(columns.stages).value_or(nullptr));
    run.governance = fromJson<Governance>(parseJson(columns.governance).value_or(nullptr));
    for (const RunStep& step : columns.steps) {
        const json::value entry = parseJson(step.value).value_or(nullptr);
        if (step.list == "model_calls")
            run.governance.modelCalls.push_back(fromJson<ModelUse>(entry));
        else
            run.governance.toolCalls.push_back(fromJson<ToolUse>(entry));
    }
}

} // namespace fusion
