#include "core/platform/handle_windows.h"
#include "tests/runner/test_runner.h"

#include <QUuid>

namespace fusion {

void useEmptyUserRegistry() {
    static const QString name = "Software\\FusionGatewayTest" + QUuid::createUuid().toString();
    HKEY key = nullptr;
    if (RegCreateKeyW(HKEY_CURRENT_USER, wide(name), &key) != ERROR_SUCCESS ||
        RegOverridePredefKey(HKEY_CURRENT_USER, key) != ERROR_SUCCESS)
        qFatal("The test cannot have a registry of its own.");
    std::atexit([] {
        RegOverridePredefKey(HKEY_CURRENT_USER, nullptr);
        RegDeleteTreeW(HKEY_CURRENT_USER, wide(name));
    });
}

} // namespace fusion
