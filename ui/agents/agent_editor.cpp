#include "ui/agents/agent_editor.h"

namespace fusion {
namespace {

template <typename Value>
void keepNewer(std::optional<Value>& kept, const std::optional<Value>& newer) {
    if (newer)
        kept = newer;
}

} // namespace

AgentEditor::AgentEditor(GatewayLink& link, QObject* parent) : QObject(parent), link_(link) {
    pause_.setSingleShot(true);
    pause_.setInterval(std::chrono::milliseconds(400));
    connect(&pause_, &QTimer::timeout, this, &AgentEditor::save);
    // Edits that were made while the gateway was lost.
    connect(&link, &GatewayLink::connectionChanged, this, &AgentEditor::save);
    connect(&link, &GatewayLink::agentsChanged, this, &AgentEditor::reload);
    connect(&link, &GatewayLink::agentRunChanged, this, [this](const std::string& agentId, const std::string& runId) {
        if (agentId == agent_.id)
            emit runChanged(runId);
    });
    // Not before the fields have connected.
    QMetaObject::invokeMethod(this, &AgentEditor::reload, Qt::QueuedConnection);
}

AgentEditor::~AgentEditor() {
    save();
}

const AgentVersion* AgentEditor::published() const {
    const auto found = std::ranges::find(versions_, agent_.publishedVersionId, &AgentVersion::id);
    return found == versions_.end() ? nullptr : &*found;
}

bool AgentEditor::differsFromPublished() const {
    return !published() || published()->draft != agent_.draft || published()->access != agent_.access;
}

void AgentEditor::open(const std::string& id) {
    if (id == agent_.id)
        return;
    save();
    unsaved_.reset();
    const auto found = std::ranges::find(agents_, id, &Agent::id);
    agent_ = found == agents_.end() ? Agent() : *found;
    versions_.clear();
    emit opened();
    emit replaced();
    emit changed();
    reload();
}

void AgentEditor::create(const AgentEdit& edit) {
    save();
    await(link_.call(calls::createAgent, edit), this, [this](const Agent& agent) {
        if (!std::ranges::contains(agents_, agent.id, &Agent::id))
            agents_.push_back(agent);
        open(agent.id);
    });
}

void AgentEditor::edit(const AgentEdit& edit) {
    AgentEdit& unsaved = unsaved_ ? *unsaved_ : unsaved_.emplace();
    keepNewer(unsaved.name, edit.name);
    keepNewer(unsaved.draft, edit.draft);
    keepNewer(unsaved.access, edit.access);
    keepNewer(unsaved.mcpServers, edit.mcpServers);
    agent_.name = edit.name.value_or(agent_.name);
    agent_.draft = edit.draft.value_or(agent_.draft);
    agent_.access = edit.access.value_or(agent_.access);
    agent_.mcpServers = edit.mcpServers.value_or(agent_.mcpServers);
    ++edits_;
    pause_.start();
    if (edit.access)
        save();
    emit changed();
}

void AgentEditor::setInDraft(const std::vector<std::string>& path, json::value value) {
    json::value draft = agent_.draft;
    json::value* place = &draft;
    for (const std::string& key : path) {
        json::object& object = place->is_object() ? place->get_object() : place->emplace_object();
        if (&key == &path.back() && value.is_null())
            object.stable_erase(key);
        else
            place = &object[key];
    }
    if (!value.is_null())
        *place = std::move(value);
    edit({.draft = std::move(draft)});
}

void AgentEditor::save() {
    pause_.stop();
    if (!unsaved_)
        return;
    const AgentEdit sent = *std::exchange(unsaved_, std::nullopt);
    link_.call(calls::editAgent, agent_.id, sent).then(this, [this, id = agent_.id, sent](const Result<Agent>& saved) {
        if (saved)
            return;
        // The edits stay on screen, and go with the next try.
        if (id == agent_.id && !unsaved_ &&
            (saved.error().kind == ErrorKind::Storage || saved.error().kind == ErrorKind::Network))
            unsaved_ = sent;
        reload();
        emit failed(saved.error());
    });
}

void AgentEditor::reload() {
    query(calls::listAgents, this,
          [this, edits = edits_, hadUnsaved = unsaved_.has_value()](const AgentListing& listing) {
              if (edits == edits_ && !hadUnsaved)
                  adopt(listing.agents, listing.versions);
          });
}

void AgentEditor::adopt(std::vector<Agent> agents, std::vector<AgentVersion> versions) {
    agents_ = std::move(agents);
    const auto found = std::ranges::find(agents_, agent_.id, &Agent::id);
    if (found == agents_.end()) {
        open(agents_.empty() ? std::string() : agents_.front().id);
        emit changed();
        return;
    }
    const auto editable = [](const Agent& agent) {
        return std::tie(agent.name, agent.draft, agent.access, agent.mcpServers);
    };
    const bool editedElsewhere = editable(*found) != editable(agent_);
    agent_ = *found;
    versions_ = std::move(versions);
    if (editedElsewhere)
        emit replaced();
    emit changed();
    emit reloaded();
}

} // namespace fusion
