#include "ui/models/model_details.h"

#include "core/text/text.h"
#include "ui/theme/icons.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

bool anyEnabled(const std::vector<const ModelStanding*>& standings) {
    return std::ranges::any_of(standings, [](const ModelStanding* standing) { return standing->model.enabled; });
}

} // namespace

ModelDetails::ModelDetails(ModelsView& view, const ModelsTable& table, QWidget* parent)
    : QWidget(parent), view_(view), table_(table), name_(new Label({}, TextStyle::Strong)),
      facts_(new Label({}, TextStyle::Small, Colour::Muted)), explanation_(makeNote({})),
      pins_(new QMenu(tr("Pin to a role"), this)) {
    name_->setElided(true);
    facts_->setElided(true);
    // Two lines, whatever the text, so that the table does not jump. The tooltip has the rest.
    explanation_->setFixedHeight(2 * fontMetrics().lineSpacing());
    explanation_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    explanation_->setAlignment(Qt::AlignTop);
    explanation_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    makeActions();
    QPushButton* pin = makeButton(pins_->menuAction());
    pin->setMenu(pins_);

    auto* title = new QHBoxLayout;
    title->addWidget(name_);
    title->addWidget(facts_, 1);
    auto* words = new QVBoxLayout;
    words->setSpacing(4);
    words->addLayout(title);
    words->addWidget(explanation_);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 4, 0, 0);
    row->addLayout(words, 1);
    row->addSpacing(8);
    for (QPushButton* button : {makeButton(probe_), pin, makeButton(enable_)})
        row->addWidget(button);
    connect(&view, &ModelsView::currentCellChanged, this, &ModelDetails::follow);
    follow();
}

void ModelDetails::makeActions() {
    const auto onCurrent = [this](QAction* action, const std::function<void(const ModelStanding&)>& act) {
        connect(action, &QAction::triggered, this, [this, act] {
            if (const ModelStanding* standing = view_.current())
                act(*standing);
        });
        return action;
    };
    probe_ = onCurrent(new QAction(tintedIcon(u"pulse"_s), tr("Probe"), this),
                       [this](const ModelStanding& standing) { emit probeRequested(standing); });
    probe_->setStatusTip(tr("Asks the model for one word, which costs a few tokens"));
    enable_ = onCurrent(new QAction(this), [this](const ModelStanding&) {
        std::vector<ModelStanding> standings;
        for (const ModelStanding* standing : view_.chosen())
            standings.push_back(*standing);
        emit enableRequested(standings, !anyEnabled(view_.chosen()));
    });
    enable_->setStatusTip(tr("Select several with Ctrl or Shift, or all that are shown with Ctrl+A"));
    pins_->setIcon(tintedIcon(u"pin"_s));
    for (const char* role : role::builtIn) {
        onCurrent(pins_->addAction(toQString(roleTitle(role))), [this, role](const ModelStanding& standing) {
            emit pinRequested(standing, role, !standing.in(role).pinned);
        })->setCheckable(true);
    }

    view_.setContextMenuPolicy(Qt::ActionsContextMenu);
    view_.addActions({probe_, pins_->menuAction(), enable_});
    onCurrent(view_.addAction(tr("Copy name")), [](const ModelStanding& standing) {
        QGuiApplication::clipboard()->setText(toQString(standing.model.name));
    });
    // A keyboard cannot reach the table's header.
    onCurrent(view_.addAction(tr("Sort by this column")), [this](const ModelStanding&) {
        const QHeaderView* header = view_.horizontalHeader();
        const int column = view_.currentIndex().column();
        const bool reverse =
            header->sortIndicatorSection() == column && header->sortIndicatorOrder() == Qt::AscendingOrder;
        view_.sortByColumn(column, reverse ? Qt::DescendingOrder : Qt::AscendingOrder);
    });
}

QPushButton* ModelDetails::makeButton(QAction* action) {
    auto* button = new QPushButton(action->icon(), action->text());
    button->setToolTip(action->statusTip());
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    connect(action, &QAction::changed, button, [button, action] {
        button->setText(action->text());
        button->setEnabled(action->isEnabled());
    });
    return button;
}

void ModelDetails::follow() {
    const ModelStanding* standing = view_.current();
    if (!standing)
        return;
    const ModelInfo& model = standing->model;
    name_->setText(toQString(model.name));
    facts_->setText(ModelCells::facts(model));

    // A failure is what the user most needs to read, so it stands in for the model's status.
    const int column = view_.currentIndex().column();
    const bool failing = column == ModelCells::Name && model.health == Health::Unhealthy;
    const ModelCell cell =
        ModelCells::cell(*standing, failing ? ModelCells::HealthState : column, table_.isProbing(model.name));
    explanation_->setText(cell.explanation);
    explanation_->setToolTip(plainToolTip(cell.explanation));
    explanation_->setColour(cell.colour == Colour::Error ? Colour::Error : Colour::Muted);

    probe_->setEnabled(model.chat);
    if (const std::vector<const ModelStanding*> chosen = view_.chosen(); chosen.size() > 1)
        enable_->setText((anyEnabled(chosen) ? tr("Disable %L1 models") : tr("Enable %L1 models")).arg(chosen.size()));
    else
        enable_->setText(anyEnabled(chosen) ? tr("Disable") : tr("Enable"));
    pins_->menuAction()->setEnabled(model.chat || standing->hasRole());
    for (const char* role : role::builtIn)
        pins_->actions()
            .at(static_cast<qsizetype>(ModelStanding::placeOf(role)))
            ->setChecked(standing->in(role).pinned);
}

} // namespace fusion
