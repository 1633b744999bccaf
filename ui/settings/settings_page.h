#pragma once

#include "ui/widgets/banner.h"

#include <expected>

class QTabWidget;

namespace fusion {

class Draft;
class DraftReplayer;
class GatewayLink;
class ProviderSection;
class ReplaySection;
struct Error;
struct Publication;

/// Every setting, as a draft until it is applied, and the history of versions. Its controls are made when it is
/// first shown.
class SettingsPage : public QWidget {
    Q_OBJECT

public:
    explicit SettingsPage(GatewayLink& link, QWidget* parent = nullptr);

    /// Brings a key such as "budget.daily_cost_limit" into sight, and gives it the focus.
    void reveal(const std::string& key);
    /// Opens the replay at what gave this turn its panel.
    void replayTurn(const std::string& turnId);

signals:
    void runWanted(const std::string& runId);
    void trialWanted(const QString& question, const QString& model);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void build();
    QWidget* makeHeader();
    void addSections();
    QWidget* makeRoles();
    QWidget* makePanels();
    QWidget* makeReplayNotice();
    void bringIntoSight(const QWidget& widget);
    void report(const std::expected<Publication, Error>& outcome);

    GatewayLink& link_;
    Draft* draft_ = nullptr;
    DraftReplayer* replayer_ = nullptr;
    ReplaySection* replay_ = nullptr;
    Banner* outcome_ = nullptr;
    QPushButton* overwrite_ = nullptr;
    QTabWidget* tabs_ = nullptr;
    ProviderSection* providers_ = nullptr;
};

} // namespace fusion
