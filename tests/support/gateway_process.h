#pragma once

#include "tests/support/gateway_rig.h"

#include <QProcess>

namespace fusion {

/// The real program in a home of its own, with an otherwise empty environment and rigConfiguration().
class GatewayProcess {
public:
    struct Outcome {
        int status = 0;
        QString output;
        QString errors;
    };

    explicit GatewayProcess(std::string_view changes = "{}");
    ~GatewayProcess() { stop(); }

    QString configFile() const { return home.filePath(".config/fusion-gateway/config.yaml"); }
    QString dataFolder() const { return home.filePath(".local/share/fusion-gateway"); }

    /// Runs a shell script to its end. In it, "$0" is the program. Windows skips the test, unless the script only
    /// starts the program.
    Outcome shell(const QString& script) const;
    /// Starts `serve`, after the shell commands given.
    void launch(const QString& preparation = {});
    /// The same, and waits until it listens.
    void serve(const QString& preparation = {});
    /// Sends SIGTERM or Ctrl+C, and gives the exit status.
    int stop();

    /// The bytes of a POST with the client key.
    static std::string post(std::string_view path, std::string_view body);
    json::value admin(const std::string& path) const;
    /// A figure in kilobytes from the process's smaps_rollup or status, such as "Pss" or "VmHWM".
    qint64 memory(const QString& field) const;

    FakeProvider provider{roleModels()};
    QTemporaryDir home;
    QProcess server;
    QString announcement;
    int port = 0;
};

} // namespace fusion
