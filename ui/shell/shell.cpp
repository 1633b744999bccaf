#include "ui/shell/shell.h"

#include "core/clients/autostart.h"
#include "core/clients/own_command.h"
#include "core/gateway/gateway_link.h"
#include "core/platform/system.h"
#include "core/text/text.h"
#include "ui/ask/ask_box.h"
#include "ui/evaluate/evaluate_page.h"
#include "ui/first_start/first_start_page.h"
#include "ui/runs/runs_page.h"
#include "ui/settings/draft.h"
#include "ui/shell/dock.h"
#include "ui/widgets/choice_menu.h"
#include "ui/window/notices.h"
#include "ui/window/remembered_layout.h"
#include "ui/window/sidebar.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMessageBox>
#include <QPushButton>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace fusion {

Shell::Shell(GatewayLink& link, Preferences& preferences, std::function<bool()> trayExists)
    : link_(link), preferences_(preferences), trayExists_(std::move(trayExists)), alerts_(clock_) {
    build();
    // Queued, because the menu that asked for it is about to be destroyed.
    connect(&preferences, &Preferences::languageChanged, this, &Shell::rebuild, Qt::QueuedConnection);
    connect(&link, &GatewayLink::runEvent, &alerts_, &Alerts::takeEvent);
    connect(&link, &GatewayLink::budgetChanged, this, [this] { alerts_.takeBudget(link_.budget()); });
    if (onMacOs) {
        const auto* dock = new Dock(this);
        connect(dock, &Dock::windowWanted, this, &Shell::raiseWindow);
        connect(dock, &Dock::quitWanted, this, &Shell::quit);
    }
}

Shell::~Shell() {
    preferences_.setGeometry(window_->saveGeometry());
    window_->removeEventFilter(this);
}

void Shell::build() {
    window_ = std::make_unique<MainWindow>(link_);
    window_->restoreGeometry(preferences_.geometry());
    rememberLayout(*window_, preferences_);
    window_->installEventFilter(this);
    window_->sidebar().addMenu(u"appearance"_s, tr("Options"), makeOptionsMenu());

    tray_ = std::make_unique<Tray>(link_, [this](QMenu& menu) { addSharedOptions(menu); });
    connect(&alerts_, &Alerts::raised, tray_.get(), &Tray::notify);
    connect(tray_.get(), &Tray::windowWanted, this, &Shell::raiseWindow);
    connect(tray_.get(), &Tray::quitWanted, this, &Shell::quit);
    connect(tray_.get(), &Tray::runWanted, this, [this](const std::string& runId) {
        window_->showPage(Page::Runs);
        window_->runs().openRun(runId);
        raiseWindow();
    });
}

void Shell::rebuild() {
    preferences_.setGeometry(window_->saveGeometry());
    const Page page = window_->currentPage();
    const bool visible = window_->isVisible();
    const ChatQuestion question = window_->askBox().draft();
    const QString model = window_->askBox().model();
    link_.retranslate();
    build();
    window_->askBox().setDraft(question);
    window_->askBox().setModel(model);
    window_->showPage(page);
    window_->setVisible(visible);
}

QMenu* Shell::makeOptionsMenu() {
    auto* menu = new QMenu(window_.get());
    addChoiceMenu<ThemeChoice>(
        *menu, tr("Theme"),
        {{ThemeChoice::System, tr("As the system")},
         {ThemeChoice::Light, tr("Light")},
         {ThemeChoice::Dark, tr("Dark")}},
        [this] { return preferences_.theme(); }, [this](ThemeChoice choice) { preferences_.setTheme(choice); });
    // A language is named in its own words, so that whoever reads it finds it.
    addChoiceMenu<Language>(
        *menu, tr("Language"),
        {{Language::System, tr("As the system")},
         {Language::English, u"English"_s},
         {Language::Chinese, u"简体中文"_s}},
        [this] { return preferences_.language(); }, [this](Language choice) { setLanguage(choice); });
    addSharedOptions(*menu);
    menu->addSeparator();
    window_->addAction(menu->addAction(tr("Quit"), Qt::CTRL | Qt::Key_Q, this, &Shell::quit));
    window_->addAction(tr("Close"), Qt::CTRL | Qt::Key_W, window_.get(), &QWidget::close);
    return menu;
}

