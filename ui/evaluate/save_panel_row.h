#pragma once

#include "core/eval/tune/tuning.h"

#include <QWidget>

class QLineEdit;

namespace fusion {

class Banner;
class GatewayLink;

/// Saves a tuning's recommendation as a panel, with the models' strengths. It is hidden while there is none.
class SavePanelRow : public QWidget {
    Q_OBJECT

public:
    SavePanelRow(GatewayLink& link, Banner& outcome, QWidget* parent = nullptr);

    void offer(std::optional<Tuning> tuning);

private:
    void save();

    GatewayLink& link_;
    Banner& outcome_;
    QLineEdit* name_;
    std::optional<Tuning> tuning_;
};

/// The chat models that are enabled, as provider/id.
std::vector<std::string> servedModels(const GatewayLink& link);

} // namespace fusion
