#include "ui/first_start/agent_step.h"

#include "core/gateway/gateway_link.h"
#include "ui/connect/client_card.h"
#include "ui/widgets/page_header.h"

namespace fusion {

AgentStep::AgentStep(CodingClient client, GatewayLink& link, bool asksNext) {
    auto* card = new ClientCard(client, link, QProcessEnvironment::systemEnvironment());
    auto* header = new PageHeader(tr("Your provider is saved"),
                                  tr("Choose how %1 uses the panel. The Connect page can change or undo this later.")
                                      .arg(card->accessibleName()));
    auto* next = new QPushButton(asksNext ? tr("Go on to the question") : tr("Finish"));
    header->addControl(next);
    QVBoxLayout* column = makePageLayout(this);
    column->addWidget(header);
    column->addWidget(scrolling(card), 1);

    connect(next, &QPushButton::clicked, this, &AgentStep::finished);
    // The provider's models, and so the context size, may still be on their way.
    for (const auto changed : {&GatewayLink::settingsChanged, &GatewayLink::modelsChanged})
        connect(&link, changed, card, &ClientCard::refresh);
    card->refresh();
}

} // namespace fusion
