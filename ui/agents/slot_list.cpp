#include "ui/agents/slot_list.h"

#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/agents/agent_controls.h"
#include "ui/agents/agent_editor.h"
#include "ui/agents/agent_words.h"
#include "ui/theme/fonts.h"
#include "ui/theme/icons.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/fields.h"

#include <QCheckBox>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

/// Text that is not JSON yet is kept as a string, so that nothing typed is lost. Publishing refuses it.
json::value typedSchema(const QString& text) {
    const std::string typed = text.toStdString();
    return trimmed(typed).empty() ? json::value() : parseJson(typed).value_or(json::value(typed));
}

QString shownSchema(const json::value& schema) {
    if (schema.is_null() || schema.is_string())
        return schema.is_null() ? QString() : toQString(schema.get_string());
    return toQString(writeIndentedJson(schema)).trimmed();
}

} // namespace

SlotList::SlotList(AgentEditor& editor, Kind kind)
    : Card(kind == Kind::Inputs ? tr("Inputs") : tr("Outputs")), editor_(editor), kind_(kind),
      list_(kind == Kind::Inputs ? "inputs" : "outputs") {
    auto* add = new QPushButton(tintedIcon(u"plus"_s), kind == Kind::Inputs ? tr("Add an input") : tr("Add an output"));
    addControl(add);
    connect(add, &QPushButton::clicked, this, &SlotList::add);
    connect(&editor, &AgentEditor::opened, this, [this] { setAside_.clear(); });
    connect(&editor, &AgentEditor::replaced, this, &SlotList::rebuild);
}

json::array SlotList::items() const {
    return arrayAt(editor_.agent().draft, list_);
}

void SlotList::rebuild() {
    if (rows_) {
        rows_->hide();
        rows_->deleteLater();
    }
    rows_ = new QWidget;
    auto* column = new QVBoxLayout(rows_);
    column->setContentsMargins({});
    column->setSpacing(16);
    for (std::size_t index = 0; index < items().size(); ++index)
        column->addWidget(makeRow(index));
    body()->addWidget(rows_);
}

QWidget* SlotList::makeRow(std::size_t index) {
    const json::value item = items()[index];
    const QString slot = (kind_ == Kind::Inputs ? tr("input %1") : tr("output %1")).arg(index + 1);
    const auto textField = [&](const char* name, const QString& label, const QString& placeholder) {
        QLineEdit* field = makeLineField(label.arg(slot), placeholder);
        field->setText(toQString(stringAt(item, name)));
        field->setCursorPosition(0);
        connect(field, &QLineEdit::textEdited, this, [=, this](const QString& text) {
            setMember(index, name,
                      text.trimmed().isEmpty() ? json::value() : json::value(text.trimmed().toStdString()));
        });
        return field;
    };
    auto* row = new QWidget;
    auto* column = new QVBoxLayout(row);
    auto* line = new QHBoxLayout;
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addLayout(line);
    line->setSpacing(8);
    QLineEdit* key = textField("key", tr("Key of %1"), tr("Key"));
    key->setFont(fontFor(TextStyle::Strong));
    line->addWidget(key, 1);

    const std::array types = kind_ == Kind::Inputs ? inputTypes : outputTypes;
    const Slot current{.type = fromName<SlotType>(stringAt(item, "type")).value_or(SlotType::Text)};
    auto* type = new ChoiceBox;
    type->setAccessibleName(tr("Type of %1").arg(slot));
    for (const SlotType each : types)
        type->addItem(AgentWords::of(each), toQString(nameOf(each)));
    type->setCurrentIndex(type->findData(toQString(stringAt(item, "type"))));
    line->addWidget(type);
    connect(type, &QComboBox::activated, this, [=, this](int chosen) { setType(index, types[chosen]); });
    if (kind_ == Kind::Inputs) {
        auto* required = new QCheckBox(tr("Required"));
        required->setChecked(boolAt(item, "required").value_or(false));
        line->addWidget(required);
        connect(required, &QCheckBox::clicked, this,
                [=, this](bool on) { setMember(index, "required", on ? json::value(true) : json::value()); });
    }
    QToolButton* remove = makeIconButton(u"trash"_s, tr("Remove %1").arg(slot));
    line->addWidget(remove);
    connect(remove, &QToolButton::clicked, this, [=, this] {
        json::array rest = items();
        rest.erase(rest.begin() + index);
        editor_.setInDraft({list_}, json::value(std::move(rest)));
        rebuild();
    });

    column->addWidget(textField("description", tr("Description of %1"), tr("Description")));
    if (current.isJson()) {
        QPlainTextEdit* schema =
            makeTextField(tr("Schema of %1").arg(slot), tr("A JSON Schema. With none, any JSON will do."), 11);
        schema->setFont(fontFor(TextStyle::Code));
        schema->setPlainText(shownSchema(member(item, "schema")));
        column->addWidget(schema);
        connect(schema, &QPlainTextEdit::textChanged, this,
                [=, this] { setMember(index, "schema", typedSchema(schema->toPlainText())); });
    } else if (kind_ == Kind::Outputs && current.type == SlotType::File) {
        auto* facts = new QHBoxLayout;
        facts->setSpacing(8);
        facts->addWidget(textField("filename", tr("File name of %1"), tr("File name")));
        facts->addWidget(textField("media_type", tr("Media type of %1"), u"text/plain"_s));
        column->addLayout(facts);
    }
    return row;
}

/// What the new type does not take is set aside, and comes back with the old type.
void SlotList::setType(std::size_t index, SlotType type) {
    const json::value item = items()[index];
    if (nameOf(type) == stringAt(item, "type"))
        return;
    const std::string key(stringAt(item, "key"));
    setAside_[{key, std::string(stringAt(item, "type"))}] = item;
    const json::value earlier = setAside_[{key, std::string(nameOf(type))}];
    for (const char* name : {"schema", "filename", "media_type"})
        setMember(index, name, member(earlier, name));
    setMember(index, "type", json::value(nameOf(type)));
    rebuild();
    rows_->findChildren<ChoiceBox*>().at(static_cast<qsizetype>(index))->setFocus();
}

void SlotList::add() {
    json::array all = items();
    all.push_back(json::object{{"key", ""}, {"type", "text"}});
    editor_.setInDraft({list_}, json::value(all));
    rebuild();
    rows_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly).last()->findChild<QLineEdit*>()->setFocus();
}

void SlotList::setMember(std::size_t index, std::string_view name, const json::value& value) {
    json::array all = items();
    json::object& item = all[index].is_object() ? all[index].get_object() : all[index].emplace_object();
    if (value.is_null())
        item.stable_erase(name);
    else
        item[name] = value;
    editor_.setInDraft({list_}, json::value(std::move(all)));
}

} // namespace fusion
