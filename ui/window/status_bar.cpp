#include "ui/window/status_bar.h"

#include "core/gateway/gateway_link.h"
#include "ui/theme/icons.h"
#include "ui/widgets/buttons.h"

#include <QBoxLayout>
#include <QPainter>

using namespace Qt::StringLiterals;

namespace fusion {

StatusBar::StatusBar(GatewayLink& link, QWidget* parent)
    : QWidget(parent), link_(link), light_(new IconLabel), state_(new Label({}, TextStyle::Strong)),
      endpoint_(new Label({}, TextStyle::Code, Colour::Muted)), pause_(new QPushButton) {
    endpoint_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(16, 8, 16, 9);
    row->setSpacing(4);
    row->addWidget(light_);
    row->addWidget(state_);
    row->addSpacing(8);
    row->addWidget(endpoint_);
    row->addWidget(makeCopyButton(tr("Copy the endpoint"), [this] { return link_.clientUrl(); }));
    row->addWidget(pause_);
    row->addSpacing(16);
    row->addStretch(1);
    auto* gauge = new BudgetGauge(clock_);
    row->addWidget(gauge);

    connect(pause_, &QPushButton::clicked, this, [this] { link_.setPaused(!link_.status().paused); });
    connect(&link, &GatewayLink::statusChanged, this, &StatusBar::showStatus);
    connect(&link, &GatewayLink::budgetChanged, gauge, [&link, gauge] { gauge->setBudget(link.budget()); });
    gauge->setBudget(link.budget());
    showStatus();
}

void StatusBar::showStatus() {
    const GatewayStatus& status = link_.status();
    const bool lost = link_.lost().has_value();
    light_->setIcon(lost ? tintedIcon(u"failed"_s, Colour::Error)
                         : tintedIcon(u"light"_s, status.paused ? Colour::Warn : Colour::Ok));
    state_->setText(lost                 ? tr("Not connected")
                    : status.paused      ? tr("Paused")
                    : status.demo        ? tr("Running the demo")
                    : link_.isAttached() ? tr("Attached")
                                         : tr("Running"));
    state_->setToolTip(link_.isAttached() && !lost
                           ? tr("Another process runs this gateway. It goes on when the window quits.")
                           : QString());
    pause_->setEnabled(!lost);
    endpoint_->setText(link_.clientUrl());
    pause_->setText(status.paused ? tr("Resume") : tr("Pause"));
    pause_->setIcon(tintedIcon(status.paused ? u"play"_s : u"pause"_s));
    pause_->setToolTip(
        tr("While paused, the gateway refuses clients' new requests. You can still ask in this window."));
}

void StatusBar::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), colour(Colour::Surface));
    painter.fillRect(0, height() - 1, width(), 1, colour(Colour::Border));
}

} // namespace fusion
