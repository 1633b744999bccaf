#include "ui/agents/access_tab.h"

#include "core/text/text.h"
#include "ui/agents/agent_controls.h"
#include "ui/agents/agent_editor.h"
#include "ui/agents/agent_words.h"
#include "ui/settings/form.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/dialogs.h"

#include <QClipboard>
#include <QRadioButton>

using namespace Qt::StringLiterals;

namespace fusion {

AccessTab::AccessTab(AgentEditor& editor)
    : editor_(editor), newKey_(new Banner),
      list_(makeColumnList(tr("List of keys"), {tr("Name"), tr("Starts with"), tr("Created")})),
      revoke_(new QPushButton(tr("Revoke"))) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(cardSpacing);
    row->addWidget(new Form({{makeModeCard(), makeExampleCard()}}), 1);
    row->addWidget(makeKeysCard(), 1);
}

QWidget* AccessTab::makeModeCard() {
    const std::array help{tr("The public routes answer 404."),
                          tr("Each caller needs one of this agent's keys, and sees only that key's runs."),
                          tr("Whoever reaches the gateway can spend your credit.")};
    auto* card = new Card(tr("Who may run it"));
    for (const AccessMode mode : accessModes) {
        auto* choice = new QRadioButton(AgentWords::of(mode));
        Label* note = makeNote(help[std::to_underlying(mode)], TextStyle::Small);
        note->setContentsMargins(20, 0, 0, 4);
        choice->setAccessibleDescription(note->text());
        auto* both = new QVBoxLayout;
        both->setSpacing(0);
        both->addWidget(choice);
        both->addWidget(note);
        card->body()->addLayout(both);
        connect(choice, &QRadioButton::clicked, this, [this, mode] { editor_.edit({.access = mode}); });
        connect(&editor_, &AgentEditor::changed, choice,
                [this, choice, mode] { choice->setChecked(editor_.agent().access == mode); });
    }
    auto* waiting = new Banner;
    card->body()->addWidget(waiting);
    connect(&editor_, &AgentEditor::changed, waiting, [this, waiting] {
        const Agent& agent = editor_.agent();
        waiting->setMessage(
            Severity::Info,
            agent.access > agent.effectiveAccess
                ? tr("This takes effect when you publish. Until then: %1.").arg(AgentWords::of(agent.effectiveAccess))
                : QString());
    });
    return card;
}

QWidget* AccessTab::makeExampleCard() {
    auto* card = new Card(tr("From a script"));
    QPlainTextEdit* command = makeTextField(tr("Example command"), {}, 7);
    command->setReadOnly(true);
    command->setFont(fontFor(TextStyle::Code));
    card->addControl(makeCopyButton(tr("Copy the command"), [this] { return example(); }));
    card->body()->addWidget(command);
    const auto follow = [this, command] { command->setPlainText(example()); };
    connect(&editor_, &AgentEditor::changed, command, follow);
    connect(&editor_.link(), &GatewayLink::statusChanged, command, [this, command, follow] {
        if (!command->toPlainText().contains(editor_.link().clientUrl()))
            follow();
    });
    return card;
}

QString AccessTab::example() const {
    const Agent& agent = editor_.agent();
    QStringList lines{u"curl %1%2/agents/%3/fusion-runs"_s.arg(
        editor_.link().clientUrl(), agent.access == AccessMode::AdminOnly ? u""_s : u"/public"_s, toQString(agent.id))};
    if (agent.access == AccessMode::AdminOnly)
        lines << uR"(-H "x-api-key: $ADMIN_KEY")"_s;
    else if (agent.access == AccessMode::PublicApiKey)
        lines << uR"(-H "x-agent-api-key: $AGENT_KEY")"_s;
    const json::array& inputs = arrayAt(editor_.published() ? editor_.published()->draft : agent.draft, "inputs");
    for (const json::value& input : inputs) {
        const Slot slot{.type = fromName<SlotType>(stringAt(input, "type")).value_or(SlotType::Text)};
        lines << (slot.isFile() ? u"-F '%1=@FILE'"_s : u"--form-string '%1=…'"_s)
                     .arg(toQString(stringAt(input, "key")).remove(u'\''));
    }
    if (inputs.empty())
        lines << u"-X POST"_s;
    return lines.join(u" \\\n  "_s);
}

QWidget* AccessTab::makeKeysCard() {
    auto* card = new Card(tr("Keys"));
    QLineEdit* name = makeLineField(tr("Name of the new key"), tr("Who it is for, such as CI"));
    auto* create = new QPushButton(tr("Create a key"));
    auto* line = new QHBoxLayout;
    line->addWidget(name, 1);
    line->addWidget(create);
    card->addControl(revoke_);
    card->body()->addLayout(line);
    card->body()->addWidget(newKey_);
    card->body()->addWidget(list_, 1);

    connect(newKey_->addRemedy(tr("Copy the key")), &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(secret_); });
    newKey_->makeDismissible();
    connect(name, &QLineEdit::returnPressed, create, &QPushButton::click);
    connect(create, &QPushButton::clicked, this, [this, name] {
        createKey(name->text());
        name->clear();
    });
    connect(list_, &QTreeWidget::itemSelectionChanged, this, [this] { revoke_->setEnabled(selectedKey() != nullptr); });
    connect(revoke_, &QPushButton::clicked, this, [this] {
        askBefore(this,
                  tr("Revoke the key %1? Its callers are refused from now on.").arg(toQString(selectedKey()->prefix)),
                  tr("Revoke the key"), [this, id = selectedKey()->id] { editor_.change(calls::revokeKey, id); });
    });
    connect(&editor_, &AgentEditor::opened, this, [this] {
        secret_.clear();
        newKey_->clear();
        display({});
    });
    connect(&editor_, &AgentEditor::reloaded, this, [this] {
        editor_.query(calls::listKeys, this, [this](const std::vector<AgentKey>& keys) { display(keys); });
    });
    return card;
}

void AccessTab::createKey(const QString& name) {
    const auto show = [this](const AgentKey& key) {
        secret_ = toQString(key.secret);
        newKey_->setMessage(Severity::Success, tr("Copy %1… now. It cannot be had again.").arg(toQString(key.prefix)));
    };
    editor_.command(calls::createKey, this, show, name.toStdString());
}

void AccessTab::display(std::vector<AgentKey> keys) {
    if (keys.size() != keys_.size())
        list_->clearSelection();
    keys_ = std::move(keys);
    setRowCount(*list_, static_cast<int>(keys_.size()));
    for (int row = 0; const AgentKey& key : keys_) {
        QTreeWidgetItem& item = *list_->topLevelItem(row++);
        item.setText(0, toQString(key.name));
        item.setText(1, toQString(key.prefix));
        item.setText(2, key.revokedAt ? tr("Revoked") : AgentWords::ofTime(key.createdAt));
        item.setDisabled(key.revokedAt.has_value());
    }
    revoke_->setEnabled(selectedKey() != nullptr);
}

const AgentKey* AccessTab::selectedKey() const {
    const int row = list_->indexOfTopLevelItem(list_->selectedItems().value(0));
    return row >= 0 && row < std::ssize(keys_) && !keys_[row].revokedAt ? &keys_[row] : nullptr;
}

} // namespace fusion