/// The window offers these too, since a desktop may have no tray.
void Shell::addSharedOptions(QMenu& menu) {
    QMenu* routes = menu.addMenu(tr("Route for fusion-auto"));
    offerRoutes(*routes);
    connect(&link_, &GatewayLink::settingsChanged, routes, [this, routes] { offerRoutes(*routes); });
    QAction* login = menu.addAction(tr("Start at login"), this, &Shell::setStartsAtLogin);
    login->setCheckable(true);
    login->setChecked(startsAtLogin());
    connect(&menu, &QMenu::aboutToShow, login, [login] { login->setChecked(startsAtLogin()); });
}

void Shell::offerRoutes(QMenu& menu) {
    using Override = std::optional<std::string>;
    std::vector<std::pair<Override, QString>> choices{{std::nullopt, tr("The router decides")}};
    for (const PanelSpec& panel : link_.settings()->panels)
        choices.emplace_back(panel.name, tr("Always %1").arg(toQString(panel.name)));
    setChoices<Override>(
        menu, choices, [this] { return link_.status().routeOverride; },
        [this](Override route) { link_.setRouteOverride(std::move(route)); });
}

void Shell::setStartsAtLogin(bool on) {
    const GatewayStatus& status = link_.status();
    const QStringList command = loginCommand({status.configFile, status.dataFolder}, status.portOption);
    if (const Result<void> done = on ? startAtLogin(command) : stopStartingAtLogin(); !done) {
        window_->notices().report(toQString(done.error().message));
        raiseWindow();
    }
}

void Shell::setLanguage(Language choice) {
    // The window is made anew, and these would go with the old one.
    if (hasDraft()) {
        window_->showPage(Page::Settings);
        window_->notices().report(
            tr("Apply or discard the draft of the settings, and then choose the language again."));
    } else if (isEvaluating()) {
        window_->showPage(Page::Evaluate);
        window_->notices().report(tr("Let the evaluation finish or stop it, and then choose the language again."));
    } else {
        preferences_.setLanguage(choice);
    }
}

bool Shell::isEvaluating() const {
    return window_->findChild<EvaluatePage*>()->isRunning();
}

bool Shell::hasDraft() const {
    const auto* draft = window_->findChild<Draft*>();
    return draft && draft->isEdited();
}

QString Shell::lossOnQuitting() const {
    QStringList losses;
    if (link_.status().isWorking() && !link_.isAttached())
        losses << tr(
            "Requests are still being answered. If you quit, they get a few more seconds and are then cut off.");
    if (isEvaluating())
        losses << tr("An evaluation is running. If you quit, it stops, and keeps the answers that it has.");
    if (hasDraft())
        losses << tr("The settings have a draft that is not applied. If you quit, it is lost.");
    if (window_->findChild<FirstStartPage*>()->hasUnsavedProvider())
        losses << tr("The provider that you tested is not saved. If you quit, you must enter it again.");
    return losses.join(u"\n\n"_s);
}

void Shell::raiseWindow() {
    window_->setWindowState(window_->windowState() & ~Qt::WindowMinimized);
    window_->show();
    window_->raise();
    window_->activateWindow();
}

void Shell::waitInTray(std::chrono::milliseconds patience) {
    QTimer::singleShot(patience, this, [this] {
        if (!trayExists_())
            raiseWindow();
    });
}

bool Shell::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::Close || qApp->isSavingSession())
        return QObject::eventFilter(watched, event);
    const bool mustAsk = !trayExists_() && !lossOnQuitting().isEmpty();
    event->setAccepted(!mustAsk);
    QMetaObject::invokeMethod(this, &Shell::windowClosed, Qt::QueuedConnection);
    return true;
}

void Shell::windowClosed() {
    if (!trayExists_())
        quit();
    else if (!link_.isAttached() && preferences_.takeTrayHint())
        tray_->notify(tr("Fusion Gateway is still running"),
                      tr("It answers from the tray. To stop it, choose Quit in its menu."));
}

void Shell::quit() {
    const QString loss = lossOnQuitting();
    if (loss.isEmpty())
        return leave();
    raiseWindow();
    if (window_->findChild<QMessageBox*>(u"quit"_s))
        return;
    auto* question =
        new QMessageBox(QMessageBox::Question, u"Fusion Gateway"_s, loss, QMessageBox::NoButton, window_.get());
    question->setObjectName(u"quit"_s);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setDefaultButton(question->addButton(tr("Keep running"), QMessageBox::RejectRole));
    connect(question->addButton(tr("Quit"), QMessageBox::AcceptRole), &QPushButton::clicked, this, &Shell::leave);
    question->open();
}

void Shell::leave() {
    window_->hide();
    link_.drain();
}

} // namespace fusion
