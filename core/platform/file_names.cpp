#include "core/platform/file_names.h"

#include <QRegularExpression>

namespace fusion {

QString portableFileName(QString name) {
    static const QRegularExpression forbidden(R"([<>:"/\\|?*\x00-\x1f]|[. ]\z|\A\z)");
    static const QRegularExpression device(R"(\A(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|\z))",
                                           QRegularExpression::CaseInsensitiveOption);
    name.replace(forbidden, "_");
    return name.contains(device) ? '_' + name : name;
}

} // namespace fusion
