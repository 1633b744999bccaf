#include "ui/evaluate/evaluation_form.h"

#include "core/eval/task_file.h"
#include "core/fusion/routing/model_names.h"
#include "core/gateway/calls/settings_calls.h"
#include "core/gateway/gateway_link.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/pipeline/panel_words.h"
#include "ui/theme/icons.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/figures.h"
#include "ui/widgets/label.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

#include <ranges>

using namespace Qt::StringLiterals;

namespace fusion {

EvaluationForm::EvaluationForm(GatewayLink& link, QWidget* parent)
    : QWidget(parent), link_(link), file_(new QLineEdit), arms_(new QLineEdit(toQString(joined(defaultArms(), ", ")))),
      cap_(new QDoubleSpinBox), commands_(new QCheckBox(tr("Run the file's commands"))),
      afresh_(new QCheckBox(tr("Ask everything again"))) {
    file_->setPlaceholderText(tr("The starter set, or a file of your own in JSON Lines or CSV"));
    arms_->setPlaceholderText(tr("Virtual or real models, separated by commas"));
    cap_->setPrefix(u"$"_s);
    cap_->setRange(0, 100'000);
    cap_->setValue(SpendingLimits().dollars);
    commands_->setToolTip(tr("Tasks with the command grader run it on this computer, with your rights."));
    afresh_->setToolTip(tr("Otherwise answers from an earlier evaluation of this file are kept."));
    auto* choose = new QPushButton(tintedIcon(u"folder"_s), tr("Choose…"));
    auto* addArm = new QPushButton(tintedIcon(u"plus"_s), tr("Add an arm"));
    addArm->setMenu(makeArmsMenu());

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setColumnStretch(1, 1);
    const auto name = [grid](int row, const QString& words, QWidget* field) {
        field->setAccessibleName(words);
        grid->addWidget(new Label(words), row, 0);
    };
    name(0, tr("Tasks"), file_);
    grid->addWidget(file_, 0, 1);
    grid->addWidget(choose, 0, 2);
    name(1, tr("Arms"), arms_);
    grid->addWidget(arms_, 1, 1);
    grid->addWidget(addArm, 1, 2);
    name(2, tr("Spending cap"), cap_);
    auto* options = new QHBoxLayout;
    grid->addLayout(options, 2, 1, 1, 2);
    options->setSpacing(20);
    for (QWidget* option : std::initializer_list<QWidget*>{cap_, commands_, afresh_})
        options->addWidget(option);
    options->addStretch();

    connect(choose, &QPushButton::clicked, this, &EvaluationForm::chooseFile);
    for (const QLineEdit* field : {file_, arms_})
        connect(field, &QLineEdit::textChanged, this, &EvaluationForm::edited);
    for (const QCheckBox* box : {commands_, afresh_})
        connect(box, &QCheckBox::toggled, this, &EvaluationForm::edited);
    connect(cap_, &QDoubleSpinBox::valueChanged, this, &EvaluationForm::edited);
}

EvaluationOptions EvaluationForm::options() const {
    const QString file = file_->text().trimmed();
    return {.file = file.isEmpty() ? starterTasks.toString() : file,
            .dataFolder = link_.status().dataFolder,
            .arms = armsInList(arms_->text()),
            .limits = {.dollars = cap_->value()},
            .allowCommands = commands_->isChecked(),
            .afresh = afresh_->isChecked()};
}

QMenu* EvaluationForm::makeArmsMenu() {
    auto* menu = new QMenu(this);
    offerArm(*menu, toQString(autoModel), tr("The router decides"));
    offerArm(*menu, toQString(judgeAloneArm), tr("The judge's model alone"));
    offerArm(*menu, toQString(judgeEverywhereArm), tr("The judge's model in all four seats"));
    QMenu* panels = menu->addMenu(tr("A panel"));
    const auto offerPanels = [this, panels] {
        panels->clear();
        for (const PanelSpec& panel : link_.settings()->panels)
            offerArm(*panels, toQString(panel.name), PanelWords::title(panel.name));
    };
    connect(&link_, &GatewayLink::settingsChanged, panels, offerPanels);
    offerPanels();
    QMenu* versions = menu->addMenu(tr("A saved version of the settings"));
    connect(menu, &QMenu::aboutToShow, this, [this, versions] {
        link_.call(calls::settingsHistory).then(versions, [this, versions](const std::vector<VersionRecord>& history) {
            constexpr int mostOffered = 20;
            versions->clear();
            for (const VersionRecord& record : history | std::views::take(mostOffered))
                offerArm(*versions, u"settings:%1"_s.arg(record.version), Figures::moment(record.createdAt));
        });
    });
    return menu;
}

void EvaluationForm::offerArm(QMenu& menu, const QString& arm, const QString& meaning) {
    menu.addAction(meaning + u'\t' + arm, this,
                   [this, arm] { arms_->setText(toQString(joined(armsInList(arms_->text() + u',' + arm), ", "))); });
}

void EvaluationForm::chooseFile() {
    chooseFiles(this, tr("Choose the tasks"), false, tr("Tasks (*.jsonl *.csv *.tsv *.txt);;All files (*)"),
                [this](const QStringList& paths) { file_->setText(paths.first()); });
}

} // namespace fusion
