#include "ui/pipeline/score_table.h"

#include "core/text/text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/label.h"

#include <QHeaderView>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

enum ScoreColumn { RoleColumn, ModelColumn, PointsColumn, TermsColumn };

void fillScoreRow(QTreeWidgetItem& row, const Candidate& candidate) {
    QStringList terms;
    for (const ScoreTerm& term : candidate.terms)
        terms << toQString(explain(term));
    row.setText(ModelColumn, toQString(candidate.model));
    row.setText(PointsColumn, QString::number(candidate.score).replace(u'-', u'−'));
    row.setTextAlignment(PointsColumn, Qt::AlignCenter);
    row.setText(TermsColumn, terms.join(u"  ·  "_s));
    row.setToolTip(TermsColumn, plainToolTip(terms.join(u'\n')));
    row.setForeground(TermsColumn, colour(Colour::Muted));
}

} // namespace

ScoreTable::ScoreTable(QWidget* parent) : QTreeWidget(parent) {
    setAccessibleName(tr("Scores"));
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setHeaderLabels({tr("Role"), tr("Model"), tr("Score"), tr("Why")});
    headerItem()->setTextAlignment(PointsColumn, Qt::AlignCenter);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setResizeContentsPrecision(50);
}

void ScoreTable::setAssignment(const Assignment& assignment) {
    clear();
    for (const RoleChoice& choice : assignment) {
        auto* role = new QTreeWidgetItem({toQString(roleTitle(choice.role)), toQString(choice.model)});
        for (const Candidate& candidate : choice.candidates) {
            auto* row = new QTreeWidgetItem(role);
            fillScoreRow(*row, candidate);
            if (candidate.model == choice.model) {
                fillScoreRow(*role, candidate);
                row->setIcon(RoleColumn, tintedIcon(u"check"_s, colourOf(choice.role, assignment)));
                row->setText(RoleColumn, tr("chosen"));
            }
        }
        if (choice.unlisted > 0)
            role->addChild(new QTreeWidgetItem({QString(), tr("and %L1 with lower scores").arg(choice.unlisted)}));
        if (choice.pinned)
            role->setText(TermsColumn, tr("Pinned in the settings"));
        role->setForeground(RoleColumn, colour(colourOf(choice.role, assignment)));
        for (const int column : {RoleColumn, ModelColumn, PointsColumn})
            role->setFont(column, fontFor(TextStyle::Strong));
        addTopLevelItem(role);
        constexpr std::size_t fewCandidates = 4;
        role->setExpanded(assignment.size() == 1 || choice.candidates.size() <= fewCandidates);
    }
}

} // namespace fusion
