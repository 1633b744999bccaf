#include "ui/runs/verdict_view.h"

#include "core/text/text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/icon_label.h"
#include "ui/widgets/label.h"

#include <QBoxLayout>
#include <QPainter>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

/// A finding's text, beside a stripe in the colours of its workers.
class FindingRow : public QWidget {
public:
    FindingRow(const std::vector<std::string>& workers, const Assignment& seats) : lines_(new QVBoxLayout(this)) {
        lines_->setContentsMargins(12, 0, 0, 0);
        lines_->setSpacing(2);
        if (workers.empty())
            return;
        auto* names = new QHBoxLayout;
        names->setSpacing(8);
        for (const std::string& worker : workers) {
            colours_.push_back(colourOf(worker, seats));
            names->addWidget(new Label(toQString(roleTitle(worker)), TextStyle::SmallStrong, colours_.back()));
        }
        names->addStretch();
        lines_->addLayout(names);
    }

    void addText(QString text, Colour role) {
        static const QRegularExpression bold(uR"((?<![\w)])\*\*(?=\S)(.+?)(?<=\S)\*\*)"_s);
        auto* label = new Label(text.replace(bold, uR"(\1)"_s), TextStyle::Body, role);
        label->setWordWrap(true);
        label->setMinimumWidth(1);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        lines_->addWidget(label);
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        const QRectF stripe(2, 0, 3, height());
        painter.fillRect(stripe, colour(Colour::Border));
        const double part = stripe.height() / static_cast<double>(colours_.size());
        for (double top = 0; const Colour ink : colours_) {
            painter.fillRect(QRectF(stripe.left(), top, stripe.width(), part), colour(ink));
            top += part;
        }
    }

private:
    std::vector<Colour> colours_;
    QVBoxLayout* lines_;
};

} // namespace

VerdictView::VerdictView(QWidget* parent) : QScrollArea(parent) {
    setAccessibleName(tr("Verdict"));
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setBackgroundRole(QPalette::Base);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void VerdictView::setVerdict(const Verdict& verdict, const Assignment& seats) {
    const std::array kinds{std::tuple(FindingKind::Consensus, tr("Consensus"), u"check"_s),
                           std::tuple(FindingKind::Disagreement, tr("Disagreements"), u"compare"_s),
                           std::tuple(FindingKind::Insight, tr("Unique insights"), u"sparkle"_s),
                           std::tuple(FindingKind::BlindSpot, tr("Blind spots"), u"eye"_s)};
    auto* content = new QWidget;
    auto* grid = new QGridLayout(content);
    grid->setContentsMargins(8, 8, 8, 8);
    grid->setHorizontalSpacing(20);
    grid->setVerticalSpacing(12);
    for (int place = 0; const auto& [kind, title, icon] : kinds) {
        const auto found = verdict.find(kind);
        grid->addLayout(
            makeSection(title, icon, found == verdict.end() ? std::vector<Finding>() : found->second, seats), place / 2,
            place % 2, Qt::AlignTop);
        grid->setColumnStretch(place++ % 2, 1);
    }
    grid->setRowStretch(2, 1);
    setWidget(content);
}

QLayout* VerdictView::makeSection(const QString& title, const QString& icon, const std::vector<Finding>& findings,
                                  const Assignment& seats) {
    auto* heading = new QHBoxLayout;
    heading->setSpacing(6);
    heading->addWidget(new IconLabel(tintedIcon(icon)));
    heading->addWidget(new Label(title, TextStyle::Strong), 1);
    auto* column = new QVBoxLayout;
    column->setSpacing(6);
    column->addLayout(heading);
    for (const Finding& finding : findings) {
        auto* row = new FindingRow(finding.workers, seats);
        if (!finding.text.empty())
            row->addText(toQString(finding.text), Colour::Text);
        if (!finding.ruling.empty())
            row->addText(tr("Ruling: %1").arg(toQString(finding.ruling)), Colour::Judge);
        column->addWidget(row);
    }
    if (findings.empty())
        column->addWidget(makeNote(tr("The judge named none.")));
    return column;
}

} // namespace fusion
