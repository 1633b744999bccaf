#pragma once

#include "core/runs/run.h"
#include "ui/markdown/text_stack.h"
#include "ui/widgets/card.h"

#include <QToolButton>

namespace fusion {

/// What one worker writes, with its reasoning a click away. Its text stays after a failure.
class WorkerPane : public Card {
    Q_OBJECT

public:
    explicit WorkerPane(Role role, QWidget* parent = nullptr);

    void restart(bool live);
    /// Shows what the run has gained since the last call.
    void catchUp(const Run& run);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void display();

    Role role_;
    Label* model_;
    QToolButton* reasoning_;
    TextStack* texts_;
    Label* trouble_;
    QString note_;
    bool userChose_ = false;
};

} // namespace fusion
