#include "ui/agents/run_form.h"

#include "core/text/text.h"
#include "ui/agents/agent_controls.h"
#include "ui/agents/agent_words.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/dialogs.h"

using namespace Qt::StringLiterals;

namespace fusion {

RunForm::RunForm() {
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAutoFillBackground(false);
}

void RunForm::clear() {
    entered_.clear();
    inputs_.reset();
}

void RunForm::setInputs(const json::array& inputs) {
    if (inputs_ == inputs)
        return;
    inputs_ = inputs;
    slots_.clear();
    faults_.clear();
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(4);
    for (const json::value& input : inputs) {
        const Slot& slot = slots_.emplace_back(
            std::string(stringAt(input, "key")), fromName<SlotType>(stringAt(input, "type")).value_or(SlotType::Text),
            boolAt(input, "required").value_or(false), std::string(stringAt(input, "description")));
        auto* title = new QHBoxLayout;
        const QString type = AgentWords::of(slot.type);
        title->addWidget(new Label(toQString(slot.key), TextStyle::Strong));
        title->addWidget(
            new Label(slot.required ? type : tr("%1, optional").arg(type), TextStyle::Small, Colour::Muted), 1);
        column->addLayout(title);
        column->addWidget(makeField(slot));
        Label* fault = faults_[slot.key] = makeNote({}, TextStyle::Small);
        fault->setColour(Colour::Error);
        column->addWidget(fault);
        fault->hide();
        column->addSpacing(4);
    }
    if (inputs.empty())
        column->addWidget(makeNote(tr("This agent takes no inputs.")));
    column->addStretch(1);
    setWidget(content);
    content->setAutoFillBackground(false);
}

QWidget* RunForm::makeField(const Slot& slot) {
    const QString key = toQString(slot.key);
    QString& entered = entered_[slot.key];
    if (!slot.isFile()) {
        QPlainTextEdit* text = makeTextField(key, toQString(slot.description), 3);
        text->setPlainText(entered);
        connect(text, &QPlainTextEdit::textChanged, this,
                [this, text, name = slot.key] { entered_[name] = text->toPlainText(); });
        return text;
    }
    QLineEdit* path =
        makeLineField(key, slot.description.empty() ? tr("The path of a file") : toQString(slot.description));
    QToolButton* choose = makeIconButton(u"folder"_s, tr("Choose a file for %1").arg(key));
    path->setText(entered);
    connect(path, &QLineEdit::textChanged, this,
            [this, name = slot.key](const QString& text) { entered_[name] = text; });
    connect(choose, &QToolButton::clicked, path, [path, title = choose->accessibleName()] {
        chooseFiles(path, title, false, {}, [path](const QStringList& chosen) { path->setText(chosen.value(0)); });
    });
    auto* both = new QWidget;
    auto* row = new QHBoxLayout(both);
    row->setContentsMargins({});
    row->addWidget(path, 1);
    row->addWidget(choose);
    return both;
}

std::vector<GivenInput> RunForm::given(int mostMegabytes) const {
    std::vector<GivenInput> inputs;
    for (const Slot& slot : slots_) {
        const QString& entered = entered_.at(slot.key);
        if (entered.trimmed().isEmpty())
            continue;
        const Result<QByteArray> bytes = slot.isFile() ? readChosenFile(entered, mostMegabytes) : entered.toUtf8();
        inputs.push_back({.key = slot.key,
                          .bytes = bytes.value_or(QByteArray()),
                          .filename = slot.isFile() ? entered.toStdString() : "",
                          .fault = bytes ? "" : bytes.error().message});
    }
    return inputs;
}

QString RunForm::showFaults(const QString& message) {
    QStringList lines = message.split(u'\n', Qt::SkipEmptyParts);
    for (const auto& [key, label] : faults_) {
        const QString start = toQString(key) + u": "_s;
        const auto line = std::ranges::find_if(lines, [&](const QString& each) { return each.startsWith(start); });
        label->setVisible(line != lines.end());
        if (line != lines.end()) {
            label->setText(*line);
            lines.erase(line);
        }
    }
    return lines.join(u'\n');
}

} // namespace fusion
