#pragma once

#include "core/runs/run.h"
#include "ui/markdown/text_stack.h"
#include "ui/widgets/card.h"

#include <QToolButton>

namespace fusion {

/// What one worker writes, or a draft, with its reasoning a click away. Its text stays after a failure.
class WorkerPane : public Card {
    Q_OBJECT

public:
    explicit WorkerPane(QWidget* parent = nullptr);

    void restart(bool live);
    /// Shows what the run has gained since the last call.
    void catchUp(const Run& run, const std::string& name);

signals:
    void enlarged(bool on);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showTexts(const Seat& seat);
    void display();

    Colour colour_ = Colour::Muted;
    Label* title_;
    Label* model_;
    QToolButton* reasoning_;
    Label* stance_;
    TextStack* texts_;
    Label* trouble_;
    QString note_;
    std::size_t toolCalls_ = 0;
    bool userChose_ = false;
};

} // namespace fusion
