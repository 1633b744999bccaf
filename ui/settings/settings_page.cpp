#include "ui/settings/settings_page.h"

#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/models/model_suggestions.h"
#include "ui/settings/form.h"
#include "ui/settings/history_section.h"
#include "ui/settings/named_section.h"
#include "ui/settings/panel_preview.h"
#include "ui/settings/provider_section.h"
#include "ui/settings/replay_section.h"
#include "ui/settings/role_preview.h"
#include "ui/settings/route_preview.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/page_header.h"

#include <QTabWidget>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

void addSpacedTab(QTabWidget& tabs, const QString& title, QWidget* content) {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, cardSpacing, 0, 0);
    layout->addWidget(content);
    tabs.addTab(page, title);
}

QTabWidget* makeTabs(const QString& name) {
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    tabs->tabBar()->setAccessibleName(name);
    return tabs;
}

} // namespace

SettingsPage::SettingsPage(GatewayLink& link, QWidget* parent) : QWidget(parent), link_(link) {
    // It takes the focus itself when it is first shown, before it has controls.
    setAccessibleName(tr("Settings"));
}

void SettingsPage::showEvent(QShowEvent*) {
    build();
    replayer_->load();
}

void SettingsPage::build() {
    if (draft_)
        return;
    draft_ = new Draft(link_, this);
    replayer_ = new DraftReplayer(*draft_, this);
    replay_ = new ReplaySection(*draft_, *replayer_);
    connect(replay_, &ReplaySection::runWanted, this, &SettingsPage::runWanted);
    outcome_ = new Banner;
    overwrite_ = outcome_->addRemedy(tr("Overwrite, and keep a backup"));
    outcome_->makeDismissible();
    tabs_ = makeTabs(tr("Groups of settings"));
    addSections();

    QVBoxLayout* layout = makePageLayout(this);
    layout->setSpacing(4);
    layout->addWidget(makeHeader());
    layout->addWidget(outcome_);
    layout->addWidget(tabs_, 1);
    layout->addWidget(makeReplayNotice());

    connect(draft_, &Draft::applied, this, &SettingsPage::report);
    connect(draft_, &Draft::edited, outcome_, &Banner::clear);
    connect(overwrite_, &QPushButton::clicked, this, [this] { draft_->apply(OtherChanges::Overwrite); });
}

QWidget* SettingsPage::makeHeader() {
    auto* state = new Label({}, TextStyle::Body, Colour::Muted);
    auto* discard = new QPushButton(tr("Discard"));
    QPushButton* apply = makePrimaryButton(tr("Apply"));
    state->setObjectName("state");
    state->setToolTip(plainToolTip(link_.status().configFile));
    apply->setShortcut(QKeySequence::Save);
    apply->setToolTip(tr("Save the draft and put it to use (Ctrl+S)"));
    auto* header = new PageHeader(tr("Settings"));
    for (QWidget* control : std::initializer_list<QWidget*>{state, discard, apply})
        header->addControl(control);

    connect(apply, &QPushButton::clicked, this, [this] { draft_->apply(OtherChanges::Keep); });
    connect(discard, &QPushButton::clicked, this, [this] { draft_->discard(); });
    const auto follow = [=, this] {
        const bool edited = draft_->isEdited();
        state->setText(draft_->isApplying() ? tr("Applying…")
                       : edited             ? tr("Draft, not applied yet")
                                            : tr("Version %1 is in use").arg(link_.settings()->version));
        state->setColour(edited ? Colour::Warn : Colour::Muted);
        discard->setEnabled(edited && !draft_->isApplying());
        apply->setEnabled((edited || draft_->fileIsUnusable()) && !draft_->isApplying());
    };
    connect(draft_, &Draft::changed, header, follow);
    follow();
    return header;
}

void SettingsPage::addSections() {
    const SettingDescriptions table = describeSettings();
    const auto card = [&](const QString& title, const std::vector<std::string>& prefixes) -> QWidget* {
        return makeSettingsCard(*draft_, title, table, prefixes);
    };
    const auto add = [this](const QString& title, QWidget* content) { addSpacedTab(*tabs_, title, content); };
    providers_ = new ProviderSection(*draft_);
    auto* history = new HistorySection(*draft_);
    connect(history, &HistorySection::rolledBack, this, &SettingsPage::report);

    add(tr("Providers"), providers_);
    add(tr("Router"), besideForm(new Form({{card({}, {"router."})}}), new RoutePreview(*draft_)));
    add(tr("Roles"), besideForm(makeRoles(), new RolePreview(*draft_)));
    add(tr("Replay"), replay_);
    add(tr("Panel and judge"),
        new Form({{card(tr("Fast route"), {"routes.fast."}), card(tr("Critical route"), {"routes.critical."})},
                  {card(tr("Panel"), {"panel."}), card(tr("Judge"), {"judge."})}}));
    QTabWidget* own = makeTabs(tr("Own panels and roles"));
    addSpacedTab(*own, tr("Panels"), makePanels());
    addSpacedTab(*own, tr("Their roles"), NamedSection::forRoles(*draft_));
    add(tr("Own panels"), own);
    add(tr("Budget"),
        new Form({{card(tr("Spending"), {"budget.daily_cost", "budget.monthly", "budget.daily_token", "budget.on"})},
                  {card(tr("Calls"), {"budget.hourly", "budget.daily_call", "budget.auto"}),
                   card(tr("Prices"), {"budget.unknown", "catalogue."})}}));
    QTabWidget* team = makeTabs(tr("Team"));
    addSpacedTab(*team, tr("Shared budget"), new Form({{card({}, {"budget.store"})}}));
    addSpacedTab(*team, tr("Client keys"), NamedSection::forClientKeys(*draft_));
    add(tr("Team"), team);
    add(tr("Model facts"), NamedSection::forModels(*draft_));
    add(tr("Server"), new Form({{card(tr("Listening"), {"server.host", "server.port", "server.max"}),
                                 card(tr("Model names"), {"aliases"})},
                                {card(tr("Access"), {"server.api_key", "server.admin_key", "server.allowed"})}}));
    add(tr("Health and records"),
        new Form({{card(tr("Health"), {"health."})}, {card(tr("Records"), {"logging.", "privacy."})}}));
    QTabWidget* agents = makeTabs(tr("Agents"));
    addSpacedTab(*agents, tr("MCP servers"), NamedSection::forMcpServers(*draft_));
    addSpacedTab(*agents, tr("Limits"), new Form({{card({}, {"agents."})}}));
    add(tr("Agents"), agents);
    add(tr("History"), history);
}

