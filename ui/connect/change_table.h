#pragma once

#include "core/clients/connect_report.h"

#include <QTreeWidget>

namespace fusion {

/// The settings that would change, under the name of each file. It is hidden while there are none.
class ChangeTable : public QTreeWidget {
    Q_OBJECT

public:
    ChangeTable();

    /// `outcome` heads the column of the new values.
    void present(const std::vector<ConnectReport>& reports, const QString& outcome);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void shareWidth();
};

} // namespace fusion
