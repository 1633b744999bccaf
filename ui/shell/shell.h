#pragma once

#include "ui/shell/preferences.h"
#include "ui/tray/alerts.h"
#include "ui/tray/tray.h"
#include "ui/window/main_window.h"

namespace fusion {

/// Owns the window and the tray, and decides what closing and quitting mean.
/// Quitting drains the gateway; whoever owns the link ends the program on its drained().
class Shell : public QObject {
    Q_OBJECT

public:
    Shell(GatewayLink& link, Preferences& preferences,
          std::function<bool()> trayExists = QSystemTrayIcon::isSystemTrayAvailable);
    ~Shell() override;

    void raiseWindow();
    /// Leaves the window hidden. At login the tray may come a little later; if none does, the window opens.
    void waitInTray(std::chrono::milliseconds patience = std::chrono::seconds(5));
    /// Asks first when runs or an evaluation are under way, or the settings have a draft.
    void quit();

    MainWindow& window() const { return *window_; }
    Tray& tray() const { return *tray_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void build();
    void rebuild();
    QMenu* makeOptionsMenu();
    void addSharedOptions(QMenu& menu);
    void offerRoutes(QMenu& menu);
    void setStartsAtLogin(bool on);
    void setLanguage(Language choice);
    bool hasDraft() const;
    bool isEvaluating() const;
    /// What quitting now would lose, in words. Empty if nothing.
    QString lossOnQuitting() const;
    void windowClosed();
    void leave();

    GatewayLink& link_;
    Preferences& preferences_;
    std::function<bool()> trayExists_;
    std::unique_ptr<MainWindow> window_;
    std::unique_ptr<Tray> tray_;
    SystemClock clock_;
    Alerts alerts_;
};

} // namespace fusion
