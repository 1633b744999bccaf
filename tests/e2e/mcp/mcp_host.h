#pragma once

#include "core/text/json.h"

#include <QProcess>
#include <QTemporaryDir>

namespace fusion {

/// A folder with a name that needs quoting, inside another that holds what is not the project's.
class TestProject {
public:
    TestProject();

    QString path() const { return outside.filePath("my 项目"); }
    void write(const QString& name, const QByteArray& bytes) const;
    /// Runs a script in it, which must succeed.
    void shell(const QString& script) const;

    QTemporaryDir outside;
};

/// Starts `fusion-gateway mcp` in a project as a coding agent would, and speaks to it.
class McpHost {
public:
    McpHost(const QString& project, const QString& home, const QStringList& options = {});
    ~McpHost() { leave(); }

    /// Each gives the request's id.
    int send(std::string_view method, std::string_view parameters);
    int call(std::string_view tool, std::string_view arguments);
    void cancel(int id);

    /// Waits for the response.
    json::value response(int id);
    /// The text of a tool's result, after "ERROR " if the call failed.
    std::string text(int id);
    /// Closes the server's input, and gives its exit status.
    int leave();

    QProcess process;
    std::vector<json::value> heard;

private:
    int lastId_ = 0;
};

} // namespace fusion
