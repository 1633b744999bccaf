#include "core/platform/apple_keychain.h"

#include <QProcess>

#include <cerrno>

namespace fusion {
namespace {

/// What `security -i` reads as one command.
constexpr qsizetype longestKeychainCommand = 4095;

std::expected<QByteArray, QString> askSecurity(const QString& program, const QStringList& arguments,
                                               const QByteArray& input = {}) {
    QProcess process;
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    // The user may be typing the keychain's password.
    if (!process.waitForFinished(-1) || process.exitStatus() == QProcess::CrashExit)
        return std::unexpected(process.errorString());
    if (process.exitCode() != 0)
        return std::unexpected(QString::fromUtf8(process.readAllStandardError()).trimmed());
    return process.readAllStandardOutput();
}

} // namespace

std::expected<QByteArray, QString> AppleKeychain::read(const QString& account) const {
    return askSecurity(program, {"find-generic-password", "-s", service, "-a", account, "-w"})
        .transform([](const QByteArray& line) { return line.endsWith('\n') ? line.chopped(1) : line; });
}

std::expected<void, QString> AppleKeychain::write(const QString& account, const QByteArray& secret) const {
    // With no keychain, adding to one would open a dialog.
    if (const auto found = askSecurity(program, {"default-keychain"}); !found)
        return std::unexpected(found.error());
    // Standard input keeps the secret out of the list of processes.
    const QByteArray command = QString("add-generic-password -U -s \"%1\" -a \"%2\" -X %3\n")
                                   .arg(service, account, QString::fromLatin1(secret.toHex()))
                                   .toUtf8();
    if (command.size() > longestKeychainCommand)
        return std::unexpected(qt_error_string(E2BIG));
    if (const auto added = askSecurity(program, {"-i"}, command); !added)
        return std::unexpected(added.error());
    // A secret that is not plain ASCII would come back in hexadecimal.
    const auto kept = read(account);
    if (kept != secret)
        return std::unexpected(kept ? qt_error_string(EILSEQ) : kept.error());
    return {};
}

} // namespace fusion
