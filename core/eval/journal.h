#pragma once

#include "core/chat/error.h"
#include "core/config/secrets/redactor.h"
#include "core/text/json.h"

#include <QString>

#include <map>

namespace fusion {

/// Values by key, in a private file of JSON lines that only grows. A crash can cost only the line being written.
class Journal {
public:
    static constexpr int format = 1;

    /// A file that does not exist reads as empty. One of a newer format is refused.
    /// The file gets placeholders for secrets, and those of `restorable` come back when it is read.
    static Result<Journal> open(const QString& file, const Redactor& redactor = {}, FoundSecrets restorable = {});

    const std::map<std::string, json::value>& entries() const { return entries_; }
    /// The value is kept in memory even if it cannot be written, or holds a secret that could not come back.
    Result<void> put(const std::string& key, const json::value& value);
    /// Earlier entries stay in the file, and no longer count.
    Result<void> startAfresh();

private:
    Result<void> append(json::object line);

    QString file_;
    Redactor redactor_;
    FoundSecrets restorable_; ///< Escaped for JSON.
    std::map<std::string, json::value> entries_;
    bool endsInMidLine_ = false;
};

} // namespace fusion
