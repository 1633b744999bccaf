#include "core/platform/private_folder.h"

#include "core/platform/handle_windows.h"

#include <QDir>

#include <sddl.h>

namespace fusion {
namespace {

/// Full control for the user and the system. What is made inside inherits that, and nothing comes from above.
PSECURITY_DESCRIPTOR privateAccess() {
    struct {
        TOKEN_USER user;
        BYTE identifier[SECURITY_MAX_SID_SIZE];
    } token{};
    DWORD size = 0;
    wchar_t* user = nullptr;
    if (!GetTokenInformation(GetCurrentProcessToken(), TokenUser, &token, sizeof token, &size) ||
        !ConvertSidToStringSidW(token.user.User.Sid, &user))
        return nullptr;
    const QString rules = QString("D:P(A;OICI;FA;;;%1)(A;OICI;FA;;;SY)").arg(QString::fromWCharArray(user));
    LocalFree(user);
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    ConvertStringSecurityDescriptorToSecurityDescriptorW(wide(rules), SDDL_REVISION_1, &descriptor, nullptr);
    return descriptor;
}

} // namespace

bool createPrivateFolder(const QString& path) {
    static const PSECURITY_DESCRIPTOR access = privateAccess();
    SECURITY_ATTRIBUTES attributes{.nLength = sizeof attributes, .lpSecurityDescriptor = access};
    // The prefix lifts the limit of 260 characters.
    const QString native = QDir::toNativeSeparators(path);
    return access && CreateDirectoryW(wide(native.startsWith(R"(\\)") ? native : R"(\\?\)" + native), &attributes);
}

} // namespace fusion
