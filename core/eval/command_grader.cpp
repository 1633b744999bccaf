#include "core/eval/command_grader.h"

#include "core/platform/child_process.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

/// The last fenced block, which is where a model puts its finished code. With none, the whole answer.
std::string codeIn(std::string_view answer) {
    static const QRegularExpression block(R"((?ms)^ *(`{3,})[^\n]*\n(.*?)^ *\1)");
    std::string code(answer);
    for (const QRegularExpressionMatch& match : block.globalMatch(toQString(answer)))
        code = match.captured(2).toStdString();
    return code;
}

} // namespace

CommandGrader::CommandGrader(const Task& task, std::string_view answer, Clock& clock, QObject* parent,
                             const Redactor& redactor)
    : QObject(parent) {
    const QString answerFile = folder_.filePath("answer.txt");
    const Result<void> written = folder_.isValid()
                                     ? writeRecordFile(answerFile, answer).and_then([&] {
                                           return writeRecordFile(folder_.filePath("code.txt"), codeIn(answer));
                                       })
                                     : std::unexpected(Error{.message = folder_.errorString().toStdString()});
    const auto concludeSoon = [this](const std::string& why) {
        QMetaObject::invokeMethod(this, [this, why] { conclude({.note = why}); }, Qt::QueuedConnection);
    };
    if (!written) {
        concludeSoon(written.error().message);
        return;
    }

    process_.setProcessEnvironment(environmentWithin(folder_.path()));
    process_.setWorkingDirectory(folder_.path());
    process_.setStandardInputFile(answerFile);
    process_.setProcessChannelMode(QProcess::MergedChannels);
    startInOwnGroup(process_);

    connect(&process_, &QProcess::readyRead, this, [this] {
        // Far more than is shown, so that what is shown starts with no half of a secret.
        constexpr qsizetype keptOutput = 16 << 10;
        output_ = (output_ + process_.readAll()).right(keptOutput);
    });
    connect(&process_, &QProcess::errorOccurred, this, [this, concludeSoon](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            concludeSoon(process_.errorString().toStdString());
    });
    connect(&process_, &QProcess::finished, this, [this, redactor](int status, QProcess::ExitStatus how) {
        // The shell's own statuses for a command that it could not run, which say nothing about the answer.
        const bool notRun = status == 126 || status == 127;
        const bool passed = how == QProcess::NormalExit && status == 0;
        const std::string output = redactor.mask(output_.toStdString());
        conclude({notRun ? std::nullopt : std::optional(passed),
                  passed ? "" : Text::tr("Exit status %1. %2").arg(status, trimmed(lastBytes(output, 500)))});
    });
    timeout_ = clock.after(task.timeout, [this, limit = task.timeout] {
        conclude(
            {false, Text::tr("The command took more than %1 s.").arg(std::chrono::duration<double>(limit).count())});
    });
    startInShell(process_, toQString(task.expected));
    group_ = process_.processId();
}

CommandGrader::~CommandGrader() {
    endProcesses();
}

void CommandGrader::conclude(const Grade& grade) {
    endProcesses();
    emit finished(grade);
}

void CommandGrader::endProcesses() {
    timeout_.reset();
    process_.disconnect(this);
    endProcessGroup(std::exchange(group_, 0), GroupEnding::Forced);
    // It is dying already. QProcess would wait for it too, and warn.
    process_.kill();
    process_.waitForFinished();
}

} // namespace fusion
