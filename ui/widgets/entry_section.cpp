#include "ui/widgets/entry_section.h"

#include "ui/theme/shapes.h"
#include "ui/widgets/card.h"
#include "ui/widgets/fields.h"

#include <QListWidget>

namespace fusion {

void EntrySection::arrange(const QString& listName, QWidget* footer, QWidget* detail, EmptyState* empty,
                           int listWidth) {
    list_ = new QListWidget;
    list_->setAccessibleName(listName);
    list_->setFrameShape(NoFrame);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setTextElideMode(Qt::ElideMiddle);
    auto* side = new Card;
    side->setFixedWidth(fontMetrics().height() * listWidth);
    side->body()->setContentsMargins(8, 8, 8, 8);
    side->body()->addWidget(list_, 1);
    if (footer)
        side->body()->addWidget(footer);

    auto* filled = new QWidget;
    auto* row = new QHBoxLayout(filled);
    row->setContentsMargins({});
    row->setSpacing(cardSpacing);
    row->addWidget(side);
    row->addWidget(detail, 1);
    addWidget(empty);
    addWidget(filled);
    connect(list_, &QListWidget::currentRowChanged, this, &EntrySection::showEntry);
}

void EntrySection::setEntries(const QStringList& names) {
    const QSignalBlocker quiet(list_);
    const int current = list_->currentRow();
    while (list_->count() > names.size())
        delete list_->takeItem(list_->count() - 1);
    for (int row = 0; row < names.size(); ++row)
        (row < list_->count() ? list_->item(row) : new QListWidgetItem(list_))->setText(names[row]);
    list_->setCurrentRow(std::min(std::max(current, 0), list_->count() - 1));
    setCurrentIndex(names.isEmpty() ? 0 : 1);
}

QComboBox* EntrySection::makeMenu() {
    auto* menu = new ChoiceBox;
    menu->setAccessibleName(list_->accessibleName());
    menu->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    menu->setMinimumContentsLength(14);
    menu->setModel(list_->model());
    connect(menu, &QComboBox::activated, this, &EntrySection::selectEntry);
    connect(list_->selectionModel(), &QItemSelectionModel::currentRowChanged, menu,
            [menu](const QModelIndex& current) { menu->setCurrentIndex(current.row()); });
    return menu;
}

void EntrySection::setListVisible(bool visible) {
    list_->parentWidget()->setVisible(visible);
}

int EntrySection::currentEntry() const {
    return list_->currentRow();
}

void EntrySection::selectEntry(int index) {
    list_->setCurrentRow(index);
}

} // namespace fusion
