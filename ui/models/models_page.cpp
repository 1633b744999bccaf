#include "ui/models/models_page.h"

#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "core/time/background.h"
#include "core/time/calendar.h"
#include "ui/models/model_details.h"
#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/card.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/figures.h"
#include "ui/widgets/page_header.h"
#include "ui/window/page.h"

#include <QComboBox>
#include <QLineEdit>
#include <QShortcut>
#include <QStackedWidget>

using namespace Qt::StringLiterals;

namespace fusion {

ModelsPage::ModelsPage(GatewayLink& gateway, QWidget* parent)
    : QWidget(parent), gateway_(gateway), table_(new ModelsTable(this)), filter_(new ModelsFilter(table_)),
      header_(new PageHeader(tr("Models"))),
      download_(new QPushButton(tintedIcon(u"download"_s), tr("Download prices"))), problems_(new Banner),
      outcome_(new Banner), content_(new QStackedWidget), noModels_(new EmptyState(u"models"_s, {}, {})),
      matches_(new QStackedWidget), search_(new QLineEdit), show_(new QComboBox),
      count_(new Label({}, TextStyle::Small, Colour::Muted)) {
    const auto refresh = [this] { gateway_.call(calls::refreshLists); };
    auto* refreshButton = new QPushButton(tintedIcon(u"refresh"_s), tr("Refresh lists"));
    connect(refreshButton, &QPushButton::clicked, this, refresh);
    download_->setToolTip(tr("Downloads the public catalogue of prices and limits from models.dev"));
    connect(download_, &QPushButton::clicked, this, &ModelsPage::download);
    header_->addControl(refreshButton);
    header_->addControl(download_);

    outcome_->makeDismissible();
    for (QPushButton* button : {problems_->addRemedy(tr("Open Settings")), noModels_->addButton(tr("Open Settings"))})
        connect(button, &QPushButton::clicked, this, [this] { openPage(this, Page::Settings); });
    tryAgain_ = noModels_->addButton(tr("Try again"));
    connect(tryAgain_, &QPushButton::clicked, this, refresh);
    content_->addWidget(noModels_);
    content_->addWidget(makeList());
    content_->hide(); // Until it is known which of the two to show.

    QVBoxLayout* layout = makePageLayout(this);
    layout->addWidget(header_);
    layout->addWidget(problems_);
    layout->addWidget(outcome_);
    layout->addWidget(content_, 1);
    layout->addStretch();
    connect(&gateway, &GatewayLink::modelsChanged, this, &ModelsPage::follow);
    connect(&gateway, &GatewayLink::settingsChanged, this, &ModelsPage::follow);
}

QWidget* ModelsPage::makeList() {
    search_->setAccessibleName(tr("Search models"));
    search_->setPlaceholderText(tr("Search by name, provider, family or maker"));
    search_->setClearButtonEnabled(true);
    search_->addAction(tintedIcon(u"search"_s), QLineEdit::LeadingPosition);
    connect(search_, &QLineEdit::textChanged, this, &ModelsPage::applyFilter);
    new QShortcut(QKeySequence::Find, this, [this] { search_->setFocus(Qt::ShortcutFocusReason); });
    show_->setAccessibleName(tr("Which models to show"));
    // In the order of ModelsFilter::Show.
    show_->addItems({tr("Chat models"), tr("With a role"), tr("Failing"), tr("Disabled"), tr("All models")});
    connect(show_, &QComboBox::currentIndexChanged, this, &ModelsPage::applyFilter);

    auto* noMatch = new EmptyState(u"search"_s, tr("No model matches"), tr("Try fewer words, or another filter."));
    connect(noMatch->addButton(tr("Show all models")), &QPushButton::clicked, this, [this] {
        search_->clear();
        search_->setFocus();
        show_->setCurrentIndex(std::to_underlying(ModelsFilter::Show::All));
    });
    matches_->addWidget(noMatch);
    matches_->addWidget(makeTable());

    auto* tools = new QHBoxLayout;
    tools->addWidget(search_, 1);
    tools->addWidget(show_);
    tools->addWidget(count_, 1, Qt::AlignRight);
    auto* card = new Card;
    card->body()->addLayout(tools);
    card->body()->addWidget(matches_, 1);
    return card;
}

QWidget* ModelsPage::makeTable() {
    auto* view = new ModelsView(*filter_);
    auto* details = new ModelDetails(*view, *table_);
    const auto enable = [this](const std::vector<ModelStanding>& standings, bool enabled) {
        reportIfFailed(enableModels(gateway_, standings, enabled));
    };
    connect(table_, &ModelsTable::enableRequested, this,
            [enable](const ModelStanding& standing, bool enabled) { enable({standing}, enabled); });
    connect(details, &ModelDetails::enableRequested, this, enable);
    connect(details, &ModelDetails::probeRequested, this, &ModelsPage::probe);
    connect(details, &ModelDetails::pinRequested, this,
            [this](const ModelStanding& standing, const std::string& role, bool pinned) {
                reportIfFailed(pinModel(gateway_, standing, role, pinned));
            });
    connect(search_, &QLineEdit::returnPressed, view, qOverload<>(&QWidget::setFocus));

    auto* rule = new QFrame;
    rule->setFixedHeight(1);
    rule->setBackgroundRole(QPalette::Mid);
    rule->setAutoFillBackground(true);
    auto* table = new QWidget;
    auto* column = new QVBoxLayout(table);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(view, 1);
    column->addWidget(rule);
    column->addSpacing(8);
    column->addWidget(details);
    return table;
}

void ModelsPage::showEvent(QShowEvent*) {
    justShown_ = true;
    follow();
}

/// Scores away from the window's thread, once for however many changes have come meanwhile.
void ModelsPage::follow() {
    outdated_ = true;
    if (!isVisible() || std::exchange(scoring_, true))
        return;
    outdated_ = false;
    const auto score = [models = gateway_.models(), settings = gateway_.settings()] {
        return standingsOf(*models, *settings);
    };
    inBackground(score).then(this, [this, probed = std::exchange(probed_, {})](QFuture<Standings> scored) {
        scoring_ = false;
        showStandings(scored.takeResult());
        for (const std::string& name : probed)
            table_->setProbing(name, false);
        if (outdated_)
            follow();
    });
}

void ModelsPage::showStandings(Standings standings) {
    problems_->setMessage(Severity::Warning, standings.models.empty() ? QString() : toQString(standings.problem));
    table_->setStandings(std::move(standings.models));
    if (std::exchange(justShown_, false))
        applyFilter();
    content_->setCurrentIndex(table_->rowCount() > 0 ? 1 : 0);
    content_->show();
    showMatches();
    gateway_.call(calls::listState).then(this, [this](const ListState& state) { showListState(state); });
}

void ModelsPage::showListState(const ListState& state) {
    const QString downloaded = Figures::moment(state.catalogue.downloaded);
    header_->setDescription(
        state.catalogue.models == 0
            ? tr("The best score gets each role. Prices are for a million tokens.")
            : tr("The best score gets each role. Prices are for a million tokens, last downloaded %1.")
                  .arg(downloaded));

    QStringList problems;
    for (const auto& [provider, error] : state.errors)
        problems.append(tr("%1: %2").arg(toQString(provider), toQString(error.message)));
    tryAgain_->setVisible(!problems.isEmpty());
    if (gateway_.settings()->providers.empty())
        noModels_->setText(tr("No models yet"), tr("Add a provider or a local server, and its models appear here."));
    else if (state.loading || problems.isEmpty())
        noModels_->setText(tr("Loading models…"), tr("The providers are being asked for their lists."));
    else
        noModels_->setText(tr("No models could be listed"), problems.join(u"\n\n"_s));
}

void ModelsPage::applyFilter() {
    filter_->choose(search_->text(), static_cast<ModelsFilter::Show>(show_->currentIndex()));
    showMatches();
}

void ModelsPage::showMatches() {
    matches_->setCurrentIndex(filter_->rowCount() > 0 ? 1 : 0);
    count_->setText(tr("%L1 of %L2 shown").arg(filter_->rowCount()).arg(table_->rowCount()));
}

/// The outcome shows as the model's health.
void ModelsPage::probe(const ModelStanding& standing) {
    const std::string name = standing.model.name;
    if (table_->isProbing(name))
        return;
    table_->setProbing(name, true);
    const auto ended = [this, name] {
        probed_.push_back(name);
        follow();
    };
    gateway_.call(calls::probeModel, name)
        .then(this, [ended](const Result<void>&) { ended(); })
        .onCanceled(this, ended);
}

void ModelsPage::download() {
    download_->setEnabled(false);
    outcome_->setMessage(Severity::Info, tr("Downloading the catalogue from models.dev…"));
    gateway_.call(calls::downloadCatalogue).then(this, [this](const Result<CatalogueStatus>& status) {
        download_->setEnabled(true);
        if (status)
            outcome_->setMessage(Severity::Success,
                                 tr("Downloaded the prices and limits of %L1 models.").arg(status->models));
        else
            outcome_->setMessage(Severity::Error,
                                 tr("The prices could not be downloaded. %1").arg(toQString(status.error().message)));
    });
}

void ModelsPage::reportIfFailed(QFuture<Result<void>> change) {
    change.then(this, [this](const Result<void>& result) {
        if (result)
            return outcome_->clear();
        outcome_->setMessage(Severity::Error,
                             tr("The change was not saved. %1").arg(toQString(result.error().message)));
        follow();
    });
}

} // namespace fusion
