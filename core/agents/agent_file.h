#pragma once

#include "core/agents/document_files.h"
#include "core/agents/store/agent.h"

// An agent as a file in a repository: YAML or JSON, with the members of POST /agents and a list of documents.
namespace fusion {

struct AgentFile {
    /// For POST or PATCH /agents. What the file leaves out has its default, so that the file is the whole truth.
    json::object definition;
    /// Each once. None if the file says nothing of documents.
    std::optional<std::vector<DocumentFile>> documents;
};

/// It refuses a broken contract.
Result<AgentFile> readAgentFile(const QString& path);

/// From the JSON of an agent. It leaves the documents out, so importing it keeps them as they are.
std::string agentFileText(const json::value& agent);

} // namespace fusion
