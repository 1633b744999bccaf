#pragma once

#include "core/eval/tasks/task_options.h"

#include <QObject>

class QComboBox;
class QGridLayout;
class QLineEdit;
class QSpinBox;

namespace fusion {

/// The rows of a form that choose a task file, its columns, its grader and a sample. The grid's widget owns it.
class TaskFileFields : public QObject {
    Q_OBJECT

public:
    /// Adds its rows to a grid of three columns: a name, the field, and a button.
    explicit TaskFileFields(QGridLayout& grid);

    QString file() const;
    TaskOptions options() const;

signals:
    void edited();

private:
    void offerColumns();

    QLineEdit* file_;
    QComboBox* prompt_;
    QComboBox* expected_;
    QComboBox* grader_;
    QSpinBox* limit_;
};

} // namespace fusion
