#include "ui/agents/bindings_tab.h"

#include "core/fusion/routing/model_names.h"
#include "core/text/text.h"
#include "ui/agents/agent_editor.h"
#include "ui/models/model_suggestions.h"
#include "ui/settings/form.h"
#include "ui/settings/value_editor.h"
#include "ui/widgets/fields.h"
#include "ui/widgets/label.h"

#include <QCheckBox>

#include <ranges>

namespace fusion {
namespace {

void addLabelledControl(QVBoxLayout& column, const QString& label, const QString& help, QWidget* control, bool wide,
                        int stretch) {
    auto* words = new QVBoxLayout;
    auto* line = new QHBoxLayout;
    words->setSpacing(0);
    words->addWidget(new Label(label));
    if (!help.isEmpty())
        words->addWidget(makeNote(help, TextStyle::Small));
    line->setContentsMargins(0, 4, 0, 0);
    line->addLayout(words, 1);
    column.addLayout(line);
    if (wide)
        column.addWidget(control);
    else
        line->addWidget(control, stretch);
}

} // namespace

BindingsTab::BindingsTab(AgentEditor& editor) : editor_(editor) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(
        new Form({{makeModelCard(), makeFilesCard(), makeImagesCard()}, {makeDocumentsCard(), makeToolsCard()}}));
}

QWidget* BindingsTab::makeModelCard() {
    using enum SettingType;
    auto* card = new Card(tr("Model"));
    QVBoxLayout& column = *card->body();
    ValueEditor* model = addField(
        column, "model", {"model", Line, json::value(ModelBinding().model), tr("Model"), tr("A fused or a real one.")});
    offerModelNames(editor_.link(), model, {}, [this, model](const QStringList& real) {
        QStringList fused;
        std::ranges::transform(virtualModels(*editor_.link().settings()), std::back_inserter(fused), toQString);
        model->suggest(fused + real);
    });
    addField(column, "model",
             {"allow_downgrade", Flag, true, tr("Allow a downgrade"),
              tr("Otherwise the run fails when the panel cannot meet.")});
    addField(column, "model", {"temperature", Number, nullptr, tr("Temperature"), {}, tr("Automatic")});
    addField(column, "model", {"max_tokens", Whole, nullptr, tr("Longest reply (tokens)"), {}, tr("Automatic")});
    return card;
}

QWidget* BindingsTab::makeDocumentsCard() {
    using enum SettingType;
    auto* card = new Card(tr("Documents"), tr("The passages that best match the inputs go into the prompt."));
    QVBoxLayout& column = *addSwitch(*card, "rag", tr("Search documents"));
    addOwnerChoice(column, "rag", tr("Whose documents"));
    addField(column, "rag", {"top_k", Whole, RagBinding().topK, tr("Passages")});
    addField(column, "rag",
             {"query", Line, nullptr, tr("Query"), tr("{{key}} stands for an input."), tr("The inputs' text")});
    return card;
}

QWidget* BindingsTab::makeToolsCard() {
    using enum SettingType;
    const McpBinding usual;
    auto* card = new Card(tr("Tools"), tr("The model may call tools of MCP servers before it answers."));
    QVBoxLayout& column = *addSwitch(*card, "mcp", tr("Use tools"));
    addServerChoice(column);
    addField(column, "mcp",
             {"allowed_tools", List, json::array(), tr("Allowed tools"),
              tr("Each is a name or server/name. * stands for anything.")});
    addOwnerChoice(column, "mcp", tr("Whose servers"));
    addField(column, "mcp", {"max_steps", Whole, usual.maxSteps, tr("Most steps")});
    addField(column, "mcp",
             {"timeout_s", Seconds, usual.timeout / std::chrono::seconds(1), tr("Tool timeout (seconds)")});
    addField(column, "mcp",
             {"allow_public", Flag, false, tr("Also in public runs"),
              tr("Callers can then steer the tools through their inputs.")});
    return card;
}

QWidget* BindingsTab::makeFilesCard() {
    auto* card = new Card(tr("Storage"));
    addField(*card->body(), "storage",
             {"max_file_mb", SettingType::Whole, StorageBinding().maxFileMb, tr("Largest input (MB)")});
    return card;
}

QWidget* BindingsTab::makeImagesCard() {
    auto* card = new Card(tr("Images"), tr("An image output needs a model that makes images."));
    QVBoxLayout& column = *addSwitch(*card, "image_generation", tr("Make images"));
    addField(column, "image_generation",
             {"model", SettingType::Line, nullptr, tr("Image model"), {}, QStringLiteral("provider/id")});
    addField(column, "image_generation",
             {"size", SettingType::Line, nullptr, tr("Size"), tr("Such as 1024x1024."), tr("Automatic")});
    return card;
}

