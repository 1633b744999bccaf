#pragma once

#include "core/runs/decisions.h"
#include "ui/widgets/label.h"

#include <map>

namespace fusion {

struct SeatedModel;

/// Each role with its model, the terms of its score, and who came next.
class PanelSummary : public QWidget {
    Q_OBJECT

public:
    enum class Detail { Models, Reasons };

    explicit PanelSummary(Detail detail);

    /// A role that `before` gives to another model is marked.
    void setAssignment(const Assignment& assignment, const Assignment& before = {});
    void setPrices(const std::vector<SeatedModel>& seated);

private:
    struct Seat {
        QWidget* block;
        Label* model;
        Label* score;
        Label* price;
        Label* reasons;
        Label* next;
        Label* change;
    };

    Seat makeSeat(const std::string& name);
    void explainChoice(const Seat& seat, const RoleChoice& choice) const;
    QString termsOf(const Candidate& candidate) const;

    Detail detail_;
    std::map<std::string, Seat> seats_;
};

} // namespace fusion
