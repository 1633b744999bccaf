#pragma once

#include "tests/runner/test_runner.h"
#include "tests/support/system.h"
#include "tests/support/waiting.h"

#include <QProcess>
#include <QTcpServer>
#include <QTemporaryDir>

namespace fusion {

/// Debian's Valkey server on a free loopback port. It keeps nothing on disk unless it is told to SAVE.
class ValkeyServer {
public:
    /// In the options, PORT stands for its port.
    explicit ValkeyServer(QStringList options = {"--port", "PORT"}) {
        skipOnWindows("Valkey has no server for Windows.");
        QTcpServer probe;
        probe.listen(QHostAddress::LocalHost);
        port_ = QString::number(probe.serverPort());
        probe.close();
        options_ = options.replaceInStrings("PORT", port_);
        // The server is this program under another name. The package of that name would also start a system service.
        QFile::link(tool("valkey-check-rdb"), folder_.filePath("valkey-server"));
        start();
    }
    ~ValkeyServer() { kill(); }

    std::string address(std::string_view front = "redis://127.0.0.1") const {
        return std::string(front) + ':' + port_.toStdString();
    }

    void start() {
        process_.start(folder_.filePath("valkey-server"),
                       QStringList{"--bind", "127.0.0.1", "--save", "", "--dir", folder_.path()} + options_);
        QByteArray log;
        waitUntil([&] { return (log += process_.readAllStandardOutput()).contains("Ready to accept"); });
    }

    void kill() {
        process_.kill();
        process_.waitForFinished();
    }

    QString run(const QStringList& command) const {
        QProcess client;
        client.start(tool("valkey-cli"), QStringList{"-p", port_} + command);
        client.waitForFinished();
        return QString::fromUtf8(client.readAllStandardOutput()).trimmed();
    }

private:
    static QString tool(const QString& name) { return QFileInfo(valkeyClientProgram()).dir().filePath(name); }

    QTemporaryDir folder_;
    QString port_;
    QStringList options_;
    QProcess process_;
};

} // namespace fusion
