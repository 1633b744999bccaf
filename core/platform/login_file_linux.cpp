// The login entry as freedesktop.org specifies it.
#include "core/platform/login_entry.h"
#include "core/platform/login_file_posix.h"

#include <QRegularExpression>
#include <QStandardPaths>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

/// An Exec value is unescaped twice: first as a string of the file, then as a command line.
QString execWord(QString word) {
    static const QRegularExpression special(uR"((["`$\\]))"_s);
    word.replace(special, uR"(\\1)"_s).replace(u'%', u"%%"_s);
    return u'"' + word.replace(u'\\', uR"(\\)"_s).replace(u'\n', uR"(\n)"_s) + u'"';
}

} // namespace

QString loginEntryPlace() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) +
           u"/autostart/fusion-gateway.desktop"_s;
}

QByteArray loginFileText(const QStringList& command) {
    QStringList words;
    std::ranges::transform(command, std::back_inserter(words), execWord);
    return "[Desktop Entry]\nVersion=1.5\nType=Application\nName=Fusion Gateway\nIcon=fusion-gateway\nExec=" +
           words.join(u' ').toUtf8() + '\n';
}

bool isSwitchedOff(const QByteArray& text) {
    return text.contains("\nHidden=true") || text.contains("\nX-GNOME-Autostart-enabled=false");
}

} // namespace fusion
