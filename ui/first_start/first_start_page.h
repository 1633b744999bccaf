#pragma once

#include <QWidget>

class QComboBox;
class QLineEdit;
class QPushButton;
class QStackedWidget;

namespace fusion {

class Banner;
class GatewayLink;
class PanelOffer;
class ProviderForm;
struct ProviderReport;

/// Leads from an empty profile to a first fused answer: with a key, a local server, or the demo.
class FirstStartPage : public QWidget {
    Q_OBJECT

public:
    explicit FirstStartPage(GatewayLink& link, QWidget* parent = nullptr);

    /// Whether a provider has passed its test, and waits for Save.
    bool hasUnsavedProvider() const;

signals:
    /// A provider is in use. The question is the one to ask first, and may be empty.
    void finished(const QString& question);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeOptions();
    QWidget* makeSteps();
    QWidget* makeAgentChoice();
    QWidget* makeLastStep();
    QWidget* makeDemo();
    void offerPanel(const ProviderReport& report);
    void nameSaveButton();
    void save();
    void finish();

    GatewayLink& link_;
    QStackedWidget* screens_;
    QStackedWidget* ways_;
    ProviderForm* form_;
    PanelOffer* panel_;
    QComboBox* agent_;
    QLineEdit* question_;
    QPushButton* save_;
    Banner* trouble_;
    bool saving_ = false;
};

} // namespace fusion
