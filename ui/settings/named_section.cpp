#include "ui/settings/named_section.h"

#include "core/gateway/gateway_link.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/models/model_suggestions.h"
#include "ui/settings/form.h"
#include "ui/theme/icons.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/fields.h"

#include <QCompleter>

using namespace Qt::StringLiterals;

namespace fusion {

NamedSection* NamedSection::forModels(Draft& draft) {
    auto* section = new NamedSection(
        draft, "models", describeModelSettings(),
        {tr("Corrected models"), tr("Model to correct"), tr("Add provider/id"), tr("Corrections"),
         tr("Correct a model")},
        new EmptyState(u"models"_s, tr("No corrections"),
                       tr("Where the gateway has a model's price, size or family wrong, or does not know "
                          "it, set it here.")));
    offerModelNames(draft.link(), section, {}, [section](const QStringList& names) { section->name_->suggest(names); });
    connect(section->name_->completer(), qOverload<const QString&>(&QCompleter::activated), section, &NamedSection::add,
            Qt::QueuedConnection);
    return section;
}

NamedSection* NamedSection::forMcpServers(Draft& draft) {
    return new NamedSection(
        draft, "mcp_servers", describeMcpServerSettings(),
        {tr("MCP servers"), tr("New MCP server"), tr("Add a server by name"), tr("MCP server"), tr("Add a server")},
        new EmptyState(u"terminal"_s, tr("No MCP servers"),
                       tr("An MCP server gives agents tools. Define it here, and choose it on an agent's page.")));
}

NamedSection* NamedSection::forPanels(Draft& draft) {
    auto* section = new NamedSection(
        draft, "panels", describePanelSettings(),
        {tr("Own panels"), tr("New panel"), tr("Add a panel by name"), tr("Panel"), tr("Add a panel")},
        new EmptyState(u"runs"_s, tr("No panels of your own"),
                       tr("A panel is a strategy with up to eight workers. One named audit answers as the model "
                          "fusion-audit.")));
    QStringList seats{u"auto"_s};
    for (const char* name : role::builtIn)
        seats << name;
    for (SettingRow* row : section->findChildren<SettingRow*>()) {
        if (ValueEditor& seat = row->editor(); row->key().ends_with("workers") || row->key().ends_with("judge"))
            offerModelNames(draft.link(), &seat, seats, [&seat](const QStringList& names) { seat.suggest(names); });
    }
    return section;
}

NamedSection* NamedSection::forClientKeys(Draft& draft) {
    auto* section = new NamedSection(
        draft, "server.keys", describeClientKeySettings(),
        {tr("Client keys"), tr("New client key"), tr("Add a key by name"), tr("Client key"), tr("Add a key")},
        new EmptyState(
            u"key"_s, tr("No further client keys"),
            tr("Give a person or a job a key with a cap of its own. Its conversations are kept from the others'.")));
    connect(section, &NamedSection::added, section, [&draft](const QString& name) {
        if (const SettingPath path{"server", "keys", name.toStdString(), "key"}; draft.value(path).is_null())
            draft.set(path, json::value("fg-" + randomHex(48)));
    });
    return section;
}

NamedSection* NamedSection::forRoles(Draft& draft) {
    auto* section = new NamedSection(
        draft, "roles", describeRoleSettings(),
        {tr("Own roles"), tr("New role"), tr("Add a role by name"), tr("Role"), tr("Add a role")},
        new EmptyState(u"sparkle"_s, tr("No roles of your own"),
                       tr("A role is a prompt and a choice of model. Define it here, and list it among a panel's "
                          "workers.")));
    ValueEditor& pin = section->findChild<SettingRow*>()->editor();
    offerModelNames(draft.link(), &pin, {u"auto"_s}, [&pin](const QStringList& names) { pin.suggest(names); });
    return section;
}

NamedSection::NamedSection(Draft& draft, std::string key, const SettingDescriptions& table, const Wording& words,
                           EmptyState* empty)
    : draft_(draft), key_(std::move(key)), name_(new SuggestingField), fault_(new Banner) {
    name_->setAccessibleName(words.newName);
    name_->setPlaceholderText(words.placeholder);
    connect(name_, &QLineEdit::returnPressed, this, &NamedSection::add, Qt::QueuedConnection);

    Card* card = makeSettingsCard(draft, words.card, table, {""}, pathOfEntry({}));
    auto* remove = new QPushButton(tintedIcon(u"trash"_s), tr("Remove"));
    card->addControl(remove);
    card->body()->insertWidget(1, fault_);
    connect(remove, &QPushButton::clicked, this,
            [this] { draft_.set(pathOfEntry(std::exchange(selected_, {})), nullptr); });

    connect(empty->addButton(words.firstButton), &QPushButton::clicked, this, [this] {
        setCurrentIndex(1);
        name_->setFocus();
    });
    arrange(words.list, name_, new Form({{card}}), empty);
    connect(&draft, &Draft::changed, this, &NamedSection::follow);
    follow();
}

void NamedSection::add() {
    if (name_->text().trimmed().isEmpty())
        return;
    if (isBuiltIn(name_->text().trimmed()))
        return fault_->setMessage(Severity::Error,
                                  tr("%1 is a built-in role. Change it under Roles.").arg(name_->text().trimmed()));
    selected_ = name_->text().trimmed();
    name_->clear();
    follow();
    emit added(selected_);
    findChild<SettingRow*>()->editor().focusControl();
}

void NamedSection::selectOwnerOf(const std::string& key) {
    // The names are sorted, so of two that fit, the longer one comes later and wins.
    for (int index = 0; index < names_.size(); ++index) {
        if (key.starts_with(key_ + '.' + names_[index].toStdString()))
            selectEntry(index);
    }
}

void NamedSection::follow() {
    names_.clear();
    if (const json::object* entries = draft_.value(pathOf(key_)).if_object()) {
        for (const auto& entry : *entries)
            names_ << toQString(entry.key());
    }
    names_.removeIf([this](const QString& name) { return isBuiltIn(name); });
    if (!selected_.isEmpty() && !names_.contains(selected_))
        names_ << selected_;
    names_.sort();
    setEntries(names_);
    if (!selected_.isEmpty())
        selectEntry(static_cast<int>(names_.indexOf(selected_)));
    showEntry(currentEntry());
}

void NamedSection::showEntry(int index) {
    selected_ = names_.value(index);
    findChild<Form*>()->setEnabled(index >= 0);
    for (SettingRow* row : findChildren<SettingRow*>())
        row->setSection(pathOfEntry(selected_));
    showFault();
    emit entryShown(selected_);
}

SettingPath NamedSection::pathOfEntry(const QString& name) const {
    SettingPath path = pathOf(key_);
    path.push_back(name.toStdString());
    return path;
}

bool NamedSection::isBuiltIn(const QString& name) const {
    return key_ == "roles" && std::ranges::contains(role::builtIn, name.toStdString());
}

void NamedSection::showFault() {
    const SettingPath entry = pathOfEntry(selected_);
    const std::optional<Error>& fault = draft_.fault();
    const std::string prefix = keyOf(entry) + '.';
    const bool unsaid = fault && (fault->field == keyOf(entry) ||
                                  (fault->field.starts_with(prefix) &&
                                   draft_.value(pathOf(fault->field.substr(prefix.size()), entry)).is_null()));
    fault_->setMessage(Severity::Warning, unsaid ? toQString(fault->message) : QString());
}

} // namespace fusion
