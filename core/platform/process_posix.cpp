#include "core/platform/process_posix.h"

#include "core/platform/process.h"

#include <QRegularExpression>

#include <pwd.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

namespace fusion {

void prepareProcess() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // Qt would take the root folder for the home of a program that starts with an empty environment.
    if (const passwd* user = getpwuid(getuid()))
        setenv("HOME", user->pw_dir, 0);
    // 512 panels need more sockets than the usual soft limit allows.
    if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
        constexpr rlim_t enough = 8192;
        files.rlim_cur = std::max(files.rlim_cur, std::min(files.rlim_max, enough));
        setrlimit(RLIMIT_NOFILE, &files);
    }
    prepareForSystem();
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

bool hasPipedInput() {
    struct stat input{};
    return fstat(STDIN_FILENO, &input) == 0 &&
           (S_ISFIFO(input.st_mode) || S_ISREG(input.st_mode) || S_ISSOCK(input.st_mode));
}

QString shellWord(QString word) {
    static const QRegularExpression special(R"([^\w/.:-])");
    return word.contains(special) ? "'" + word.replace("'", R"('\'')") + "'" : word;
}

} // namespace fusion
