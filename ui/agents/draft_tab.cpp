#include "ui/agents/draft_tab.h"

#include "core/text/text.h"
#include "ui/agents/agent_controls.h"
#include "ui/agents/agent_editor.h"
#include "ui/agents/slot_list.h"
#include "ui/settings/form.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/label.h"

namespace fusion {

DraftTab::DraftTab(AgentEditor& editor) {
    QLineEdit* name = makeLineField(tr("Name"));
    QLineEdit* description = makeLineField(tr("Description"), tr("What callers read about it"));
    QPlainTextEdit* instructions = makeTextField(tr("Instructions"), tr("What the model is to do"));
    name->setMaxLength(200);
    setFocusProxy(name);
    auto* task = new Card;
    for (QWidget* field : std::initializer_list<QWidget*>{name, description, instructions}) {
        task->body()->addWidget(new Label(field->accessibleName(), TextStyle::Strong));
        task->body()->addWidget(field);
    }
    task->body()->addWidget(
        makeNote(tr("{{key}} stands for an input. Inputs that are not named follow at the end."), TextStyle::Small));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(cardSpacing);
    row->addWidget(task, 1);
    row->addWidget(
        new Form({{new SlotList(editor, SlotList::Kind::Inputs), new SlotList(editor, SlotList::Kind::Outputs)}}), 1);

    connect(name, &QLineEdit::textEdited, this, [&editor](const QString& text) {
        if (!text.trimmed().isEmpty())
            editor.edit({.name = text.simplified().toStdString()});
    });
    connect(description, &QLineEdit::textEdited, this, [&editor](const QString& text) {
        editor.setInDraft({"description"}, text.isEmpty() ? json::value() : json::value(text.toStdString()));
    });
    connect(instructions, &QPlainTextEdit::textChanged, this, [&editor, instructions] {
        editor.setInDraft({"instructions"}, json::value(instructions->toPlainText().toStdString()));
    });
    connect(&editor, &AgentEditor::replaced, this, [=, &editor] {
        const QSignalBlocker quiet(instructions);
        name->setText(toQString(editor.agent().name));
        description->setText(toQString(stringAt(editor.agent().draft, "description")));
        description->setCursorPosition(0);
        instructions->setPlainText(toQString(stringAt(editor.agent().draft, "instructions")));
    });
}

} // namespace fusion
