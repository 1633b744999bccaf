#pragma once

#include "ui/pipeline/pipeline_card.h"
#include "ui/pipeline/stage_details.h"
#include "ui/run_list/run_feed.h"
#include "ui/run_list/turn_feed.h"
#include "ui/runs/answer_card.h"
#include "ui/runs/run_header.h"
#include "ui/runs/turn_tabs.h"
#include "ui/runs/worker_row.h"
#include "ui/transcript/transcript_view.h"

#include <QSplitter>

namespace fusion {

/// One run, live or saved: its pipeline, the workers' texts and the answer. If its turn uses tools, the transcript
/// of that turn comes before the texts. While hidden it does no work.
class RunView : public QWidget {
    Q_OBJECT

public:
    RunView(GatewayLink& link, TurnFeed& turns, QWidget* parent = nullptr);

    void setRun(std::shared_ptr<const Run> run);
    const Run* run() const { return run_.get(); }
    /// Those of its turn, oldest first.
    const std::vector<std::string>& runIds() const { return runIds_; }
    RunHeader& header() const { return *header_; }
    PipelineCard& pipeline() const { return *pipeline_; }
    TranscriptView& transcript() const { return *transcript_; }
    AnswerCard& answer() const { return *answer_; }

signals:
    /// A pane wants the whole page, or gives it back.
    void enlarged(bool on);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void take(const Run& run, const RunEvent& event);
    void catchUp();
    void showTurn();
    void restartTranscript();
    void arrange();

    const RunFeed& feed_;
    TurnFeed& turns_;
    std::shared_ptr<const Run> run_;
    RunHeader* header_;
    PipelineCard* pipeline_;
    TurnTabs* tabs_;
    Card* transcriptCard_;
    TranscriptView* transcript_;
    WorkerRow* workers_;
    AnswerCard* answer_;
    QSplitter* texts_;
    StageDetails* details_;
    QTimer frames_;
    RunSummary first_; ///< Of the turn in the transcript.
    std::vector<std::string> runIds_;
    std::vector<TranscriptLine> lines_;
    QList<const QWidget*> enlarged_;
    bool hasTranscript_ = false;
    bool turnIsLive_ = false;
    bool factsChanged_ = false;
};

} // namespace fusion
