#include "ui/connect/change_table.h"

#include "core/text/text.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/label.h"

#include <QHeaderView>

namespace fusion {

ChangeTable::ChangeTable() {
    setAccessibleName(tr("Changes to the file"));
    setRootIsDecorated(false);
    setColumnCount(3);
    setTextElideMode(Qt::ElideMiddle);
    setMinimumHeight(fontMetrics().height() * 9);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
}

void ChangeTable::present(const std::vector<ConnectReport>& reports, const QString& outcome) {
    clear();
    setHeaderLabels({tr("Setting"), tr("Now"), outcome});
    QString file;
    for (const ConnectReport& report : reports) {
        for (const KeyChange& change : report.changes) {
            if (std::exchange(file, report.file) != report.file) {
                auto* heading = new QTreeWidgetItem(this, {file});
                heading->setFirstColumnSpanned(true);
                heading->setFont(0, fontFor(TextStyle::Strong));
                heading->setToolTip(0, plainToolTip(file));
            }
            auto* row = new QTreeWidgetItem(this);
            int column = 0;
            for (const auto& cell : {std::optional(change.key), change.before, change.after}) {
                row->setText(column, cell ? toQString(*cell) : tr("not set"));
                row->setFont(column, fontFor(cell ? TextStyle::Code : TextStyle::Small));
                row->setToolTip(column, plainToolTip(row->text(column)));
                ++column;
            }
        }
    }
    shareWidth();
    setVisible(topLevelItemCount() > 0);
}

void ChangeTable::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    shareWidth();
}

/// One column of values often says only "not set", and then leaves its room to the other.
void ChangeTable::shareWidth() {
    const int width = viewport()->width();
    setColumnWidth(0, std::min(sizeHintForColumn(0) + cardSpacing, width / 2));
    const int rest = width - columnWidth(0);
    const auto wanted = [this](int column) {
        return std::max(sizeHintForColumn(column), header()->sectionSizeHint(column)) + cardSpacing;
    };
    setColumnWidth(1, std::min(wanted(1), std::max(rest / 2, rest - wanted(2))));
    setColumnWidth(2, rest - columnWidth(1));
}

} // namespace fusion
