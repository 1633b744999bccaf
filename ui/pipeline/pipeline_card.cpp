#include "ui/pipeline/pipeline_card.h"

#include "ui/theme/icons.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/label.h"

#include <QPainter>

#include <ranges>

using namespace Qt::StringLiterals;

namespace fusion {

/// The stages in a row. The seats of one round stand together, and lose their names if the room is short.
class PipelineLine : public QWidget {
public:
    void setRun(const Run& run, Milliseconds now) {
        std::vector<std::vector<StageFace>> columns{{Stages::face(run, {StageKind::Router}, now)}};
        if (const QString route = columns.front().front().detail; !route.isEmpty())
            columns.front().front().title = route;
        for (const SeatColumn& seats : seatColumns(run)) {
            columns.emplace_back();
            for (const std::string& seat : seats)
                columns.back().push_back(Stages::face(run, {.seat = seat}, now));
        }
        columns.push_back({Stages::face(run, {StageKind::Reply}, now)});
        if (std::exchange(columns_, std::move(columns)) == columns_)
            return;
        QStringList lines;
        for (const StageFace& face : columns_ | std::views::join)
            lines << face.title + u": "_s + face.status;
        setAccessibleDescription(lines.join(u'\n'));
        setToolTip(plainToolTip(lines.join(u'\n')));
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override {
        constexpr int glyphRoom = 18;
        constexpr int gap = 8;
        const QFontMetrics metrics(fontFor(TextStyle::SmallStrong));
        int needed = static_cast<int>(columns_.size() - 1) * glyphRoom;
        for (const StageFace& face : columns_ | std::views::join)
            needed += glyphRoom + metrics.horizontalAdvance(face.title) + gap;

        QPainter painter(this);
        QRect room = rect();
        const auto draw = [&](const QIcon& glyph) {
            glyph.paint(&painter, QRect(room.left(), room.center().y() - 6, 14, 14));
            room.setLeft(room.left() + glyphRoom);
        };
        for (const std::vector<StageFace>& column : columns_) {
            if (room.left() > 0)
                draw(tintedIcon(u"chevron-right"_s));
            for (const StageFace& face : column) {
                draw(face.stance == Colour::Warn ? tintedIcon(u"warning"_s, Colour::Warn)
                                                 : Stages::glyph(face.state, face.colour));
                const Colour ink = face.colour == Colour::Muted ? Colour::Text : face.colour;
                if (room.width() > 0 && (column.size() == 1 || needed <= width()))
                    room.setLeft(room.left() + drawLine(painter, room, face.title, TextStyle::SmallStrong, ink) + gap);
            }
        }
    }

private:
    std::vector<std::vector<StageFace>> columns_;
};

PipelineCard::PipelineCard(QWidget* parent)
    : Card({}, {}, parent), diagram_(new PipelineDiagram), waterfall_(new Waterfall), line_(new PipelineLine),
      question_(makeIconButton(u"filter"_s, tr("This should not have had a panel"))), fold_(makeIconButton({}, {})) {
    line_->setAccessibleName(tr("Pipeline"));
    question_->setText(question_->accessibleName());
    question_->setFont(fontFor(TextStyle::Small));
    question_->hide();
    auto* foot = new QHBoxLayout;
    foot->setSpacing(4);
    foot->addWidget(waterfall_, 1);
    foot->addWidget(line_, 1);
    foot->addWidget(question_);
    foot->addWidget(fold_);
    body()->setSpacing(4);
    body()->addWidget(diagram_);
    body()->addLayout(foot);
    connect(question_, &QToolButton::clicked, this, &PipelineCard::panelQuestioned);
    connect(fold_, &QToolButton::clicked, this, [this] {
        setFolded(!diagram_->isHidden());
        emit folded(diagram_->isHidden());
    });
    arrange();
}

void PipelineCard::setRun(const Run& run, Milliseconds now) {
    diagram_->setRun(run, now);
    waterfall_->setRun(run, now);
    line_->setRun(run, now);
}

void PipelineCard::setPanelMet(bool met) {
    question_->setVisible(met);
}

void PipelineCard::setFolded(bool folded) {
    chosen_ = folded;
    arrange();
}

void PipelineCard::arrange() {
    constexpr int lowWindow = 640;
    const int line = fontMetrics().height();
    const bool folded = chosen_.value_or(parentWidget() && window()->height() < lowWindow);
    diagram_->setHidden(folded);
    waterfall_->setHidden(folded);
    line_->setHidden(!folded);
    body()->setContentsMargins(12, folded ? 2 : 8, folded ? 4 : 12, folded ? 2 : 6);
    question_->setToolButtonStyle(folded && width() < 52 * line ? Qt::ToolButtonIconOnly
                                                                : Qt::ToolButtonTextBesideIcon);
    fold_->setIcon(tintedIcon(folded ? u"chevron-down"_s : u"chevron-up"_s));
    fold_->setAccessibleName(folded ? tr("Unfold the pipeline") : tr("Fold the pipeline to one line"));
    fold_->setToolTip(fold_->accessibleName());
}

} // namespace fusion
