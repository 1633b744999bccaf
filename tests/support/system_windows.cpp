#include "tests/support/system.h"

#include "core/platform/handle_windows.h"

#include <QDir>
#include <QScopeGuard>
#include <QTest>

#include <aclapi.h>
#include <winsock2.h>

namespace fusion {
namespace {

bool isUnderWine() {
    return GetProcAddress(GetModuleHandleW(L"ntdll"), "wine_get_version") != nullptr;
}

} // namespace

void skipOnWindows(const char* reason) {
    const QTest::ThrowOnSkipEnabler throughHelpers;
    QSKIP(reason);
}

void skipUnderWine(const char* reason) {
    if (isUnderWine())
        skipOnWindows(reason);
}

QProcessEnvironment environmentWithHome(const QString& home) {
    QProcessEnvironment environment;
    environment.insert("USERPROFILE", QDir::toNativeSeparators(home));
    environment.insert("APPDATA", QDir::toNativeSeparators(home + "/.config"));
    environment.insert("LOCALAPPDATA", QDir::toNativeSeparators(home + "/.local/share"));
    environment.insert("TEMP", QDir::toNativeSeparators(QDir::tempPath()));
    return environment;
}

/// Ctrl+C goes to all who share a console, so this process joins the program's own for a moment.
void askToStop(QProcess& process) {
    if (process.state() == QProcess::NotRunning)
        return;
    FreeConsole();
    if (!AttachConsole(static_cast<DWORD>(process.processId())))
        return;
    SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    FreeConsole();
}

void killProcess(qint64 id) {
    TerminateProcess(OwnedHandle(OpenProcess(PROCESS_TERMINATE, FALSE, static_cast<DWORD>(id))).get(), 1);
}

bool isPrivate(const QString& path) {
    // On Windows a file inherits its folder's list. Wine keeps only a mode for each.
    if (const QFileInfo file(path); file.isFile() && isUnderWine())
        return isPrivate(file.path());
    ACL* rules = nullptr;
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    GetNamedSecurityInfoW(wide(QDir::toNativeSeparators(path)), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr,
                          nullptr, &rules, nullptr, &descriptor);
    const auto release = qScopeGuard([&] { LocalFree(descriptor); });
    for (DWORD index = 0; rules && index < rules->AceCount; ++index) {
        ACCESS_ALLOWED_ACE* rule = nullptr;
        GetAce(rules, index, reinterpret_cast<void**>(&rule));
        for (const WELL_KNOWN_SID_TYPE others : {WinWorldSid, WinBuiltinUsersSid, WinAuthenticatedUserSid}) {
            if (rule->Header.AceType == ACCESS_ALLOWED_ACE_TYPE && (rule->Mask & (FILE_READ_DATA | FILE_WRITE_DATA)) &&
                IsWellKnownSid(&rule->SidStart, others))
                return false;
        }
    }
    return rules != nullptr;
}

void resetOnClose(qintptr socket) {
    const linger atOnce{.l_onoff = 1, .l_linger = 0};
    setsockopt(socket, SOL_SOCKET, SO_LINGER, reinterpret_cast<const char*>(&atOnce), sizeof atOnce);
}

} // namespace fusion
