#include "ui/evaluate/answer_grid.h"

#include "core/eval/report_words.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/label.h"

#include <QHeaderView>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

constexpr int runIdOfCell = Qt::UserRole;
constexpr std::size_t longestCellTip = 600;

QIcon iconOfMark(Mark mark) {
    switch (mark) {
    case Mark::Pending: return tintedIcon(u"waiting"_s);
    case Mark::Correct: return tintedIcon(u"done"_s, Colour::Ok);
    case Mark::Wrong: return tintedIcon(u"close"_s, Colour::Error);
    case Mark::Failed: return tintedIcon(u"failed"_s, Colour::Error);
    default: return tintedIcon(u"warning"_s, Colour::Warn);
    }
}

} // namespace

AnswerGrid::AnswerGrid(QWidget* parent) : QTableWidget(parent) {
    setAccessibleName(tr("Answers"));
    setFrameShape(NoFrame);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    verticalHeader()->hide();
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setHighlightSections(false);
    const auto open = [this](const QTableWidgetItem* cell) {
        if (const QString runId = cell->data(runIdOfCell).toString(); !runId.isEmpty())
            emit runWanted(runId.toStdString());
    };
    connect(this, &QTableWidget::itemClicked, this, open);
    connect(this, &QTableWidget::itemActivated, this, open);
}

void AnswerGrid::restart(const Results& results) {
    QStringList names{tr("Task")};
    for (const Arm& arm : results.resolved.arms)
        names << toQString(arm.name);
    clear();
    setRowCount(static_cast<int>(results.tasks.size()));
    setColumnCount(static_cast<int>(names.size()));
    setHorizontalHeaderLabels(names);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    const int em = fontMetrics().height();
    horizontalHeader()->setMinimumSectionSize(8 * em);
    for (int column = 1; column < columnCount(); ++column)
        setColumnWidth(column, fontMetrics().horizontalAdvance(names[column]) + 2 * em);
    for (int row = 0; const Task& task : results.tasks) {
        const QString prompt = toQString(firstBytes(task.prompt, longestCellTip));
        auto* title = new QTableWidgetItem(toQString(task.id) + u". "_s + prompt.simplified());
        title->setToolTip(plainToolTip(prompt + u"\n\n"_s + toQString(nameOf(task.grader)) + u": "_s +
                                       toQString(firstBytes(task.expected, longestCellTip))));
        setItem(row++, 0, title);
    }
    catchUp(results);
}

void AnswerGrid::catchUp(const Results& results) {
    for (int row = 0; row < rowCount(); ++row) {
        for (int column = 1; column < columnCount(); ++column) {
            const Cell& cell = results.cells[row][column - 1];
            const int type = QTableWidgetItem::UserType + static_cast<int>(cell.mark);
            if (item(row, column) && item(row, column)->type() == type)
                continue;
            auto* shown = new QTableWidgetItem(iconOfMark(cell.mark), toQString(markWord(cell.mark)), type);
            shown->setData(runIdOfCell, toQString(cell.outcome.runId));
            const std::string tip = cell.note + "\n\n" + std::string(lastBytes(cell.outcome.answer, longestCellTip));
            if (!trimmed(tip).empty())
                shown->setToolTip(plainToolTip(toQString(trimmed(tip))));
            setItem(row, column, shown);
        }
    }
}

} // namespace fusion
