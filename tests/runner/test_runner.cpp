#include "tests/runner/test_runner.h"

#include "core/platform/system.h"

#include <QApplication>
#include <QFileInfo>
#include <QProcessEnvironment>
#include <QTemporaryDir>
#include <QTest>

#include <iostream>
#include <map>

namespace {

auto& registeredTests() {
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> tests;
    return tests;
}

/// No test may see the developer's own profile, keychain, keys, proxy or language.
void isolateEnvironment(const QString& home) {
    for (const QString& name : QProcessEnvironment::systemEnvironment().keys()) {
        if (name.startsWith("XDG_") || name.endsWith("_API_KEY") || name.endsWith("_proxy", Qt::CaseInsensitive) ||
            name == "SSL_CERT_FILE" || name == "LANGUAGE" || name == "CODEX_HOME" || name == "CLAUDE_CONFIG_DIR")
            qunsetenv(qPrintable(name));
    }
    qputenv("HOME", home.toUtf8());
    if constexpr (fusion::onWindows) {
        for (const char* name : {"USERPROFILE", "APPDATA", "LOCALAPPDATA"})
            qputenv(name, home.toUtf8());
        fusion::useEmptyUserRegistry();
    }
    qputenv("XDG_RUNTIME_DIR", home.toUtf8());
    qputenv("DBUS_SESSION_BUS_ADDRESS", qgetenv("FUSION_TEST_SESSION_BUS").isEmpty()
                                            ? "unix:path=" + home.toUtf8() + "/no-bus"
                                            : qgetenv("FUSION_TEST_SESSION_BUS"));
    qputenv("LC_ALL", "C.UTF-8");
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
}

} // namespace

bool fusion::registerTest(const char* file, std::function<std::unique_ptr<QObject>()> create) {
    return registeredTests().emplace(QFileInfo(file).baseName(), std::move(create)).second;
}

/// Usage: PROGRAM [FILE_NAME [Qt Test's arguments]]. With no name, every test of the program runs.
int main(int argc, char** argv) {
    const QTemporaryDir home;
    isolateEnvironment(home.path());
    const QApplication application(argc, argv);

    QStringList arguments = QApplication::arguments();
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!wanted.isEmpty() && !registeredTests().contains(wanted)) {
        std::cerr << "No test is registered as " << wanted.toStdString() << '\n';
        return 2;
    }
    int failures = 0;
    for (const auto& [name, create] : registeredTests()) {
        if (wanted.isEmpty() || name == wanted)
            failures += QTest::qExec(create().get(), arguments);
    }
    return failures == 0 ? 0 : 1;
}
