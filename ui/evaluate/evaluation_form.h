#pragma once

#include "core/eval/evaluation.h"
#include "core/eval/tasks/task_options.h"

#include <QWidget>

class QCheckBox;
class QDoubleSpinBox;
class QLineEdit;
class QMenu;
class QPushButton;

namespace fusion {

class GatewayLink;
class Label;
class TaskFileFields;

/// What to evaluate or to tune on: the tasks, the arms or models, and the cap.
class EvaluationForm : public QWidget {
    Q_OBJECT

public:
    explicit EvaluationForm(GatewayLink& link, QWidget* parent = nullptr);

    /// A tuning has a list of models in the place of the arms. All else is shared.
    void setTuning(bool tuning);
    /// All but the tasks themselves.
    EvaluationOptions options() const;
    TaskOptions taskOptions() const;

signals:
    void edited();

private:
    QMenu* makeArmsMenu();
    QMenu* makeModelsMenu();
    void offerArm(QMenu& menu, const QString& arm, const QString& meaning);

    GatewayLink& link_;
    TaskFileFields* tasks_ = nullptr;
    Label* armsName_;
    QLineEdit* arms_;
    QPushButton* add_;
    QMenu* armsMenu_;
    QMenu* modelsMenu_;
    QDoubleSpinBox* cap_;
    QCheckBox* commands_;
    QCheckBox* skip_;
    QCheckBox* afresh_;
    bool tuning_ = false;
    QString otherList_; ///< The models while the arms are on show, and the other way round.
};

} // namespace fusion
