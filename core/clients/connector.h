#pragma once

#include "core/clients/connect_report.h"
#include "core/clients/undo_record.h"

namespace fusion {

enum class ConnectMode { Preview, Write };

/// Sets up one coding client in one way by editing a file of its settings, and takes that back.
/// It keeps nothing in memory between calls, and finds the client's file by the given environment alone.
class Connector {
public:
    /// With a project's folder it edits that project's file, which never gets the client key.
    Connector(ClientSetup setup, const QProcessEnvironment& environment, const QString& dataFolder,
              const QString& project = {});

    /// One for the user's settings and for each project, where the client is set up in that way.
    static std::vector<Connector> allOnRecord(const ClientSetup& setup, const QProcessEnvironment& environment,
                                              const QString& dataFolder);

    /// For the same client and project.
    Connector forWay(Way way) const { return {ClientSetup(setup_.client(), way), environment_, dataFolder_, project_}; }
    const QString& project() const { return project_; }
    const ClientSetup& setup() const { return setup_; }
    bool isOnRecord() const;
    /// As last chosen.
    Approver approver() const;
    /// Where the file sends the client, if that is still the address that we wrote.
    std::optional<std::string> address() const;

    Result<ConnectReport> connect(const Connection& connection, ConnectMode mode,
                                  Approver approver = Approver::Person) const;
    /// Keys that were edited since stay as they are, each with a warning.
    Result<ConnectReport> undo(ConnectMode mode) const;

private:
    struct Found {
        QString file;
        FileContent content;
        json::value settings;
        std::optional<UndoRecord> record;
    };

    Scope scope() const { return project_.isEmpty() ? Scope::User : Scope::Project; }
    /// Whether the file gets the client key, and so is kept from other users.
    bool holdsKey() const { return scope() == Scope::User && setup_.way() == Way::Model; }
    Result<QString> fileToEdit() const;
    Result<Found> find() const;
    Result<void> checkRoom(const Found& found, const KeyContext& context, const std::vector<WantedKey>& keys) const;
    ConnectReport describe(const Found& found, const FileContent& content, std::vector<WantedKey> keys) const;
    Result<void> write(const Found& found, const std::string& text, UndoRecord record) const;

    ClientSetup setup_;
    QProcessEnvironment environment_;
    QString dataFolder_;
    QString project_;
    QString recordFile_;
};

} // namespace fusion
