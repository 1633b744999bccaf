#include "ui/settings/named_section.h"

#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/models/model_suggestions.h"
#include "ui/settings/form.h"
#include "ui/theme/icons.h"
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

NamedSection::NamedSection(Draft& draft, std::string key, const SettingDescriptions& table, const Wording& words,
                           EmptyState* empty)
    : draft_(draft), key_(std::move(key)), name_(new SuggestingField) {
    name_->setAccessibleName(words.newName);
    name_->setPlaceholderText(words.placeholder);
    connect(name_, &QLineEdit::returnPressed, this, &NamedSection::add, Qt::QueuedConnection);

    Card* card = makeSettingsCard(draft, words.card, table, {""}, {key_, ""});
    auto* remove = new QPushButton(tintedIcon(u"trash"_s), tr("Remove"));
    card->addControl(remove);
    connect(remove, &QPushButton::clicked, this,
            [this] { draft_.set({key_, std::exchange(selected_, {}).toStdString()}, nullptr); });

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
    selected_ = name_->text().trimmed();
    name_->clear();
    follow();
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
    if (const json::object* entries = draft_.value({key_}).if_object()) {
        for (const auto& entry : *entries)
            names_ << toQString(entry.key());
    }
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
        row->setSection({key_, selected_.toStdString()});
}

} // namespace fusion
