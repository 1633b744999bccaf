#pragma once

#include <QWidget>

class QComboBox;
class QPlainTextEdit;
class QPushButton;
class QStackedWidget;

namespace fusion {

class CompareView;
class EmptyState;
class GatewayLink;

/// Puts a new question to a panel and to its judge's model alone, so that neither answer is read before the other.
class BlindQuestion : public QWidget {
    Q_OBJECT

public:
    explicit BlindQuestion(GatewayLink& link, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void offerPanels();
    void ask();
    void allowAsking();

    GatewayLink& link_;
    QPlainTextEdit* question_;
    QComboBox* panel_;
    QPushButton* ask_;
    QStackedWidget* content_;
    EmptyState* empty_;
    CompareView* comparison_;
    bool waiting_ = false;
};

} // namespace fusion
