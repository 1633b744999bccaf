#include "ui/evaluate/evaluation_form.h"

#include "core/fusion/routing/model_names.h"
#include "core/gateway/calls/settings_calls.h"
#include "core/gateway/gateway_link.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/evaluate/save_panel_row.h"
#include "ui/evaluate/task_file_fields.h"
#include "ui/pipeline/panel_words.h"
#include "ui/theme/icons.h"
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
    : QWidget(parent), link_(link), armsName_(new Label), arms_(new QLineEdit(toQString(joined(defaultArms(), ", ")))),
      add_(new QPushButton(tintedIcon(u"plus"_s), tr("Add"))), armsMenu_(makeArmsMenu()), modelsMenu_(makeModelsMenu()),
      cap_(new QDoubleSpinBox), commands_(new QCheckBox(tr("Run the file's code"))),
      skip_(new QCheckBox(tr("Skip unsupported tasks"))), afresh_(new QCheckBox(tr("Ask everything again"))) {
    cap_->setAccessibleName(tr("Spending cap"));
    cap_->setPrefix(u"$"_s);
    cap_->setRange(0, 100'000);
    cap_->setValue(SpendingLimits().dollars);
    commands_->setToolTip(
        tr("Commands and Python tests run on this computer, with your rights. So does the models' code."));
    afresh_->setToolTip(tr("Otherwise answers from an earlier evaluation of this file are kept."));

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setColumnStretch(1, 1);
    tasks_ = new TaskFileFields(*grid);
    const int row = grid->rowCount();
    grid->addWidget(armsName_, row, 0);
    grid->addWidget(arms_, row, 1);
    grid->addWidget(add_, row, 2);
    grid->addWidget(new Label(cap_->accessibleName()), row + 1, 0);
    auto* options = new QHBoxLayout;
    grid->addLayout(options, row + 1, 1, 1, 2);
    options->setSpacing(12);
    for (QWidget* option : std::initializer_list<QWidget*>{cap_, commands_, skip_, afresh_})
        options->addWidget(option);
    options->addStretch();

    connect(tasks_, &TaskFileFields::edited, this, &EvaluationForm::edited);
    connect(arms_, &QLineEdit::textChanged, this, &EvaluationForm::edited);
    for (const QCheckBox* box : {commands_, skip_, afresh_})
        connect(box, &QCheckBox::toggled, this, &EvaluationForm::edited);
    connect(cap_, &QDoubleSpinBox::valueChanged, this, &EvaluationForm::edited);
}

void EvaluationForm::setTuning(bool tuning) {
    armsName_->setText(tuning ? tr("Models") : tr("Arms"));
    arms_->setAccessibleName(armsName_->text());
    arms_->setPlaceholderText(tuning ? tr("Those that the built-in panels seat, or your own choice")
                                     : tr("Virtual or real models, separated by commas"));
    add_->setMenu(tuning ? modelsMenu_ : armsMenu_);
    if (std::exchange(tuning_, tuning) == tuning)
        return;
    arms_->setText(std::exchange(otherList_, arms_->text()));
    emit edited();
}

EvaluationOptions EvaluationForm::options() const {
    return {.file = tasks_->file(),
            .dataFolder = link_.status().dataFolder,
            .arms = armsInList(arms_->text()),
            .limits = {.dollars = cap_->value()},
            .allowCommands = commands_->isChecked(),
            .afresh = afresh_->isChecked(),
            .settings = link_.settings(),
            .forTuning = tuning_};
}

TaskOptions EvaluationForm::taskOptions() const {
    TaskOptions options = tasks_->options();
    options.skipUnsupported = skip_->isChecked();
    return options;
}

QMenu* EvaluationForm::makeModelsMenu() {
    auto* menu = new QMenu(this);
    menu->setTitle(tr("A model"));
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (const std::string& model : servedModels(link_))
            offerArm(*menu, toQString(model), {});
    });
    return menu;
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
    menu->addMenu(makeModelsMenu());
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
    menu.addAction(meaning.isEmpty() ? arm : meaning + u'\t' + arm, this,
                   [this, arm] { arms_->setText(toQString(joined(armsInList(arms_->text() + u',' + arm), ", "))); });
}

} // namespace fusion
