// The stages up to the prompt. None of them calls a model.
#include "core/agents/execution/dialogue.h"
#include "core/agents/execution/execution.h"
#include "core/agents/store/agents.h"
#include "core/agents/store/documents.h"
#include "core/chat/document_text.h"
#include "core/chat/tokens.h"
#include "core/fusion/routing/model_names.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/models/model_registry.h"

#include <QtConcurrentRun>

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
    std::vector<AgentDocument> documents;
    std::vector<std::string> servers;
};

Result<AgentResources> findAgentResources(const Transaction& store, const std::optional<std::string>& documentsOwner,
                                          const std::optional<std::string>& serversOwner) {
    const auto documents = documentsOwner ? listDocuments(store, *documentsOwner, {}) : std::vector<AgentDocument>();
    const Result<Agent> owner = serversOwner ? findAgent(store, *serversOwner) : Agent();
    if (!documents || !owner) {
        return unprocessable(documents ? "bindings.mcp.agent_id" : "bindings.rag.agent_id",
                             documents ? owner.error().message : documents.error().message);
    }
    return AgentResources{*documents, owner->mcpServers};
}

struct ReadInputs {
    InputTexts texts;
    std::vector<std::string> warnings;
};

Result<ReadInputs> readInputs(const std::vector<Item>& inputs) {
    ReadInputs read;
    for (const Item& input : inputs) {
        if (input.type == SlotType::Text) {
            read.texts[input.key] = std::string(input.value.as_string());
        } else if (input.type == SlotType::Json) {
            read.texts[input.key] = writeJson(input.value);
        } else if (input.type == SlotType::File) {
            const auto text = readDocumentText(input.bytes);
            if (!text)
                return unprocessable(input.key, input.filename + ' ' + text.error());
            read.texts[input.key] = text->whole();
            if (!text->warning.empty())
                read.warnings.push_back(std::format("{}: {} {}", input.key, input.filename, text->warning));
        }
    }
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
    await(QtConcurrent::run(readContract, draft_), [this](Contract contract) {
        contract_ = std::move(contract);
        run_.governance.model = contract_.model.model;
        complete(Text::tr("Inputs: %1, outputs: %2").arg(contract_.inputs.size(), contract_.outputs.size()));
    });
}

void Execution::validateInputs() {
    await(QtConcurrent::run(checkInputs, contract_, std::move(request_.inputs)), [this](std::vector<Item> inputs) {
        inputs_ = std::move(inputs);
        complete(keysOf(inputs_));
    });
}

void Execution::persistInputs() {
    AgentRun whole = run_;
    whole.inputs = inputs_;
    await(services_.store.query(insertRun, request_.caller, std::move(whole), request_.idempotency, settings_->agents),
          [this](AgentRun stored) {
              if (stored.id != run_.id)
                  return answerWith(stored);
              leave(StageState::Done, {});
              stored.stages = run_.stages;
              accepted_ = true;
              emit accepted(stored);
              if (isQueued())
                  saveProgress();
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

    await(services_.store.query(findAgentResources, governance.ragAgentId, governance.mcpAgentId),
          [this](const AgentResources& found) {
              for (const AgentDocument& document : found.documents)
                  run_.governance.documents.push_back({document.id, document.filename, document.sha256});
              if (const Result<void> adopted = adoptServers(found.servers); !adopted)
                  return fail(adopted.error());
              complete(Text::tr("%1, documents: %2, MCP servers: %3")
                           .arg(run_.governance.model, found.documents.size(), servers_.size()));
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
    await(QtConcurrent::run(readInputs, inputs_), [this](ReadInputs read) {
        texts_ = std::move(read.texts);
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
    const auto search = [owner = *run_.governance.ragAgentId, query = retrievalQuery(contract_, texts_),
                         count = contract_.rag->topK](const Transaction& store) -> Result<std::vector<Passage>> {
        return searchPassages(store, owner, query, count);
    };
    await(services_.store.query(search), [this](std::vector<Passage> passages) {
        if (passages.empty()) {
            run_.governance.warn(run_.governance.documents.empty() ? Text::tr("There are no documents to search.")
                                                                   : Text::tr("No passage matches the query."));
        }
        run_.governance.passages = std::move(passages);
        complete(Text::tr("Passages: %1").arg(run_.governance.passages.size()));
    });
}

void Execution::buildPrompt() {
    const auto build = [contract = contract_, inputs = inputs_, texts = std::move(texts_),
                        passages = run_.governance.passages] -> Result<std::vector<Message>> {
        return promptFor(contract, inputs, texts, passages);
    };
    await(QtConcurrent::run(build), [this](std::vector<Message> prompt) {
        const std::int64_t tokens = estimateTokens(prompt.front().parts) + estimateTokens(prompt.back().parts);
        dialogue_ = std::make_unique<Dialogue>(services_, contract_, std::move(prompt), run_.governance);
        connect(dialogue_.get(), &Dialogue::progressed, this, &Execution::saveProgress);
        complete(Text::tr("About %1 tokens").arg(tokens));
    });
}

} // namespace fusion
