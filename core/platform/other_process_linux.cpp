#include "core/platform/other_process.h"

#include <QFile>

namespace fusion {

std::string processIdentity(qint64 id) {
    QFile file(QString("/proc/%1/stat").arg(id));
    const QByteArray line = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    // The name, in parentheses, may hold anything. The state follows it, and 19 fields later the time of the start.
    const QByteArrayList fields = line.mid(line.lastIndexOf(')') + 2).split(' ');
    return fields.value(0) == "Z" ? std::string() : fields.value(19).toStdString();
}

} // namespace fusion
