#pragma once

#include "core/runs/run_summary.h"

#include <QComboBox>
#include <QLineEdit>
#include <QToolButton>

namespace fusion {

class GatewayLink;

/// The search box and the filters above the list.
class RunFilters : public QWidget {
    Q_OBJECT

public:
    /// `beside` goes next to the search box.
    RunFilters(GatewayLink& link, QWidget* beside, QWidget* parent = nullptr);

    RunQuery query() const;
    /// Whether they ask for more than that evaluations be left out.
    bool areSet() const;
    void clear();

signals:
    void changed();

private:
    void offerRoutes();

    GatewayLink& link_;
    QLineEdit* search_;
    QComboBox* route_;
    QComboBox* outcome_;
    QToolButton* evaluations_;
};

} // namespace fusion
