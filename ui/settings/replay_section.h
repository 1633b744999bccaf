#pragma once

#include "ui/settings/replayer.h"

#include <QStackedWidget>

class QPushButton;
class QTreeWidget;

namespace fusion {

class Banner;
class Label;

/// What each keyword costs, and which past turns the draft would have routed or seated otherwise.
class ReplaySection : public QStackedWidget {
    Q_OBJECT

public:
    ReplaySection(Draft& draft, DraftReplayer& replayer);

    /// Says why this turn had a panel, and selects the keyword that called it.
    void pointOut(const std::string& turnId);

signals:
    void runWanted(const std::string& runId);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeKeywords();
    QWidget* makeChanges();
    void follow();
    void listKeywords(const DraftReplay& replay);
    void listChanges(const DraftReplay& replay);
    void explainTurn(const DraftReplay& replay);
    void removeKeyword();
    QString describeChange(const ReplayedTurn& turn) const;

    Draft& draft_;
    DraftReplayer& replayer_;
    std::string pointedOut_;
    Banner* turn_;
    QTreeWidget* keywords_;
    QPushButton* remove_;
    Label* summary_;
    QTreeWidget* changes_;
};

} // namespace fusion
