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
    /// Asks the panel too. There is then no run to go back to.
    void askBlind(const std::string& question, const std::string& panel);

signals:
    void closed();
    /// The answers have come, or an error.
    void settled();

private:
    struct Side {
        Label* title = nullptr;
        TextStack* text = nullptr;
        QPushButton* choose = nullptr;
    };

    QWidget* makeSide(int index, const QString& name, const QString& choice);
    void await(const QString& note);
    void showAnswers(const Result<BlindAnswers>& answers);
    void pick(Pick choice);
    void allowPicking(bool allowed);

    GatewayLink& link_;
    Label* question_;
    QPushButton* back_;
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
