#pragma once

#include "core/config/file/document.h"
#include "core/text/json.h"

#include <vector>

namespace fusion {

/// Reads another program's settings, and edits their text in place: every byte outside the edited key stays.
/// Only `read` takes text that may not parse, and no path may lead through a value that is not a table.
class SettingsFormat {
public:
    virtual ~SettingsFormat() = default;

    /// An object. The error says what is wrong, and on which line.
    virtual std::expected<json::value, std::string> read(std::string_view text) const = 0;
    /// A key's value as it is spelled in the text. The key must exist.
    virtual std::string spelling(std::string_view text, const SettingPath& path) const = 0;
    /// Replaces the value, or adds the key and the tables above it.
    virtual std::string set(std::string text, const SettingPath& path, std::string_view spelling) const = 0;
    /// Takes out a value or an empty table, which must exist.
    virtual std::string remove(std::string text, const SettingPath& path) const = 0;
};

/// JSON, also with comments and trailing commas.
const SettingsFormat& jsonFormat();
const SettingsFormat& tomlFormat();

/// The value at a path, or null if there is none.
const json::value* entryAt(const json::value& settings, const SettingPath& path);

/// The settings of both, table by table. Where both have a value, the upper one holds.
json::value laidOver(json::value lower, const json::value& upper);

// What both formats need to know about lines.
std::size_t contentStart(std::string_view text); ///< After a byte order mark.
std::string lineBreakOf(std::string_view text);
std::size_t lineStart(std::string_view text, std::size_t position);
std::size_t lineEnd(std::string_view text, std::size_t position); ///< Before the line break.
std::string indentationAt(std::string_view text, std::size_t position);
/// Without the range, and without its line if nothing else is on it.
std::string withoutRange(std::string text, std::size_t begin, std::size_t end);

} // namespace fusion
