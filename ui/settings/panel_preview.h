#pragma once

#include "ui/settings/draft.h"
#include "ui/widgets/card.h"

class QLineEdit;
class QPushButton;

namespace fusion {

class FactSheet;

/// The panel that is being edited: who would sit on it, what that costs, and a way to try it.
class PanelPreview : public Card {
    Q_OBJECT

public:
    explicit PanelPreview(Draft& draft);

    /// By its name in the file.
    void setPanel(const QString& name);

signals:
    /// The draft is in use by then.
    void trialWanted(const QString& question, const QString& model);
    void settingWanted(const std::string& key);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void follow();
    void offerPrompts(const std::vector<SeatSpec>& seats);
    void startTrial();

    Draft& draft_;
    std::string model_;
    bool waitsForApply_ = false;
    FactSheet* sheet_;
    QPushButton* prompts_;
    QLineEdit* question_;
    QPushButton* try_;
};

} // namespace fusion
