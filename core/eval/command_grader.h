#pragma once

#include "core/config/secrets/redactor.h"
#include "core/eval/graders.h"

#include <QProcess>
#include <QTemporaryDir>

namespace fusion {

/// Runs a task's command or Python tests on one answer, in a temporary folder and with none of the user's variables but
/// PATH. Its creator owns it. Destroying it ends the command and all that it started.
class CommandGrader : public QObject {
    Q_OBJECT

public:
    CommandGrader(const Task& task, std::string_view answer, Clock& clock, QObject* parent,
                  const Redactor& redactor = {});
    ~CommandGrader() override;

signals:
    /// Emitted once, from the event loop.
    void finished(const fusion::Grade& grade);

private:
    void conclude(const Grade& grade);
    void endProcesses();

    QTemporaryDir folder_;
    QProcess process_;
    qint64 group_ = 0;
    QByteArray output_;
    Alarm timeout_;
};

} // namespace fusion
