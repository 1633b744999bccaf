#include "core/platform/login_entry.h"

#include "core/platform/command_line_windows.h"
#include "core/platform/handle_windows.h"

#include <QDir>

#include <array>

namespace fusion {
namespace {

// packaging/windows/installer.nsi removes both values.
constexpr const wchar_t* runKey = LR"(Software\Microsoft\Windows\CurrentVersion\Run)";
/// Where Task Manager and Settings keep their switch for each entry.
constexpr const wchar_t* switchKey = LR"(Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run)";
constexpr const wchar_t* entryName = L"Fusion Gateway";

std::expected<void, QString> registryOutcome(LSTATUS status) {
    if (status == ERROR_SUCCESS)
        return {};
    return std::unexpected(qt_error_string(status));
}

std::expected<void, QString> removeValue(const wchar_t* key) {
    const LSTATUS status = RegDeleteKeyValueW(HKEY_CURRENT_USER, key, entryName);
    return registryOutcome(status == ERROR_FILE_NOT_FOUND ? ERROR_SUCCESS : status);
}

} // namespace

QString loginEntryPlace() {
    return "HKEY_CURRENT_USER\\" + QString::fromWCharArray(runKey) + '\\' + QString::fromWCharArray(entryName);
}

bool hasLoginEntry() {
    std::array<BYTE, 64> state{};
    DWORD size = state.size();
    RegGetValueW(HKEY_CURRENT_USER, switchKey, entryName, RRF_RT_REG_BINARY, nullptr, state.data(), &size);
    const bool switchedOff = state.front() % 2 == 1;
    return !switchedOff && RegGetValueW(HKEY_CURRENT_USER, runKey, entryName, RRF_RT_REG_SZ, nullptr, nullptr,
                                        nullptr) == ERROR_SUCCESS;
}

std::expected<void, QString> writeLoginEntry(const QStringList& command) {
    QString line = quotedWord(QDir::toNativeSeparators(command.first()));
    for (const QString& word : command.mid(1))
        line += ' ' + quotedWord(word);
    const auto bytes = static_cast<DWORD>((line.size() + 1) * sizeof(wchar_t));
    return registryOutcome(RegSetKeyValueW(HKEY_CURRENT_USER, runKey, entryName, REG_SZ, wide(line), bytes))
        .and_then([] { return removeValue(switchKey); });
}

std::expected<void, QString> removeLoginEntry() {
    return removeValue(runKey).and_then([] { return removeValue(switchKey); });
}

} // namespace fusion
