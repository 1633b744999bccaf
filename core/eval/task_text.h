#pragma once

#include "core/eval/task_file.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QTextStream>

// What the readers of tasks and of recorded answers share.
namespace fusion {

/// Every line of the result ends in "\n", whatever the file had.
inline QString decodeTaskFile(std::string_view bytes) {
    return QTextStream(QByteArray(bytes)).readAll().replace("\r\n", "\n").replace('\r', '\n');
}

/// Names the first faults, and counts the rest.
inline Error errorOfFaults(std::vector<std::string> faults) {
    constexpr std::size_t mostFaultsNamed = 10;
    if (const std::size_t count = faults.size(); count > mostFaultsNamed) {
        faults.resize(mostFaultsNamed);
        faults.push_back(Text::tr("%1 more lines have faults.").arg(count - mostFaultsNamed));
    }
    return invalidRequest(joined(faults, "\n"));
}

} // namespace fusion
