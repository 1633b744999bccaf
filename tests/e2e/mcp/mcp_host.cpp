#include "tests/e2e/mcp/mcp_host.h"

#include "core/mcp/mcp_protocol.h"
#include "tests/support/system.h"
#include "tests/support/waiting.h"

#include <QCoreApplication>
#include <QDir>

#include <format>

namespace fusion {

TestProject::TestProject() {
    QDir().mkpath(path());
}

void TestProject::write(const QString& name, const QByteArray& bytes) const {
    QFile file(path() + '/' + name);
    QDir().mkpath(QFileInfo(file).path());
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s", qPrintable(name));
}

void TestProject::shell(const QString& script) const {
    skipOnWindows("Its script needs a POSIX shell.");
    QProcess process;
    process.setEnvironment({"PATH=" + qEnvironmentVariable("PATH"), "HOME=" + outside.path()});
    process.setWorkingDirectory(path());
    process.start("/bin/sh",
                  {"-ec", "commit() { git add -A; git -c user.name=t -c user.email=t@t commit -qm m; }\n" + script});
    if (!process.waitForFinished(-1) || process.exitCode() != 0)
        qFatal("%s failed: %s", qPrintable(script), process.readAllStandardError().constData());
}

McpHost::McpHost(const QString& project, const QString& home, const QStringList& options) {
    QProcessEnvironment environment = environmentWithHome(home);
    environment.insert("PATH", qEnvironmentVariable("PATH"));
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(project);
    QObject::connect(&process, &QProcess::readyReadStandardOutput, &process, [this] {
        while (process.canReadLine())
            heard.push_back(parseJson(process.readLine().toStdString()).value());
    });
    process.start(QCoreApplication::applicationDirPath() + "/fusion-gateway", QStringList("mcp") + options);
    response(send("initialize", R"({"protocolVersion": "2025-06-18", "clientInfo": {"name": "test-host"}})"));
}

int McpHost::send(std::string_view method, std::string_view parameters) {
    json::object message = rpcMessage(method, parseJson(parameters).value().as_object());
    message["id"] = ++lastId_;
    process.write(QByteArray::fromStdString(writeJson(message) + '\n'));
    return lastId_;
}

int McpHost::call(std::string_view tool, std::string_view arguments) {
    return send("tools/call", std::format(R"({{"name": "{}", "arguments": {}, "_meta": {{"progressToken": "p"}}}})",
                                          tool, arguments));
}

void McpHost::cancel(int id) {
    const json::object message = rpcMessage("notifications/cancelled", {{"requestId", id}});
    process.write(QByteArray::fromStdString(writeJson(message) + '\n'));
}

json::value McpHost::response(int id) {
    const auto find = [&] {
        return std::ranges::find_if(heard, [id](const json::value& message) { return member(message, "id") == id; });
    };
    waitUntil([&] { return find() != heard.end(); });
    return *find();
}

std::string McpHost::text(int id) {
    const json::value result = response(id).at("result");
    return (result.at("isError").as_bool() ? "ERROR " : "") + mcpResultText(result);
}

int McpHost::leave() {
    process.closeWriteChannel();
    waitUntil([this] { return process.state() == QProcess::NotRunning; });
    return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
}

} // namespace fusion
