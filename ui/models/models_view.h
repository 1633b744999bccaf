#pragma once

#include "ui/models/models_filter.h"

#include <QTableView>

namespace fusion {

/// Paints the table of models. One model is current whenever any is shown, and stays so when the list changes.
class ModelsView : public QTableView {
    Q_OBJECT

public:
    explicit ModelsView(ModelsFilter& filter, QWidget* parent = nullptr);

    const ModelStanding* current() const { return filter_.standingAt(currentIndex()); }
    /// The selected models, or else the current one.
    std::vector<const ModelStanding*> chosen() const;

signals:
    /// Another cell is current, or the current one or the selection has changed.
    void currentCellChanged();

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void restoreCurrent();

    ModelsFilter& filter_;
    std::string currentName_;
};

} // namespace fusion
