#pragma once

#include <QObject>
#include <QString>

#include <functional>
#include <memory>

namespace fusion {

/// Makes a Qt Test class known to the program's main(), under the name of its file.
bool registerTest(const char* file, std::function<std::unique_ptr<QObject>()> create);

/// On Windows: hides the login entry, the proxy and the rest of HKEY_CURRENT_USER from this process.
void useEmptyUserRegistry();

/// The root of the source tree.
QString sourceFolder();
/// Valkey's other programs are beside it.
QString valkeyClientProgram();

} // namespace fusion

/// Goes after each test class, followed by the include of its .moc file.
#define FUSION_TEST(Class)                                                                                             \
    static const bool registered##Class = ::fusion::registerTest(__FILE__, [] { return std::make_unique<Class>(); });
