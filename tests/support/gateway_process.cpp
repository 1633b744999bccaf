#include "tests/support/gateway_process.h"

#include "core/storage/private_files.h"
#include "tests/support/system.h"

#include <QRegularExpression>

namespace fusion {

GatewayProcess::GatewayProcess(std::string_view changes) {
    makePrivateFolder(QFileInfo(configFile()).path()).value();
    writeRecordFile(configFile(), rigConfiguration(provider, changes)).value();
}

void GatewayProcess::serve(const QString& preparation) {
    launch(preparation);
    waitUntil([this] { return server.canReadLine() || server.state() == QProcess::NotRunning; });
    announcement = server.readAllStandardOutput();
    port = QRegularExpression("\\AListening on http://127.0.0.1:(\\d+)\n").match(announcement).captured(1).toInt();
    if (port == 0)
        qFatal("The gateway does not listen: %s", server.readAllStandardError().constData());
}

int GatewayProcess::stop() {
    askToStop(server);
    waitUntil([this] { return server.state() == QProcess::NotRunning; });
    return server.exitStatus() == QProcess::NormalExit ? server.exitCode() : -1;
}

std::string GatewayProcess::post(std::string_view path, std::string_view body) {
    return httpRequest("POST", path, {{"x-api-key", std::string(GatewayRig::clientKey)}}, body);
}

json::value GatewayProcess::admin(const std::string& path) const {
    return ClientCall(port, httpRequest("GET", path, {{"x-api-key", std::string(GatewayRig::adminKey)}}))
        .wait()
        .document();
}

qint64 GatewayProcess::memory(const QString& field) const {
    skipOnWindows("It needs /proc.");
    const QString folder = QString("/proc/%1/").arg(server.processId());
    const std::string figures = readFile(folder + "smaps_rollup").value() + readFile(folder + "status").value();
    return QRegularExpression('\n' + field + ":\\s*(\\d+)")
        .match(QString::fromStdString(figures))
        .captured(1)
        .toLongLong();
}

} // namespace fusion
