#pragma once

#include "core/runs/run_summary.h"

#include <QMenu>
#include <QSystemTrayIcon>

namespace fusion {

class GatewayLink;

/// Each has an icon of its own shape. Failed lasts until a run succeeds.
enum class TrayState { Idle, Working, Downgraded, Failed, Paused };
constexpr auto enumNames(TrayState) {
    return std::to_array<std::string_view>({"idle", "working", "downgraded", "failed", "paused"});
}

/// The tray's icon and menu. It works only when the gateway reports a change, and animates nothing.
class Tray : public QObject {
    Q_OBJECT

public:
    /// `addOptions` puts in the entries that the window's own menu has too.
    Tray(GatewayLink& link, const std::function<void(QMenu&)>& addOptions);

    TrayState state() const;
    QMenu& menu() { return menu_; }
    void notify(const QString& title, const QString& text);

signals:
    void windowWanted();
    void runWanted(const std::string& runId);
    void quitWanted();

private:
    void take(const Run& run, const RunEvent& event);
    void refresh();
    void listRecent();
    QString stateText() const;

    GatewayLink& link_;
    QMenu menu_;
    QSystemTrayIcon icon_;
    QAction* state_;
    QAction* budget_;
    QAction* raise_ = nullptr;
    QAction* pause_;
    QMenu* recentMenu_;
    std::vector<RunSummary> recent_; ///< Newest first.
    std::optional<TrayState> shown_;
    bool lastRunFailed_ = false;
};

} // namespace fusion
