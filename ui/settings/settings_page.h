#pragma once

#include "ui/widgets/banner.h"

#include <expected>

class QTabWidget;

namespace fusion {

class Draft;
class GatewayLink;
class ProviderSection;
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

protected:
    void showEvent(QShowEvent* event) override;

private:
    void build();
    QWidget* makeHeader();
    void addSections();
    QWidget* makeRoles();
    void report(const std::expected<Publication, Error>& outcome);

    GatewayLink& link_;
    Draft* draft_ = nullptr;
    Banner* outcome_ = nullptr;
    QPushButton* overwrite_ = nullptr;
    QTabWidget* tabs_ = nullptr;
    ProviderSection* providers_ = nullptr;
};

} // namespace fusion
