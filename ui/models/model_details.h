#pragma once

#include "ui/models/models_view.h"
#include "ui/widgets/label.h"

#include <QPushButton>

class QMenu;

namespace fusion {

/// The strip below the table. It explains the current cell, and holds what can be done with its model,
/// which the table's context menu offers too.
class ModelDetails : public QWidget {
    Q_OBJECT

public:
    ModelDetails(ModelsView& view, const ModelsTable& table, QWidget* parent = nullptr);

signals:
    void probeRequested(const fusion::ModelStanding& standing);
    void enableRequested(const std::vector<fusion::ModelStanding>& standings, bool enabled);
    void pinRequested(const fusion::ModelStanding& standing, const std::string& role, bool pinned);

private:
    void makeActions();
    QPushButton* makeButton(QAction* action);
    void follow();

    ModelsView& view_;
    const ModelsTable& table_;
    Label* name_;
    Label* facts_;
    Label* explanation_;
    QMenu* pins_;
    QAction* probe_ = nullptr;
    QAction* enable_ = nullptr;
};

} // namespace fusion
