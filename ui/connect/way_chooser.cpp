#include "ui/connect/way_chooser.h"

#include "ui/widgets/fields.h"
#include "ui/widgets/label.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QDir>
#include <QFileDialog>
#include <QRadioButton>

#include <utility>

namespace fusion {
namespace {

constexpr int singleStart = 100;

} // namespace

WayChooser::WayChooser(QString clientTitle)
    : clientTitle_(std::move(clientTitle)), ways_(new QButtonGroup(this)), scope_(new ChoiceBox),
      description_(makeNote({})) {
    auto* row = new QHBoxLayout;
    row->setSpacing(16);
    for (const auto& [id, title] : {std::pair(std::to_underlying(Way::Tool), tr("As a tool")),
                                    {std::to_underlying(Way::Model), tr("As the model")},
                                    {singleStart, tr("Just once")}}) {
        ways_->addButton(new QRadioButton(title), id);
        row->addWidget(ways_->button(id));
    }
    scope_->setAccessibleName(tr("Projects"));
    scope_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    scope_->setMinimumContentsLength(15);
    scope_->addItem(tr("In all projects"), QString());
    scope_->addItem(tr("In one project…"));
    QSizePolicy policy = scope_->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    scope_->setSizePolicy(policy);
    row->addStretch();
    row->addWidget(scope_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addWidget(description_);

    connect(ways_, &QButtonGroup::idToggled, this, [this](int, bool chosen) {
        if (chosen)
            describe();
    });
    connect(scope_, &QComboBox::activated, this, [this](int index) {
        if (index == scope_->count() - 1)
            askForFolder();
        else
            setProject(scope_->itemData(index).toString());
    });
    setWay(Way::Tool);
}

std::optional<Way> WayChooser::way() const {
    return ways_->checkedId() == singleStart ? std::nullopt : std::optional(static_cast<Way>(ways_->checkedId()));
}

void WayChooser::setWay(Way way) {
    ways_->button(std::to_underlying(way))->setChecked(true);
}

void WayChooser::offerProject(const QString& folder) {
    if (folder.isEmpty() || scope_->findData(folder) >= 0)
        return;
    const int place = scope_->count() - 1;
    scope_->insertItem(place, tr("Only in %1").arg(QDir(folder).dirName()), folder);
    scope_->setItemData(place, plainToolTip(folder), Qt::ToolTipRole);
}

void WayChooser::setProject(const QString& folder) {
    offerProject(folder);
    project_ = folder;
    scope_->setCurrentIndex(std::max(0, scope_->findData(folder)));
    emit changed();
}

void WayChooser::describe() {
    const QString text = !way()
                             ? tr("One command starts %1 with the gateway as its model, and changes no settings file.")
                         : way() == Way::Tool ? tr("%1 keeps its own model and sign-in, and asks your panel when it "
                                                   "wants other opinions. Suits a subscription.")
                                              : tr("Every request of %1 goes to your providers through the gateway, "
                                                   "which calls the panel for hard tasks.");
    description_->setText(text.arg(clientTitle_));
    scope_->setVisible(way().has_value());
    emit changed();
}

void WayChooser::askForFolder() {
    scope_->setCurrentIndex(std::max(0, scope_->findData(project_)));
    auto* dialog =
        new QFileDialog(this, tr("Choose the project's folder"), project_.isEmpty() ? QDir::homePath() : project_);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    // The command knows a project by the same path, with links resolved.
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString& folder) { setProject(QDir(folder).canonicalPath()); });
    dialog->open();
}

} // namespace fusion
