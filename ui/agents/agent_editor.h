#pragma once

#include "core/gateway/calls/agent_calls.h"
#include "core/gateway/gateway_link.h"

#include <QTimer>

namespace fusion {

/// The agents as the window knows them, and the one that is open. Its edits are saved a moment after they are
/// made. The Agents page owns it, on the window's thread.
class AgentEditor : public QObject {
    Q_OBJECT

public:
    AgentEditor(GatewayLink& link, QObject* parent);
    ~AgentEditor() override;

    GatewayLink& link() const { return link_; }
    const std::vector<Agent>& agents() const { return agents_; }
    /// With the edits that are not saved yet. Its id is empty while none is open.
    const Agent& agent() const { return agent_; }
    /// The open agent's, newest first.
    const std::vector<AgentVersion>& versions() const { return versions_; }
    const AgentVersion* published() const;
    bool differsFromPublished() const;

    void open(const std::string& id);
    void create(const AgentEdit& edit);
    void edit(const AgentEdit& edit);
    /// For an edit that was not made in the fields, which must now show it.
    void refreshFields() { emit replaced(); }
    /// Puts a value at a place in the draft. Null takes it out.
    void setInDraft(const std::vector<std::string>& path, json::value value);

    /// Makes a call about the open agent, after the edits so far have been saved, and takes the step with its
    /// value. A failure is announced instead, and nothing happens if another agent is open by then.
    template <typename Signature, typename Step, typename... Values>
    void command(Call<Signature> call, QObject* context, Step step, const Values&... values) {
        save();
        query(call, context, std::move(step), values...);
    }

    /// The same for a call whose value is of no use.
    template <typename Signature, typename... Values>
    void change(Call<Signature> call, const Values&... values) {
        command(call, this, [](const auto&) {}, values...);
    }

    /// The same for a call that only reads, and so need not wait for the edits.
    template <typename Signature, typename Step, typename... Values>
    void query(Call<Signature> call, QObject* context, Step step, const Values&... values) {
        await(link_.call(call, agent_.id, values...), context, std::move(step));
    }

    /// Sends the edits so far. Calls made after this see them.
    void save();

signals:
    /// Another agent is open.
    void opened();
    /// The same, or something other than its fields has edited it.
    void replaced();
    /// Anything that this class gives may have changed.
    void changed();
    /// The database has news of some agent, such as a document or a key.
    void reloaded();
    void runChanged(const std::string& runId);
    void failed(const fusion::Error& error);

private:
    template <typename Outcome, typename Step>
    void await(QFuture<Outcome> future, QObject* context, Step step) {
        future.then(context, [this, id = agent_.id, step = std::move(step)](const Outcome& outcome) {
            if (id != agent_.id)
                return;
            if (outcome)
                step(*outcome);
            else
                emit failed(outcome.error());
        });
    }

    void reload();
    void adopt(std::vector<Agent> agents, std::vector<AgentVersion> versions);

    GatewayLink& link_;
    std::vector<Agent> agents_;
    Agent agent_;
    std::vector<AgentVersion> versions_;
    std::optional<AgentEdit> unsaved_;
    int edits_ = 0; ///< A reply that was asked for before the newest edit is out of date.
    QTimer pause_;
};

} // namespace fusion