QWidget* SettingsPage::makeRoles() {
    const SettingDescriptions table = describeSettings();
    QTabWidget* roles = makeTabs(tr("Roles"));
    addSpacedTab(*roles, tr("Scoring"), new Form({{makeSettingsCard(*draft_, {}, table, {"assigner."})}}));
    for (const std::string name : role::builtIn) {
        const std::string key = "roles." + name;
        Card* card = makeSettingsCard(
            *draft_, {}, table,
            {key + ".model", key + ".keywords", key + ".temperature", key + ".effort", key + ".prompt"});
        ValueEditor& pin = card->findChild<SettingRow*>()->editor();
        offerModelNames(link_, &pin, {u"auto"_s}, [&pin](const QStringList& names) { pin.suggest(names); });
        addSpacedTab(*roles, toQString(roleTitle(name)), new Form({{card}}));
    }
    return roles;
}

QWidget* SettingsPage::makePanels() {
    NamedSection* panels = NamedSection::forPanels(*draft_);
    auto* preview = new PanelPreview(*draft_);
    connect(panels, &NamedSection::entryShown, preview, &PanelPreview::setPanel);
    connect(preview, &PanelPreview::trialWanted, this, &SettingsPage::trialWanted);
    connect(preview, &PanelPreview::settingWanted, this, &SettingsPage::reveal);
    return besideForm(panels, preview, 2);
}

/// Below the tabs, so that the control being edited does not move when it appears.
QWidget* SettingsPage::makeReplayNotice() {
    auto* notice = new Banner;
    connect(notice->addRemedy(tr("Show them")), &QPushButton::clicked, this, [this] { bringIntoSight(*replay_); });
    const auto follow = [this, notice] {
        const std::optional<DraftReplay>& replay = replayer_->replay();
        const bool isNews =
            replay && replay->changedTurns > 0 && draft_->isEdited() && !tabs_->currentWidget()->isAncestorOf(replay_);
        notice->setMessage(Severity::Info, isNews ? replayer_->summary() : QString());
    };
    connect(replayer_, &DraftReplayer::replayed, notice, follow);
    connect(tabs_, &QTabWidget::currentChanged, notice, follow);
    return notice;
}

void SettingsPage::replayTurn(const std::string& turnId) {
    build();
    replay_->pointOut(turnId);
    bringIntoSight(*replay_);
}

void SettingsPage::report(const Result<Publication>& outcome) {
    overwrite_->setVisible(!outcome && outcome.error().status == conflictStatus);
    if (!outcome) {
        outcome_->setMessage(Severity::Error, toQString(outcome.error().message));
        return reveal(outcome.error().field);
    }
    // The header says which version is in use, so a plain success needs no banner.
    QStringList notes;
    if (outcome->keyPlace == KeyPlace::Keychain)
        notes << tr("The key is saved in the system keychain.");
    if (!outcome->backup.isEmpty())
        notes << tr("The file as it was is kept as %1.").arg(outcome->backup);
    outcome_->setMessage(Severity::Success, notes.join(u' '));
}

void SettingsPage::reveal(const std::string& key) {
    if (key.empty())
        return;
    build();
    providers_->selectOwnerOf(key);
    for (NamedSection* section : findChildren<NamedSection*>())
        section->selectOwnerOf(key);
    const QList<SettingRow*> rows = findChildren<SettingRow*>();
    const auto row = std::ranges::find_if(
        rows, [&](const SettingRow* each) { return each->key() == key || each->key().starts_with(key + '.'); });
    if (row == rows.end())
        return;
    bringIntoSight(**row);
    (*row)->editor().focusControl();
}

void SettingsPage::bringIntoSight(const QWidget& widget) {
    for (QTabWidget* tabs : findChildren<QTabWidget*>()) {
        for (int index = 0; index < tabs->count(); ++index) {
            if (tabs->widget(index)->isAncestorOf(&widget))
                tabs->setCurrentIndex(index);
        }
    }
}

} // namespace fusion
