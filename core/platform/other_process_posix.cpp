#include "core/platform/other_process.h"

#include <unistd.h>

#include <csignal>
#include <vector>

namespace fusion {

QString becomeProgram(const QString& program, const QStringList& arguments, const QMap<QString, QString>& variables) {
    for (const auto& [name, value] : variables.asKeyValueRange())
        qputenv(qUtf8Printable(name), value.toUtf8());
    QByteArrayList words;
    for (const QString& word : QStringList(program) + arguments)
        words << word.toUtf8();
    std::vector<char*> pointers;
    for (QByteArray& word : words)
        pointers.push_back(word.data());
    pointers.push_back(nullptr);
    // A signal that we ignore would stay ignored in the program, and in all that it starts.
    std::signal(SIGPIPE, SIG_DFL);
    std::signal(SIGXFSZ, SIG_DFL);
    execv(pointers.front(), pointers.data());
    return qt_error_string();
}

} // namespace fusion
