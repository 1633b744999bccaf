// agent import, export, publish and list.
#include "app/agent_lookup.h"
#include "app/commands.h"
#include "core/agents/agent_file.h"
#include "core/agents/store/documents.h"
#include "core/storage/private_files.h"

#include <QFileInfo>

#include <deque>

namespace fusion {
namespace {

struct DocumentChange {
    std::string method;
    std::string path; ///< Below the agent's documents.
    std::optional<json::value> body;
};

/// Every document is read before anything is changed, so that a bad one leaves the agent as it was.
Result<std::vector<PreparedDocument>> readDocuments(const QStringList& paths) {
    std::vector<PreparedDocument> documents;
    for (const QString& path : paths) {
        Result<PreparedDocument> document = readFile(path).and_then([&](const std::string& bytes) {
            return prepareDocument(QFileInfo(path).fileName().toStdString(), QByteArray::fromStdString(bytes));
        });
        if (!document)
            return std::unexpected(document.error());
        documents.push_back(std::move(*document));
    }
    return documents;
}

std::deque<DocumentChange> documentChanges(const std::vector<PreparedDocument>& wanted, const json::array& held) {
    std::deque<DocumentChange> changes;
    for (const PreparedDocument& each : wanted) {
        const auto isSame = [&](const json::value& old) {
            return stringAt(old, "filename") == each.document.filename &&
                   stringAt(old, "sha256") == each.document.sha256;
        };
        if (std::ranges::none_of(held, isSame)) {
            changes.push_back(
                {"POST", "",
                 json::object{{"filename", each.document.filename}, {"base64", each.bytes.toBase64().toStdString()}}});
        }
    }
    for (const json::value& old : held) {
        const auto hasName = [&](const PreparedDocument& each) {
            return each.document.filename == stringAt(old, "filename");
        };
        if (std::ranges::none_of(wanted, hasName)) {
            printNote(std::format("Removing {}, which the file does not list.", stringAt(old, "filename")));
            changes.push_back({"DELETE", '/' + std::string(stringAt(old, "id"))});
        }
    }
    return changes;
}

void applyChanges(AdminSession& session, const std::string& path, std::deque<DocumentChange>& changes,
                  const std::function<void()>& done) {
    if (changes.empty())
        return done();
    const DocumentChange change = std::move(changes.front());
    changes.pop_front();
    session.request(change.method, path + change.path, change.body,
                    [&session, path, &changes, done](const json::value& reply) {
                        if (const std::string_view warning = stringAt(reply, "warning"); !warning.empty())
                            printNote(std::format("Warning: {}", warning));
                        applyChanges(session, path, changes, done);
                    });
}

void printAgents(const json::array& agents) {
    std::vector<std::vector<std::string>> rows{{"NAME", "VERSION", "ACCESS", "ID"}};
    for (const json::value& agent : agents) {
        const auto version = integerAt(agent, "published_version_number");
        rows.push_back({std::string(stringAt(agent, "name")), version ? std::to_string(*version) : "none",
                        std::string(stringAt(agent, "effective_public_access_mode")),
                        std::string(stringAt(agent, "id"))});
    }
    if (agents.empty())
        printNote("There are no agents yet. fusion-gateway agent import FILE adds one.");
    else
        printTable(rows);
}

} // namespace

int runAgentImport(const Invocation& invocation) {
    const Result<AgentFile> file = readAgentFile(invocation.arguments.first());
    const auto documents =
        file.and_then([](const AgentFile& read) { return readDocuments(read.documents.value_or(QStringList())); });
    if (!documents)
        return reportFailure(invalidRequest(documents.error().message));
    std::deque<DocumentChange> changes;
    const auto saveDocuments = [&](AdminSession& session, const json::value& agent) {
        const auto done = [agent] {
            printLine(std::format("Saved the draft of {} ({}).", stringAt(agent, "name"), stringAt(agent, "id")));
        };
        if (!file->documents)
            return done();
        const std::string path = agentPath(agent) + "/documents";
        fetchList(session, path, [&, path, done](const json::array& held) {
            changes = documentChanges(*documents, held);
            applyChanges(session, path, changes, done);
        });
    };
    return runSession(invocation, false, [&](AdminSession& session) {
        lookUpAgent(session, std::string(file->definition.at("name").as_string()), [&](const json::value& old) {
            session.request(old.is_null() ? "POST" : "PATCH", old.is_null() ? "/agents" : agentPath(old),
                            file->definition, [&](const json::value& agent) { saveDocuments(session, agent); });
        });
    });
}

int runAgentExport(const Invocation& invocation) {
    return withNamedAgent(invocation, false,
                          [](AdminSession&, const json::value& agent) { print(agentFileText(agent)); });
}

int runAgentPublish(const Invocation& invocation) {
    return withNamedAgent(invocation, false, [](AdminSession& session, const json::value& agent) {
        session.request("POST", agentPath(agent) + "/publish", json::object(), [agent](const json::value& version) {
            printLine(std::format("Published version {} of {} ({}).", integerAt(version, "number").value_or(0),
                                  stringAt(agent, "name"), stringAt(version, "id")));
            if (stringAt(version, "public_access_mode") == nameOf(AccessMode::PublicAnonymous))
                printNote("Anyone who reaches the gateway can now run it on your credit.");
        });
    });
}

int runAgentList(const Invocation& invocation) {
    return runSession(invocation, false, [&](AdminSession& session) {
        fetchList(session, "/agents", [&](const json::array& agents) {
            if (invocation.has("json"))
                printJson(json::object{{"data", agents}});
            else
                printAgents(agents);
        });
    });
}

} // namespace fusion
