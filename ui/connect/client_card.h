#pragma once

#include "core/clients/status_line.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/card.h"

class QCheckBox;

namespace fusion {

class ChangeTable;
class GatewayLink;
class WayChooser;

Connection connectionTo(const GatewayLink& gateway);

/// The card fills it, and scrolls in a window that is too low for it.
QWidget* scrolling(QWidget* card);

/// One coding client: the ways to connect it, what the chosen one would change, or what undoing it would, and the
/// buttons that do it. It reads the client's files only in refresh().
class ClientCard : public Card {
    Q_OBJECT

public:
    enum class State { NotConnected, OutOfDate, Connected };

    /// The environment says where the client keeps its settings.
    ClientCard(CodingClient client, const GatewayLink& gateway, const QProcessEnvironment& environment);

    void refresh();
    /// Of the client as a whole, whichever way is shown.
    State state() const { return state_; }
    QString stateText() const { return stateText_; }

signals:
    void stateChanged();

private:
    Connector connectorFor(Way way) const;
    QWidget* makeCommandRow();
    QString runCommand() const;
    void showChoice();
    void showPreview();
    void summarise();
    Result<ConnectReports> apply(ConnectMode mode) const;
    Result<ConnectReports> takeBack(ConnectMode mode) const;
    void finish(const Result<ConnectReports>& reports, bool keepsWarnings);
    void setStartsAtLogin(bool on);

    CodingClient client_;
    const GatewayLink& gateway_;
    QProcessEnvironment environment_;
    bool seen_ = false;
    bool refused_ = false;
    State state_ = State::NotConnected;
    QString stateText_;
    WayChooser* chooser_;
    QCheckBox* statusLine_;
    QCheckBox* autoApprove_;
    QCheckBox* atLogin_;
    Label* command_;
    QWidget* commandRow_;
    Banner* advice_;
    Banner* warnings_;
    Banner* outcome_;
    ChangeTable* changes_;
    QPushButton* undo_;
    QPushButton* connect_;
};

} // namespace fusion
