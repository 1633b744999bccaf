#pragma once

#include "core/eval/evaluation.h"

#include <QWidget>

class QCheckBox;
class QDoubleSpinBox;
class QLineEdit;
class QMenu;

namespace fusion {

class GatewayLink;

/// What to evaluate: the task file, the arms and the cap.
class EvaluationForm : public QWidget {
    Q_OBJECT

public:
    explicit EvaluationForm(GatewayLink& link, QWidget* parent = nullptr);

    /// All but the tasks themselves.
    EvaluationOptions options() const;

signals:
    void edited();

private:
    QMenu* makeArmsMenu();
    void offerArm(QMenu& menu, const QString& arm, const QString& meaning);
    void chooseFile();

    GatewayLink& link_;
    QLineEdit* file_;
    QLineEdit* arms_;
    QDoubleSpinBox* cap_;
    QCheckBox* commands_;
    QCheckBox* afresh_;
};

} // namespace fusion