QVBoxLayout* BindingsTab::addSwitch(Card& card, const std::string& binding, const QString& label) {
    auto* box = new QCheckBox(label);
    auto* fields = new QWidget;
    auto* column = new QVBoxLayout(fields);
    column->setContentsMargins({});
    card.addControl(box);
    card.body()->addWidget(fields);
    // Switching off and on again brings the values back, as the hidden fields still show them.
    const auto kept = std::make_shared<json::value>();
    connect(box, &QCheckBox::clicked, this, [=, this](bool on) {
        if (!on)
            *kept = valueAt(editor_.agent().draft, {"bindings", binding});
        editor_.setInDraft({"bindings", binding}, !on ? json::value() : kept->is_object() ? *kept : json::object());
        fields->setVisible(on);
    });
    connect(&editor_, &AgentEditor::replaced, this, [=, this] {
        *kept = nullptr;
        box->setChecked(!valueAt(editor_.agent().draft, {"bindings", binding}).is_null());
        fields->setVisible(box->isChecked());
    });
    return column;
}

ValueEditor* BindingsTab::addField(QVBoxLayout& column, const std::string& binding, const Field& field) {
    ValueEditor* editor = ValueEditor::make({.key = field.key,
                                             .type = field.type,
                                             .fallback = json::value(field.fallback),
                                             .label = field.label.toStdString(),
                                             .help = field.help.toStdString(),
                                             .whenEmpty = field.whenEmpty.toStdString()});
    addLabelledControl(column, field.label, field.help, editor, editor->isWide(),
                       field.type == SettingType::Line ? 1 : 0);
    const SettingPath path{"bindings", binding, field.key};
    connect(editor, &ValueEditor::edited, this,
            [this, path, isNumber = field.type != SettingType::Line](const json::value& value) {
                const bool isNumeral = isNumber && value.is_string();
                editor_.setInDraft(path, isNumeral ? parseJson(value.get_string()).value_or(value) : value);
            });
    connect(&editor_, &AgentEditor::replaced, editor,
            [this, editor, path, field] { editor->display(valueAt(editor_.agent().draft, path), field.fallback); });
    return editor;
}

void BindingsTab::addOwnerChoice(QVBoxLayout& column, const std::string& binding, const QString& label) {
    auto* owner = new ChoiceBox;
    owner->setAccessibleName(label);
    owner->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    addLabelledControl(column, label, {}, owner, false, 1);
    const SettingPath path{"bindings", binding, "agent_id"};
    connect(owner, &QComboBox::activated, this, [this, owner, path](int index) {
        editor_.setInDraft(path,
                           index == 0 ? json::value() : json::value(owner->currentData().toString().toStdString()));
    });
    connect(&editor_, &AgentEditor::reloaded, owner, [this, owner, path] {
        const QString chosen = toQString(scalarText(valueAt(editor_.agent().draft, path)));
        owner->clear();
        owner->addItem(tr("This agent's"), QString());
        for (const Agent& other : editor_.agents()) {
            if (other.id != editor_.agent().id)
                owner->addItem(toQString(other.name), toQString(other.id));
        }
        if (!chosen.isEmpty() && owner->findData(chosen) < 0)
            owner->addItem(chosen, chosen);
        owner->setCurrentIndex(chosen.isEmpty() ? 0 : owner->findData(chosen));
    });
}

void BindingsTab::addServerChoice(QVBoxLayout& column) {
    auto* boxes = new QWidget;
    (new QVBoxLayout(boxes))->setContentsMargins({});
    addLabelledControl(column, tr("This agent's servers"),
                       tr("They are defined in Settings, under Agents. A change here needs no publishing."), boxes,
                       true, 0);
    const auto rebuild = [this, boxes] {
        qDeleteAll(boxes->findChildren<QCheckBox*>());
        std::set names(editor_.agent().mcpServers.begin(), editor_.agent().mcpServers.end());
        for (const std::string& name : editor_.link().settings()->mcpServers | std::views::keys)
            names.insert(name);
        for (const std::string& name : names) {
            auto* box = new QCheckBox(toQString(name).replace('&', "&&"));
            box->setChecked(std::ranges::contains(editor_.agent().mcpServers, name));
            boxes->layout()->addWidget(box);
            connect(box, &QCheckBox::clicked, this, [this, name](bool on) {
                std::vector<std::string> chosen = editor_.agent().mcpServers;
                std::erase(chosen, name);
                chosen.insert(chosen.end(), on ? 1 : 0, name);
                editor_.edit({.mcpServers = chosen});
            });
        }
    };
    connect(&editor_, &AgentEditor::replaced, boxes, rebuild);
    connect(&editor_.link(), &GatewayLink::settingsChanged, boxes, rebuild);
}

} // namespace fusion
