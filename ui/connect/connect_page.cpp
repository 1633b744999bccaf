#include "ui/connect/connect_page.h"

#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/connect/client_card.h"
#include "ui/connect/client_delegate.h"
#include "ui/connect/snippet_card.h"
#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/page_header.h"

#include <QEvent>
#include <QListWidget>
#include <QStackedWidget>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

QIcon iconOf(ClientCard::State state) {
    switch (state) {
    case ClientCard::State::NotConnected: return tintedIcon(u"terminal"_s);
    case ClientCard::State::OutOfDate: return tintedIcon(u"warning"_s, Colour::Warn);
    case ClientCard::State::Connected: return tintedIcon(u"done"_s, Colour::Ok);
    }
    std::unreachable();
}

} // namespace

ConnectPage::ConnectPage(GatewayLink& gateway, const QProcessEnvironment& environment, QWidget* parent)
    : QWidget(parent), gateway_(gateway), environment_(environment), list_(new QListWidget),
      cards_(new QStackedWidget) {
    list_->setAccessibleName(tr("Clients"));
    list_->setItemDelegate(new ClientDelegate(list_));
    list_->setSpacing(2);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    list_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    list_->setMinimumWidth(fontMetrics().averageCharWidth() * 28);
    auto* columns = new QHBoxLayout;
    columns->setSpacing(cardSpacing);
    columns->addWidget(list_);
    columns->addWidget(cards_, 1);
    QVBoxLayout* layout = makePageLayout(this);
    layout->addWidget(new PageHeader(
        tr("Connect"), tr("Give a coding agent the panel as a tool, or point any client at the gateway.")));
    layout->addWidget(makeSummary());
    layout->addLayout(columns, 1);

    for (const CodingClient client : codingClients)
        addClient(new ClientCard(client, gateway_, environment_));
    for (const Snippet& snippet : snippets()) {
        list_->addItem(new QListWidgetItem(tintedIcon(u"code"_s), toQString(snippet.title)));
        cards_->addWidget(new SnippetCard(snippet));
    }
    list_->setCurrentRow(0);

    connect(list_, &QListWidget::currentRowChanged, cards_, &QStackedWidget::setCurrentIndex);
    for (const auto changed : {&GatewayLink::statusChanged, &GatewayLink::settingsChanged, &GatewayLink::modelsChanged})
        connect(&gateway_, changed, this, &ConnectPage::followGateway);
}

void ConnectPage::showEvent(QShowEvent*) {
    refresh();
}

void ConnectPage::changeEvent(QEvent* event) {
    // The user may be back from editing a client's file.
    if (event->type() == QEvent::ActivationChange && isVisible() && isActiveWindow())
        refresh();
    QWidget::changeEvent(event);
}

QWidget* ConnectPage::makeSummary() {
    auto* card = new Card;
    auto* row = new QHBoxLayout;
    const auto addValue = [&](const QString& name, const QString& copy, const std::string& pattern) {
        auto* value = new Label({}, TextStyle::Code);
        summary_.emplace_back(value, pattern);
        row->addWidget(new Label(name, TextStyle::Body, Colour::Muted));
        row->addWidget(value);
        row->addWidget(makeCopyButton(copy, [this, pattern] { return toQString(filledIn(pattern, connection_)); }));
        row->addStretch();
    };
    addValue(tr("Base URL"), tr("Copy the base URL"), "{url}/v1");
    addValue(tr("Key"), tr("Copy the key"), "{key}");
    addValue(tr("Model"), tr("Copy the model name"), "fusion-auto");
    card->body()->addLayout(row);
    return card;
}

void ConnectPage::addClient(ClientCard* card) {
    auto* item = new QListWidgetItem(list_);
    cards_->addWidget(scrolling(card));
    connect(card, &ClientCard::stateChanged, this, [item, card] {
        item->setIcon(iconOf(card->state()));
        item->setText(card->accessibleName() + u'\n' + card->stateText());
    });
}

void ConnectPage::followGateway() {
    if (isVisible() && connectionTo(gateway_) != connection_)
        refresh();
}

void ConnectPage::refresh() {
    connection_ = connectionTo(gateway_);
    for (const auto& [label, pattern] : summary_)
        label->setText(toQString(filledIn(pattern, connection_.masked())));
    for (ClientCard* card : cards_->findChildren<ClientCard*>())
        card->refresh();
    for (SnippetCard* card : cards_->findChildren<SnippetCard*>())
        card->refresh(connection_, environment_);
}

} // namespace fusion
