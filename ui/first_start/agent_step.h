#pragma once

#include "core/clients/client_setup.h"

#include <QWidget>

namespace fusion {

class GatewayLink;

/// The guided set-up's last screen, for someone who named a coding agent: that client's card from the Connect page.
class AgentStep : public QWidget {
    Q_OBJECT

public:
    AgentStep(CodingClient client, GatewayLink& link, bool asksNext);

signals:
    void finished();
};

} // namespace fusion
