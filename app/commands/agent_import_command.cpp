#include "app/commands/agent_lookup.h"
#include "app/commands/commands.h"
#include "core/agents/agent_file.h"
#include "core/chat/document_text.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <deque>
#include <map>

namespace fusion {
namespace {

/// What makes an agent's documents those of its file.
struct DocumentChanges {
    std::deque<DocumentFile> uploads;
    std::map<std::string, json::value> removals; ///< By name.
    int unchanged = 0;
};

Result<void> checkDocument(const DocumentFile& file, const std::string& bytes) {
    const auto text = readDocumentText(QByteArray::fromStdString(bytes));
    if (!text || trimmed(text->whole()).empty())
        return unprocessable(file.name, text.error_or(Text::tr("must not be empty.")));
    return {};
}

/// Each new or changed file is read now, so that a bad one leaves the agent as it was. Only a file that is named by
/// itself is a failure: a folder may hold anything.
Result<DocumentChanges> planChanges(const std::vector<DocumentFile>& wanted, const json::array& held) {
    DocumentChanges changes;
    for (const json::value& old : held)
        changes.removals[std::string(stringAt(old, "filename"))] = old;
    for (const DocumentFile& file : wanted) {
        if (const std::optional<std::string> reason = findReasonToSkip(file)) {
            printNote("Skipped " + *reason);
            continue;
        }
        const Result<std::string> bytes = readFile(file.path);
        if (!bytes)
            return std::unexpected(bytes.error());
        const auto old = changes.removals.find(file.name);
        if (old != changes.removals.end() && stringAt(old->second, "sha256") == sha256Of(*bytes)) {
            ++changes.unchanged;
        } else if (const Result<void> readable = checkDocument(file, *bytes); readable) {
            changes.uploads.push_back(file);
        } else if (file.named) {
            return std::unexpected(readable.error());
        } else {
            printNote("Skipped " + readable.error().message);
            continue;
        }
        changes.removals.erase(file.name);
    }
    return changes;
}

void applyChanges(AdminSession& session, const std::string& path, DocumentChanges& changes,
                  const std::function<void()>& done) {
    const auto next = [&session, path, &changes, done](const json::value& reply) {
        if (const std::string_view warning = stringAt(reply, "warning"); !warning.empty())
            printNote(std::format("Warning: {}", warning));
        applyChanges(session, path, changes, done);
    };
    if (!changes.uploads.empty()) {
        const DocumentFile file = std::move(changes.uploads.front());
        changes.uploads.pop_front();
        const Result<std::string> bytes = readFile(file.path);
        if (!bytes) {
            session.status = reportFailure(bytes.error());
            return;
        }
        // The gateway's refusal of a large body cannot name the file.
        if (constexpr std::size_t large = 10 << 20; bytes->size() > large)
            printNote(std::format("Adding {}, of {} MB.", file.name, bytes->size() >> 20));
        const std::string digits = QByteArray::fromStdString(*bytes).toBase64().toStdString();
        session.request("POST", path, json::object{{"filename", file.name}, {"base64", digits}}, next);
    } else if (!changes.removals.empty()) {
        const auto old = changes.removals.extract(changes.removals.begin());
        printNote(std::format("Removing {}, which the file does not list.", old.key()));
        session.request("DELETE", std::format("{}/{}", path, stringAt(old.mapped(), "id")), {}, next);
    } else {
        done();
    }
}

} // namespace

int runAgentImport(const Invocation& invocation) {
    const Result<AgentFile> file = readAgentFile(invocation.arguments.first());
    if (!file)
        return reportFailure(invalidRequest(file.error().message));
    Result<DocumentChanges> changes;
    const auto save = [&](AdminSession& session, const json::value& old, const json::array& held) {
        if (file->documents)
            changes = planChanges(*file->documents, held);
        if (!changes) {
            session.status = reportFailure(invalidRequest(changes.error().message));
            return;
        }
        const std::string counts =
            file->documents ? std::format(" Documents: {} indexed, {} unchanged, {} removed.", changes->uploads.size(),
                                          changes->unchanged, changes->removals.size())
                            : "";
        session.request(old.is_null() ? "POST" : "PATCH", old.is_null() ? "/agents" : agentPath(old), file->definition,
                        [&, counts](const json::value& agent) {
                            applyChanges(session, agentPath(agent) + "/documents", *changes, [agent, counts] {
                                printLine(std::format("Saved the draft of {} ({}).{}", stringAt(agent, "name"),
                                                      stringAt(agent, "id"), counts));
                            });
                        });
    };
    return runSession(invocation, false, [&](AdminSession& session) {
        lookUpAgent(session, std::string(file->definition.at("name").as_string()), [&](const json::value& old) {
            if (old.is_null() || !file->documents)
                return save(session, old, {});
            fetchList(session, agentPath(old) + "/documents",
                      [&, old](const json::array& held) { save(session, old, held); });
        });
    });
}

} // namespace fusion
