// The stages up to the prompt. None of them calls a model.
#include "core/agents/execution/dialogue.h"
#include "core/agents/execution/execution.h"
#include "core/agents/store/agents.h"
#include "core/agents/store/documents.h"
#include "core/agents/store/passage_search.h"
#include "core/agents/store/run_items.h"
#include "core/chat/document_text.h"
#include "core/chat/tokens.h"
#include "core/fusion/routing/model_names.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/models/model_registry.h"

#include <ranges>

namespace fusion {
namespace {

struct Snapshot {
    std::optional<AgentRun> repeated;
    Agent agent;
    AgentVersion version;
};

Result<Snapshot> findSnapshot(const Transaction& store, const Caller& caller, const std::string& versionId,
                              const Idempotency& idempotency) {
    return findRepeatedRun(store, caller, idempotency)
        .and_then([&](std::optional<AgentRun> repeated) -> Result<Snapshot> {
            if (repeated)
                return Snapshot{std::move(repeated)};
            return findAgent(store, caller.agentId).and_then([&](const Agent& agent) -> Result<Snapshot> {
                const std::string& id = versionId.empty() ? agent.publishedVersionId : versionId;
                if (id.empty())
                    return conflict(Text::tr("%1 has no published version. Publish it first.").arg(agent.name));
                return findVersion(store, agent.id, id).transform([&](AgentVersion version) {
                    return Snapshot{{}, agent, std::move(version)};
                });
            });
        });
}

struct AgentResources {
    std::int64_t documents = 0;
    std::vector<std::string> servers;
};

Result<AgentResources> findAgentResources(const Transaction& store, const std::optional<std::string>& documentsOwner,
                                          const std::optional<std::string>& serversOwner) {
    const Result<Agent> library = documentsOwner ? findAgent(store, *documentsOwner) : Agent();
    const Result<Agent> owner = serversOwner ? findAgent(store, *serversOwner) : Agent();
    if (!library || !owner) {
        return unprocessable(library ? "bindings.mcp.agent_id" : "bindings.rag.agent_id",
                             library ? owner.error().message : library.error().message);
    }
    return AgentResources{documentCount(store, library->id), owner->mcpServers};
}

std::string writtenValue(const Item& input) {
    return input.isLeftOut() ? input.bytes.toStdString() : writeJson(input.value);
}

struct AcceptedInputs {
    std::vector<Item> items;
    Redactor redactor;
};

Result<AcceptedInputs> acceptInputs(const Contract& contract, const std::vector<GivenInput>& given,
                                    const Redactor& redactor) {
    return checkInputs(contract, given).transform([&](std::vector<Item> items) {
        std::string values;
        for (const Item& input : items)
            values += std::format("{}:{}\n", writeJson(json::value(input.key)), writtenValue(input));
        return AcceptedInputs{std::move(items), redactor.knowing(redactor.secretsIn(values))};
    });
}

struct ReadInputs {
    InputTexts texts;
    std::string query;
    std::vector<std::string> warnings;
};

Result<ReadInputs> readInputs(const Contract& contract, const std::vector<Item>& inputs) {
    ReadInputs read;
    for (const Item& input : inputs) {
        if (input.type == SlotType::Text) {
            read.texts[input.key] = std::string(parseJson(writtenValue(input))->as_string());
        } else if (input.type == SlotType::Json) {
            read.texts[input.key] = writtenValue(input);
        } else if (input.type == SlotType::File) {
            const auto text = readDocumentText(input.bytes);
            if (!text)
                return unprocessable(input.key, input.filename + ' ' + text.error());
            read.texts[input.key] = text->whole();
            if (!text->warning.empty())
                read.warnings.push_back(std::format("{}: {} {}", input.key, input.filename, text->warning));
        }
    }
    if (contract.rag)
        read.query = retrievalQuery(contract, read.texts);
    return read;
}

std::string keysOf(const std::vector<Item>& items) {
    std::vector<std::string> keys;
    std::ranges::transform(items, std::back_inserter(keys), &Item::key);
    return joined(keys, ", ");
}

} // namespace

void Execution::loadSnapshot() {
    const std::string versionId = request_.caller.isPublic() ? request_.caller.versionId : request_.versionId;
    await(services_.store.query(findSnapshot, request_.caller, versionId, request_.idempotency),
          [this](Snapshot found) {
              if (found.repeated)
                  return answerWith(*found.repeated);
              run_.versionId = found.version.id;
              run_.versionNumber = found.version.number;
              run_.governance.agentName = found.agent.name;
              run_.governance.access = found.agent.effectiveAccess;
              draft_ = std::move(found.version.draft);
              complete(run_.versionNumber > 0 ? Text::tr("Version %1").arg(run_.versionNumber) : Text::tr("Draft"));
          });
}

void Execution::validateContract() {
    await(inAgentPool(readContract, draft_), [this](Contract contract) {
        contract_ = std::move(contract);
        run_.governance.model = contract_.model.model;
        complete(Text::tr("Inputs: %1, outputs: %2").arg(contract_.inputs.size(), contract_.outputs.size()));
    });
}

void Execution::validateInputs() {
    await(inAgentPool(acceptInputs, contract_, std::move(request_.inputs), redactor_), [this](AcceptedInputs accepted) {
        inputs_ = std::move(accepted.items);
        redactor_ = std::move(accepted.redactor);
        for (const Item& input : inputs_) {
            if (!input.warning.empty())
                run_.governance.warn(input.key + ": " + input.warning);
        }
        complete(keysOf(inputs_));
    });
}

void Execution::persistInputs() {
    const auto accept = [this](AgentRun stored) {
        if (stored.id != run_.id)
            return answerWith(stored);
        leave(StageState::Done, {});
        stored.stages = run_.stages;
        accepted_ = true;
        emit accepted(stored);
        if (isQueued())
            saveProgress();
    };
    await(inAgentPool(stageItems, services_.store.filesFolder(), inputs_), [this, accept](StagedFiles files) {
        AgentRun whole = run_;
        whole.inputs = inputs_;
        await(services_.store.query(insertRun, request_.caller, std::move(whole), std::move(files),
                                    request_.idempotency, settings_->agents),
              accept);
    });
}

void Execution::resolveBindings() {
    if (const Result<void> usable = checkModels(); !usable)
        return fail(usable.error());
    Governance& governance = run_.governance;
    const auto owner = [&](const std::string& named) { return named.empty() ? run_.agentId : named; };
    if (contract_.rag)
        governance.ragAgentId = owner(contract_.rag->agentId);
    if (contract_.mcp && request_.caller.isPublic() && !contract_.mcp->allowPublic)
        governance.warn(Text::tr("No tools were used, because the mcp binding does not say allow_public: true."));
    else if (contract_.mcp && contract_.mcp->allowedTools.empty())
        governance.warn(Text::tr("No tools were used, because the mcp binding has no allowed_tools."));
    else if (contract_.mcp)
        governance.mcpAgentId = owner(contract_.mcp->agentId);
    if (!governance.ragAgentId && !governance.mcpAgentId)
        return complete(governance.model);

    await(
        services_.store.query(findAgentResources, governance.ragAgentId, governance.mcpAgentId),
        [this](const AgentResources& found) {
            documents_ = found.documents;
            if (const Result<void> adopted = adoptServers(found.servers); !adopted)
                return fail(adopted.error());
            complete(
                Text::tr("%1, documents: %2, MCP servers: %3").arg(run_.governance.model, documents_, servers_.size()));
        });
}

/// While the providers' lists are still loading, the pipeline waits for them and checks the name itself.
Result<void> Execution::checkModels() const {
    if (const std::optional<ImageBinding>& images = contract_.images) {
        if (const std::string provider = images->model.substr(0, images->model.find('/'));
            !settings_->provider(provider))
            return unprocessable("bindings.image_generation.model",
                                 Text::tr("There is no provider “%1”.").arg(provider));
    }
    if (services_.registry.loading())
        return {};
    return resolveModelName(contract_.model.model, *services_.registry.models(), *settings_).transform([](const auto&) {
    });
}

Result<void> Execution::adoptServers(const std::vector<std::string>& names) {
    for (const std::string& name : std::set(names.begin(), names.end())) {
        if (!settings_->mcpServers.contains(name)) {
            return unprocessable("mcp_servers",
                                 Text::tr("There is no MCP server “%1”. Define it in Settings, or under mcp_servers in "
                                          "the configuration.")
                                     .arg(name));
        }
        servers_.push_back(settings_->mcpServers.at(name));
    }
    if (run_.governance.mcpAgentId && names.empty())
        run_.governance.warn(Text::tr("No tools were used, because the agent names no MCP server."));
    return {};
}

void Execution::prepareFiles() {
    if (std::ranges::any_of(inputs_, &Item::isFile))
        saveProgress();
    await(inAgentPool(readInputs, contract_, inputs_), [this](ReadInputs read) {
        texts_ = std::move(read.texts);
        query_ = std::move(read.query);
        for (const std::string& warning : read.warnings)
            run_.governance.warn(warning);
        std::vector<std::string> files;
        for (const Item& input : inputs_ | std::views::filter(&Item::isFile))
            files.push_back(input.filename);
        if (files.empty())
            skip(Text::tr("No files"));
        else
            complete(joined(files, ", "));
    });
}

void Execution::retrieveContext() {
    if (!contract_.rag)
        return skip(Text::tr("No rag binding"));
    await(searchPassages(services_.store, run_.governance.ragAgentId.value_or(""), std::exchange(query_, {}),
                         contract_.rag->topK),
          [this](FoundPassages found) {
              if (found.passages.empty()) {
                  run_.governance.warn(documents_ == 0 ? Text::tr("There are no documents to search.")
                                                       : Text::tr("No passage matches the query."));
              }
              run_.governance.passages = std::move(found.passages);
              run_.governance.documents = std::move(found.documents);
              complete(Text::tr("Passages: %1").arg(run_.governance.passages.size()));
          });
}

void Execution::buildPrompt() {
    const auto build = [](const auto&... parts) { return Result<std::vector<Message>>(promptFor(parts...)); };
    await(inAgentPool(build, contract_, inputs_, std::move(texts_), run_.governance.passages),
          [this](std::vector<Message> prompt) {
              const std::int64_t tokens = estimateTokens(prompt.front().parts) + estimateTokens(prompt.back().parts);
              dialogue_ = std::make_unique<Dialogue>(services_, contract_, std::move(prompt), run_.governance);
              connect(dialogue_.get(), &Dialogue::progressed, this, &Execution::saveProgress);
              complete(Text::tr("About %1 tokens").arg(tokens));
          });
}

} // namespace fusion
