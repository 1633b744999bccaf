#include "ui/connect/client_card.h"

#include "core/clients/autostart.h"
#include "core/gateway/gateway_link.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/connect/change_table.h"
#include "ui/connect/way_chooser.h"
#include "ui/widgets/buttons.h"

#include <QCheckBox>
#include <QScrollArea>

#include <algorithm>
#include <set>

namespace fusion {
namespace {

QString gathered(const ConnectReports& reports, std::vector<std::string> ConnectReport::* sentences) {
    QStringList lines;
    for (const ConnectReport& report : reports)
        std::ranges::transform(report.*sentences, std::back_inserter(lines), toQString);
    return lines.join('\n');
}

} // namespace

Connection connectionTo(const GatewayLink& gateway) {
    const GatewayStatus& status = gateway.status();
    return connectionTo(gateway.clientUrl(), {status.configFile, status.dataFolder}, *gateway.settings(),
                        *gateway.models());
}

QWidget* scrolling(QWidget* card) {
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(card);
    return area;
}

ClientCard::ClientCard(CodingClient client, const GatewayLink& gateway, const QProcessEnvironment& environment)
    : Card(toQString(ClientSetup(client).title())), client_(client), gateway_(gateway), environment_(environment),
      chooser_(new WayChooser(accessibleName())),
      statusLine_(new QCheckBox(tr("Show the panel's stage and the day's cost in its status line"))),
      autoApprove_(new QCheckBox(tr("Let a model of the gateway approve commands in its automatic mode"))),
      atLogin_(new QCheckBox(tr("Start the gateway at login"))), command_(new Label({}, TextStyle::Code)),
      commandRow_(makeCommandRow()), advice_(new Banner), warnings_(new Banner), outcome_(new Banner),
      changes_(new ChangeTable), undo_(new QPushButton(tr("Undo"))), connect_(makePrimaryButton({})) {
    autoApprove_->setToolTip(plainToolTip(tr("Its maker's safety check does not reach through the gateway. "
                                             "Without this, you are asked. With it, each check is a paid call.")));
    outcome_->makeDismissible();
    // Keeps the heading's height when no button is shown, so that the choices stay under the pointer.
    auto* strut = new QWidget;
    strut->setFixedSize(0, connect_->sizeHint().height());
    addControl(strut);
    addControl(undo_);
    addControl(connect_);
    for (QWidget* part : std::initializer_list<QWidget*>{chooser_, commandRow_, statusLine_, autoApprove_, atLogin_,
                                                         outcome_, advice_, warnings_})
        body()->addWidget(part);
    body()->addWidget(changes_, 1);
    body()->addStretch();

    connect(chooser_, &WayChooser::changed, this, [this] {
        outcome_->clear();
        showChoice();
    });
    for (QCheckBox* box : {statusLine_, autoApprove_})
        connect(box, &QCheckBox::clicked, this, &ClientCard::showPreview);
    connect(atLogin_, &QCheckBox::clicked, this, &ClientCard::setStartsAtLogin);
    // The warnings of connecting stay true afterwards, so the next preview shows them.
    connect(connect_, &QPushButton::clicked, this,
            [this] { finish(apply(refused_ ? ConnectMode::Preview : ConnectMode::Write), false); });
    connect(undo_, &QPushButton::clicked, this, [this] { finish(takeBack(ConnectMode::Write), true); });
}

Connector ClientCard::connectorFor(Way way) const {
    return {ClientSetup(client_, way), environment_, gateway_.status().dataFolder, chooser_->project()};
}

QWidget* ClientCard::makeCommandRow() {
    auto* box = new Card;
    auto* row = new QHBoxLayout;
    command_->setElided(true);
    row->addWidget(command_, 1);
    row->addWidget(makeCopyButton(tr("Copy the command"), [this] { return runCommand(); }));
    box->body()->addLayout(row);
    return box;
}

QString ClientCard::runCommand() const {
    QStringList words{"run", toQString(nameOf(client_))};
    if (autoApprove_->isChecked())
        words << "--auto-approve";
    return shellLine(ownCommand(words, connectionTo(gateway_).paths));
}

void ClientCard::refresh() {
    if (std::exchange(seen_, true))
        return showPreview();
    if (connectorFor(Way::Model).isOnRecord())
        chooser_->setWay(Way::Model);
    showChoice();
}

/// The boxes start from what was last applied.
void ClientCard::showChoice() {
    statusLine_->setChecked(connectorFor(Way::StatusLine).isOnRecord());
    autoApprove_->setChecked(chooser_->way() && connectorFor(Way::Model).approver() == Approver::GatewayModel);
    showPreview();
}

void ClientCard::showPreview() {
    const std::optional<Way> way = chooser_->way();
    const Result<ConnectReports> preview = apply(ConnectMode::Preview);
    const ConnectReports reports = preview.value_or(ConnectReports());
    const bool undoable = !reports.empty() && reports.front().undoable;
    const bool pending =
        std::ranges::any_of(reports, [](const ConnectReport& report) { return !report.changes.empty(); }) ||
        (way == Way::Model && undoable &&
         autoApprove_->isChecked() != (connectorFor(Way::Model).approver() == Approver::GatewayModel));
    refused_ = !preview;

    commandRow_->setVisible(!way);
    command_->setText(runCommand());
    statusLine_->setVisible(way && preview &&
                            connectorFor(Way::StatusLine).connect(connectionTo(gateway_), ConnectMode::Preview));
    autoApprove_->setVisible(way != Way::Tool && preview && ClientSetup(client_).rules().hasGuard());
    atLogin_->setVisible(way == Way::Model && preview);
    atLogin_->setChecked(startsAtLogin());
    const QString guard = pending && reports.front().addsGuard
                              ? tr("Its automatic approval of commands is turned off, so it will ask you.")
                              : QString();
    if (pending)
        advice_->setMessage(Severity::Info, (guard + '\n' + gathered(reports, &ConnectReport::notes)).trimmed());
    else if (reports.empty())
        advice_->clear();
    else
        advice_->setMessage(Severity::Success,
                            (way == Way::Tool
                                 ? tr("Start %1, and ask it to consult the panel. Its calls appear under Runs.")
                                 : tr("Start %1 in a new terminal, and its requests appear under Runs."))
                                .arg(toQString(ClientSetup(client_).program())));
    warnings_->setMessage(preview ? Severity::Warning : Severity::Error,
                          preview ? gathered(reports, &ConnectReport::warnings) : toQString(preview.error().message));
    changes_->present(pending || !preview ? reports : takeBack(ConnectMode::Preview).value_or(ConnectReports()),
                      pending ? tr("After connecting") : tr("After undoing"));
    undo_->setVisible(undoable);
    connect_->setVisible(pending || (!preview && preview.error().kind == ErrorKind::Storage));
    connect_->setText(!preview ? tr("Check again") : undoable ? tr("Update") : tr("Connect"));
    summarise();
}

void ClientCard::summarise() {
    const QString& dataFolder = gateway_.status().dataFolder;
    const Connection connection = connectionTo(gateway_);
    std::set<Way> ways;
    bool stale = false;
    for (const Way way : {Way::Model, Way::Tool}) {
        for (const Connector& connector : Connector::allOnRecord(ClientSetup(client_, way), environment_, dataFolder)) {
            const auto preview = connector.connect(connection, ConnectMode::Preview, connector.approver());
            stale = stale || !preview || !preview->changes.empty();
            ways.insert(way);
            chooser_->offerProject(connector.project());
        }
    }
    state_ = ways.empty() ? State::NotConnected : stale ? State::OutOfDate : State::Connected;
    stateText_ = ways.empty()               ? tr("Not connected")
                 : stale                    ? tr("Out of date")
                 : ways.size() > 1          ? tr("Connected both ways")
                 : ways.contains(Way::Tool) ? tr("Connected as a tool")
                                            : tr("Connected as the model");
    emit stateChanged();
}

Result<ConnectReports> ClientCard::apply(ConnectMode mode) const {
    const std::optional<Way> way = chooser_->way();
    if (!way)
        return {};
    const bool approves = way == Way::Model && autoApprove_->isChecked();
    return connectWithStatusLine(connectorFor(*way), connectionTo(gateway_), mode,
                                 approves ? Approver::GatewayModel : Approver::Person, statusLine_->isChecked());
}

Result<ConnectReports> ClientCard::takeBack(ConnectMode mode) const {
    const std::optional<Way> way = chooser_->way();
    return way ? undoWithStatusLine(connectorFor(*way), mode) : ConnectReports();
}

void ClientCard::finish(const Result<ConnectReports>& reports, bool keepsWarnings) {
    const bool checked = refused_;
    showChoice();
    if (reports && !checked) {
        const QString warnings = keepsWarnings ? gathered(*reports, &ConnectReport::warnings) : QString();
        outcome_->setMessage(Severity::Info, (gathered(*reports, &ConnectReport::notes) + '\n' + warnings).trimmed());
    } else if (!reports && !refused_) {
        outcome_->setMessage(Severity::Error, toQString(reports.error().message));
    }
    (connect_->isHidden() ? undo_ : connect_)->setFocus();
}

void ClientCard::setStartsAtLogin(bool on) {
    const Result<void> done =
        on ? startAtLogin(loginCommand(connectionTo(gateway_).paths, gateway_.status().portOption))
           : stopStartingAtLogin();
    if (!done)
        outcome_->setMessage(Severity::Error, toQString(done.error().message));
    atLogin_->setChecked(startsAtLogin());
}

} // namespace fusion
