#include "ui/evaluate/task_file_fields.h"

#include "core/eval/task_file.h"
#include "core/text/text.h"
#include "core/time/background.h"
#include "ui/theme/icons.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/fields.h"
#include "ui/widgets/label.h"

#include <QFileInfo>
#include <QGridLayout>
#include <QPushButton>
#include <QSpinBox>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

QStringList columnsOfFile(const QString& path) {
    const Result<TaskFile> file = openTaskFile(path, {});
    QStringList names;
    if (!file || file->records.empty())
        return names;
    const json::value row = file->records.front().fields;
    for (const auto& field : (member(row, "vars").is_object() ? member(row, "vars") : row).as_object())
        names << toQString(field.key());
    return names;
}

} // namespace

TaskFileFields::TaskFileFields(QGridLayout& grid)
    : QObject(grid.parentWidget()), file_(new QLineEdit), prompt_(new ChoiceBox), expected_(new ChoiceBox),
      grader_(new ChoiceBox), limit_(new QSpinBox) {
    file_->setAccessibleName(tr("Tasks"));
    file_->setPlaceholderText(tr("The starter set, or your own file: CSV, JSON Lines, JSON or promptfoo's YAML"));
    auto* choose = new QPushButton(tintedIcon(u"folder"_s), tr("Choose…"));
    grid.addWidget(new Label(tr("Tasks")), 0, 0);
    grid.addWidget(file_, 0, 1);
    grid.addWidget(choose, 0, 2);

    for (QComboBox* box : {prompt_, expected_, grader_}) {
        box->addItem(tr("Automatic"));
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(8);
        connect(box, &QComboBox::currentIndexChanged, this, &TaskFileFields::edited);
    }
    using enum Grader;
    for (const auto& [grader, words] : {std::pair(Number, tr("Number")),
                                        {Answer, tr("Final answer")},
                                        {Exact, tr("Exact text")},
                                        {Contains, tr("Contains")},
                                        {Regex, tr("Pattern")},
                                        {JsonSchema, tr("JSON Schema")},
                                        {Rubric, tr("Rubric, by a model")},
                                        {PythonTests, tr("Python tests")},
                                        {Command, tr("Command")}})
        grader_->addItem(words, std::to_underlying(grader));
    limit_->setRange(0, 1'000'000);
    limit_->setSingleStep(10);
    limit_->setSpecialValueText(tr("All tasks"));
    limit_->setToolTip(tr("A random sample of this many tasks. A larger one holds it, and reuses its answers."));
    auto* reading = new QGridLayout;
    grid.addLayout(reading, 1, 1, 1, 2);
    reading->setVerticalSpacing(2);
    const std::initializer_list<std::pair<QString, QWidget*>> fields{{tr("Prompt column"), prompt_},
                                                                     {tr("Expected column"), expected_},
                                                                     {tr("Grader"), grader_},
                                                                     {tr("Limit"), limit_}};
    for (int column = 0; const auto& [words, field] : fields) {
        field->setAccessibleName(words);
        auto* name = new Label(words, TextStyle::Small, Colour::Muted);
        name->setBuddy(field);
        reading->addWidget(name, 0, column);
        reading->addWidget(field, 1, column);
        reading->setColumnStretch(column++, 1);
    }

    connect(choose, &QPushButton::clicked, this, [this] {
        chooseFiles(file_, tr("Choose the tasks"), false,
                    tr("Tasks (*.jsonl *.json *.csv *.tsv *.txt *.yaml *.yml);;All files (*)"),
                    [this](const QStringList& paths) { file_->setText(paths.first()); });
    });
    connect(file_, &QLineEdit::textChanged, this, &TaskFileFields::offerColumns);
    connect(limit_, &QSpinBox::valueChanged, this, &TaskFileFields::edited);
    offerColumns();
}

QString TaskFileFields::file() const {
    const QString typed = file_->text().trimmed();
    return typed.isEmpty() ? starterTasks.toString() : typed;
}

TaskOptions TaskFileFields::options() const {
    TaskOptions options;
    for (const auto& [role, box] : {std::pair(Column::Prompt, prompt_), {Column::Expected, expected_}}) {
        if (box->currentIndex() > 0)
            options.columns.emplace_back(role, box->currentText());
    }
    if (grader_->currentIndex() > 0)
        options.grader = static_cast<Grader>(grader_->currentData().toInt());
    if (limit_->value() > 0)
        options.limit = limit_->value();
    return options;
}

void TaskFileFields::offerColumns() {
    emit edited();
    for (QComboBox* box : {prompt_, expected_}) {
        box->setCurrentIndex(0);
        box->model()->removeRows(1, box->count() - 1);
        box->setEnabled(false);
    }
    if (!QFileInfo(file()).isFile())
        return;
    inBackground(columnsOfFile, file()).then(this, [this, path = file()](const QStringList& names) {
        for (QComboBox* box : {prompt_, expected_}) {
            if (path == file() && box->count() == 1) {
                box->addItems(names);
                box->setEnabled(!names.isEmpty());
            }
        }
    });
}

} // namespace fusion
