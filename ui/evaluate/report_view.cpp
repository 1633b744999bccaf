#include "ui/evaluate/report_view.h"

#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/evaluate/score_plot.h"
#include "ui/widgets/label.h"

#include <QGridLayout>

#include <ranges>

namespace fusion {
namespace {

QGridLayout* gridOfTable(const ReportTable& table) {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(20);
    grid->setVerticalSpacing(4);
    for (const auto& [row, cells] : std::views::zip(std::views::iota(0), table.rows)) {
        for (const auto& [place, cell] : std::views::zip(std::views::iota(0), cells)) {
            const TextStyle style = row == 0 ? TextStyle::Small : place == 0 ? TextStyle::Strong : TextStyle::Body;
            auto* label = new Label(toQString(cell), style, row == 0 ? Colour::Muted : Colour::Text);
            // On a small screen long names give way, and figures do not.
            const int shortest = 6 * label->fontMetrics().height();
            if (row > 0 && label->sizeHint().width() > shortest) {
                label->setElided(true);
                label->setMinimumWidth(shortest);
            }
            grid->addWidget(label, row, place);
        }
    }
    grid->setColumnStretch(grid->columnCount(), 1);
    return grid;
}

} // namespace

ReportView::ReportView(QWidget* offer, QWidget* parent)
    : QScrollArea(parent), verdict_(new Label({}, TextStyle::Heading)), remarks_(makeNote({})), plot_(new ScorePlot),
      tables_(new QWidget) {
    setAccessibleName(tr("Report"));
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setBackgroundRole(QPalette::Base);
    verdict_->setWordWrap(true);
    auto* content = new QWidget;
    column_ = new QVBoxLayout(content);
    column_->setContentsMargins(12, 8, 12, 8);
    for (QWidget* part : std::initializer_list<QWidget*>{verdict_, remarks_, offer, plot_, tables_})
        column_->addWidget(part);
    column_->addStretch();
    setWidget(content);
}

void ReportView::setSummary(const ReportSummary& summary) {
    verdict_->setText(toQString(summary.verdict));
    remarks_->setText(toQString(joined(summary.remarks, " ")));
    remarks_->setVisible(!summary.remarks.empty());
    plot_->setSummary(summary);
    auto* tables = new QWidget;
    auto* column = new QVBoxLayout(tables);
    column->setContentsMargins({});
    for (const ReportTable& table : summary.tables) {
        column->addSpacing(8);
        column->addWidget(new Label(toQString(table.title), TextStyle::Strong));
        column->addLayout(gridOfTable(table));
        if (!table.note.empty())
            column->addWidget(makeNote(toQString(table.note), TextStyle::Small));
    }
    delete column_->replaceWidget(tables_, tables);
    delete std::exchange(tables_, tables);
    // At once, or the view would lose its scroll position.
    tables->show();
}

} // namespace fusion
