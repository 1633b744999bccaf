#pragma once

#include <QString>

namespace fusion {

/// In quotes that cmd.exe and a program's own parser read alike, so that neither takes a part of it for syntax.
/// cmd.exe still expands %NAME% in a line that it is given directly.
QString quotedWord(QString word);

} // namespace fusion
