#pragma once

#include <QString>

#include <expected>

namespace fusion {

/// The login keychain of macOS, through the system's `security` program. Its calls block, and an error is the cause.
/// QtKeychain answers there through Cocoa's main queue, which a command has not got. An item also asks for a password
/// when a program other than its maker reads it, and ours are two programs that change with each build.
struct AppleKeychain {
    QString service;
    QString program = "/usr/bin/security";

    std::expected<QByteArray, QString> read(const QString& account) const;
    std::expected<void, QString> write(const QString& account, const QByteArray& secret) const;
};

} // namespace fusion
