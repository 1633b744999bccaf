#pragma once

#include "core/eval/comparison.h"
#include "ui/markdown/text_stack.h"
#include "ui/widgets/banner.h"

namespace fusion {

class GatewayLink;

/// A fused answer beside the one that the judge's model gives alone, in a random order and unnamed until the
/// person has picked.
class CompareView : public QWidget {
    Q_OBJECT

public:
    explicit CompareView(GatewayLink& link, QWidget* parent = nullptr);

    /// Asks the judge's model, which costs one call.
    void compare(const Run& fused);

signals:
    void closed();

private:
    struct Side {
        Label* title = nullptr;
        TextStack* text = nullptr;
        QPushButton* choose = nullptr;
    };

    QWidget* makeSide(int index, const QString& name, const QString& choice);
    void showAnswers(const TrialOutcome& alone);
    void pick(Pick choice);
    void allowPicking(bool allowed);

    GatewayLink& link_;
    Label* question_;
    Banner* outcome_;
    std::array<Side, 2> sides_;
    QPushButton* tie_;
    Label* tally_;
    Run fused_;
    TrialOutcome alone_;
    int fusedSide_ = 0;
    int round_ = 0;
};

} // namespace fusion
