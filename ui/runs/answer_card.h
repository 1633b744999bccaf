#pragma once

#include "core/runs/run.h"
#include "ui/markdown/text_stack.h"
#include "ui/runs/verdict_view.h"
#include "ui/widgets/card.h"

#include <QTabBar>

namespace fusion {

/// The reply that the client gets, whose it is, and the request that it answered. Until the user picks a tab, the card
/// shows whichever part the model has got to.
class AnswerCard : public Card {
    Q_OBJECT

public:
    enum Tab { AnswerTab, ToolCallsTab, AnalysisTab, ReasoningTab, RequestTab };

    explicit AnswerCard(QWidget* parent = nullptr);

    void restart(bool live);
    /// For a stand-in, or a reply that follows a held edit.
    void restartReply();
    /// Shows what the run has gained since the last call.
    void catchUp(const Run& run);
    void setRequest(const Result<std::string>& body);

signals:
    /// The user opened the request's tab, which is filled only on demand.
    void requestWanted();
    void enlarged(bool on);

private:
    void display();
    void showReply(const Run& run);
    QString methodOf(const Run& run) const;
    QString answerNote(const Run& run) const;

    Label* role_;
    QTabBar* tabs_;
    Label* method_;
    TextStack* texts_;
    VerdictView* verdict_;
    std::optional<bool> keptForm_; ///< Known once the analysis is whole.
    QString answerNote_;
    QString requestNote_;
    std::string acting_;
    bool showsHeldText_ = false;
    std::size_t toolCalls_ = 0;
    bool userChose_ = false;
};

} // namespace fusion
