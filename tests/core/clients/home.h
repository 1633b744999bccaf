#pragma once

#include "core/clients/connector.h"
#include "core/platform/conventions.h"
#include "core/storage/private_files.h"

#include <QDirIterator>
#include <QTemporaryDir>
#include <QTest>

namespace fusion {

inline const Connection gateway{.url = "http://127.0.0.1:8787",
                                .key = "fg-0123456789abcdef0123wxyz",
                                .virtualModels = {"fusion-auto", "fusion-critical", "fusion-audit"},
                                .servedNames = {"fusion-auto", "fusion-single", "claude-*", "relay/real"}};

/// An empty home folder, with one client in it.
struct Home {
    explicit Home(CodingClient which, const FileContent& content = {}) : client(which) {
        environment.insert(homeVariable, folder.path());
        if (content)
            put(*content);
    }

    Connector connector(Way way = Way::Model, const QString& project = {}) const {
        return {ClientSetup(client, way), environment, data.path(), project};
    }
    QString file() const { return ClientSetup(client).file(environment); }
    std::string text() const { return readFile(file()).value(); }
    json::value settingsIn(const QString& path) const {
        return ClientSetup(client).format().read(readFile(path).value()).value();
    }
    void put(const std::string& content) const {
        QVERIFY(makePrivateFolder(QFileInfo(file()).path()) && writePrivateFile(file(), content));
    }
    QString record() const { return QDirIterator(data.path(), QDir::Files, QDirIterator::Subdirectories).next(); }
    Result<ConnectReport> connect(const Connection& to = gateway) const {
        return connector().connect(to, ConnectMode::Write);
    }
    Result<ConnectReport> undo() const { return connector().undo(ConnectMode::Write); }

    CodingClient client;
    QTemporaryDir folder;
    QTemporaryDir data;
    QProcessEnvironment environment;
};

inline bool isEmptyFolder(const QTemporaryDir& folder) {
    return QDir(folder.path()).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
}

} // namespace fusion
