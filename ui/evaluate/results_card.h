#pragma once

#include "core/eval/report_summary.h"
#include "core/eval/tune/tuning.h"
#include "ui/widgets/card.h"

namespace fusion {

class AnswerGrid;
class Banner;
class GatewayLink;
class Label;
class ReportView;
class SavePanelRow;

struct FinishedReport {
    Results results;
    ReportSummary summary;
    std::optional<Tuning> tuning;

    /// A tuning tries hundreds of panels, so this is work for another thread.
    static FinishedReport of(Results results, bool tuning);
};

/// A report and its answers, on two tabs.
class ResultsCard : public Card {
    Q_OBJECT

public:
    /// Saving a panel says in `outcome` how it went.
    ResultsCard(GatewayLink& link, Banner& outcome);

    void begin(const Results& results);
    void catchUp(const Results& results);
    void display(const FinishedReport& report);
    void setStatus(const QString& status);

signals:
    void runWanted(const std::string& runId);

private:
    Label* status_;
    SavePanelRow* save_;
    ReportView* report_;
    AnswerGrid* answers_;
};

} // namespace fusion
