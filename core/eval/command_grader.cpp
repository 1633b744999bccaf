#include "core/eval/command_grader.h"

#include "core/platform/child_process.h"
#include "core/platform/conventions.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <map>

namespace fusion {
namespace {

/// The last fenced block, which is where a model puts its finished code. With none, the whole answer. A block that
/// defines the function goes before a later one that only shows its use.
std::string codeIn(std::string_view answer, const std::string& function) {
    static const QRegularExpression block(R"((?ms)^( *)(`{3,})[^\n]*\n(.*?)^ *\2)");
    const std::string definition = "def " + function + "(";
    std::optional<std::string> code;
    for (const QRegularExpressionMatch& match : block.globalMatch(toQString(answer))) {
        // A block in a list is indented with its fence.
        const std::string next =
            ('\n' + match.captured(3)).replace('\n' + match.captured(1), "\n").sliced(1).toStdString();
        if (function.empty() || !code || next.contains(definition) || !code->contains(definition))
            code = next;
    }
    return code.value_or(std::string(answer));
}

Result<void> fillFolder(const QTemporaryDir& folder, const Task& task, std::string_view answer) {
    if (!folder.isValid())
        return std::unexpected(Error{.message = folder.errorString().toStdString()});
    std::map<QString, std::string> files{{"answer.txt", std::string(answer)},
                                         {"code.txt", codeIn(answer, task.entryPoint)}};
    if (task.grader == Grader::PythonTests) {
        files.insert({{"run_tests.py", resourceText("eval/run_tests.py")},
                      {"start.txt", task.entryPoint.empty() ? "" : task.prompt},
                      {"tests.txt", task.expected},
                      {"entry.txt", task.entryPoint}});
    }
    for (const auto& [name, content] : files) {
        if (Result<void> written = writeRecordFile(folder.filePath(name), content); !written)
            return written;
    }
    return {};
}

} // namespace

CommandGrader::CommandGrader(const Task& task, std::string_view answer, Clock& clock, QObject* parent,
                             const Redactor& redactor)
    : QObject(parent) {
    const QString answerFile = folder_.filePath("answer.txt");
    const bool python = task.grader == Grader::PythonTests;
    const Result<void> written = fillFolder(folder_, task, answer);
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
    connect(&process_, &QProcess::finished, this, [this, redactor, python](int status, QProcess::ExitStatus how) {
        // The shells' own statuses for a command that it could not run, which say nothing about the answer.
        const bool notRun = status == 126 || status == 127 || status == 9009;
        const bool passed =
            how == QProcess::NormalExit && status == 0 && (!python || QFileInfo::exists(folder_.filePath("passed")));
        const std::string output = redactor.mask(output_.toStdString());
        conclude({notRun ? std::nullopt : std::optional(passed),
                  passed ? "" : Text::tr("Exit status %1. %2").arg(status, trimmed(lastBytes(output, 500)))});
    });
    timeout_ = clock.after(task.timeout, [this, limit = task.timeout] {
        conclude(
            {false, Text::tr("The command took more than %1 s.").arg(std::chrono::duration<double>(limit).count())});
    });
    startInShell(process_, python ? pythonProgram + QString(" run_tests.py") : toQString(task.expected));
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
