#pragma once

#include "ui/pipeline/score_table.h"
#include "ui/pipeline/stage.h"
#include "ui/widgets/card.h"
#include "ui/widgets/fact_sheet.h"
#include "ui/widgets/label.h"

namespace fusion {

/// Explains the selected stage of a run: what it was given, what it decided and why.
class StageDetails : public Card {
    Q_OBJECT

public:
    explicit StageDetails(QWidget* parent = nullptr);

    void explain(const Run& run, const Stage& stage);

signals:
    void closed();
    void enlarged(bool on);

private:
    QString purposeOf(const Run& run, const Stage& stage) const;
    QString purposeOfSeat(const Run& run, const std::string& name) const;
    void explainClient(const RunOrigin& origin);
    void explainRouter(const Run& run);
    void explainSeat(const Run& run, const std::string& name);
    void explainReply(const Run& run);
    void listUsage(const Usage& usage, const Cost& cost);

    Label* title_;
    Label* purpose_;
    FactSheet* sheet_;
    ScoreTable* scores_;
    std::tuple<std::string, Stage, bool> shown_; ///< The run, the stage, and whether in the dark theme.
};

} // namespace fusion
