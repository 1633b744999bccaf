#include "core/mcp/mcp_channel.h"
#include "core/platform/child_process.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QProcess>

namespace fusion {
namespace {

constexpr std::chrono::seconds timeToExit{2};

QProcessEnvironment serverEnvironment(const McpServerSettings& server) {
    QProcessEnvironment environment = inheritedEnvironment();
    // Programs differ in the case that they read, so ours in one case must not outrank the server's own in the other.
    for (const char* lower : {"http_proxy", "https_proxy", "all_proxy", "no_proxy"}) {
        const QByteArray upper = QByteArray(lower).toUpper();
        const bool own = std::ranges::any_of(server.env, [&](const auto& set) { return lowered(set.first) == lower; });
        if (own || (!qEnvironmentVariableIsSet(lower) && !qEnvironmentVariableIsSet(upper.constData())))
            continue;
        environment.insert(lower, qEnvironmentVariable(lower, qEnvironmentVariable(upper.constData())));
        environment.insert(upper, qEnvironmentVariable(upper.constData(), qEnvironmentVariable(lower)));
    }
    for (const auto& [name, value] : server.env)
        environment.insert(toQString(name), toQString(value));
    return environment;
}

/// A child process that reads and writes a message on each line.
class StdioChannel final : public McpChannel {
public:
    StdioChannel(const McpServerSettings& server, Clock& clock, QObject* parent) : McpChannel(parent), clock_(clock) {
        QStringList arguments;
        std::ranges::transform(server.args, std::back_inserter(arguments), toQString);
        process_.setProcessEnvironment(serverEnvironment(server));
        process_.setWorkingDirectory(toQString(server.folder));
        // In a group of its own, since launchers such as npx leave the work to a child.
        startInOwnGroup(process_);
        connect(&process_, &QProcess::readyReadStandardOutput, this, &StdioChannel::readMessages);
        connect(&process_, &QProcess::readyReadStandardError, this,
                [this] { note(process_.readAllStandardError().toStdString()); });
        connect(&process_, &QProcess::finished, this, &StdioChannel::ended, Qt::QueuedConnection);
        const auto notStarted = [this, command = server.command](const QString& cause) {
            group_ = 0;
            emit broke(Text::tr("%1 cannot be started (%2).").arg(command, cause));
        };
        const auto failed = [this, notStarted](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                notStarted(process_.errorString());
        };
        connect(&process_, &QProcess::errorOccurred, this, failed, Qt::QueuedConnection);
        if (const auto started = startProgram(process_, toQString(server.command), arguments); !started)
            QMetaObject::invokeMethod(this, [=] { notStarted(started.error()); }, Qt::QueuedConnection);
        group_ = process_.processId();
    }

    ~StdioChannel() override {
        process_.disconnect();
        endProcessGroup(group_, GroupEnding::Forced);
    }

    void send(const json::value& message) override {
        if (process_.state() != QProcess::NotRunning)
            process_.write(QByteArray::fromStdString(writeJson(message) + '\n'));
    }

    /// As the specification has it: the end of its input, then SIGTERM, then SIGKILL.
    void close() override {
        closing_ = true;
        if (process_.state() == QProcess::NotRunning)
            return deleteLater();
        process_.closeWriteChannel();
        patience_ = clock_.after(timeToExit, [this] {
            endProcessGroup(group_, GroupEnding::Asked);
            patience_ = clock_.after(timeToExit, [this] {
                endProcessGroup(group_, GroupEnding::Forced);
                if (process_.state() == QProcess::NotRunning)
                    deleteLater();
            });
        });
    }

    std::string diagnostics() const override { return noise_; }

private:
    void readMessages() {
        while (process_.canReadLine()) {
            const std::string line = process_.readLine().toStdString();
            if (const auto message = parseJson(line); message && message->is_structured())
                emit received(*message);
            else
                note(line);
        }
        if (std::cmp_greater(process_.bytesAvailable(), maxMcpMessageMegabytes << 20)) {
            process_.skip(process_.bytesAvailable());
            emit broke(Text::tr("It sent more than %1 MB in one message.").arg(maxMcpMessageMegabytes));
        }
    }

    void note(const std::string& text) {
        // Far more than is shown, so that what is shown starts with no half of a secret.
        constexpr std::size_t mostNoise = 16 << 10;
        noise_ = std::string(lastBytes(noise_ + text, mostNoise));
    }

    void ended(int status, QProcess::ExitStatus how) {
        endProcessGroup(group_, GroupEnding::Forced);
        group_ = 0;
        if (closing_)
            return deleteLater();
        emit broke(how == QProcess::NormalExit ? Text::tr("It exited with status %1.").arg(status)
                                               : Text::tr("It was ended by signal %1.").arg(status));
    }

    Clock& clock_;
    QProcess process_;
    qint64 group_ = 0;
    std::string noise_;
    Alarm patience_;
    bool closing_ = false;
};

} // namespace

McpChannel* openStdioChannel(const McpServerSettings& server, Clock& clock, QObject* parent) {
    return new StdioChannel(server, clock, parent);
}

} // namespace fusion
