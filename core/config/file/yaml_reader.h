#pragma once

#include "core/config/file/document.h"

#include <QString>

#include <map>
#include <span>

namespace fusion {

/// A configuration file: its text, what it says, and where.
struct ConfigFile {
    QString name;     ///< Empty for a document that no file holds yet.
    std::string text; ///< UTF-8, with \n for line ends and no blanks before them.
    json::value document = json::object();
    std::map<SettingPath, int> lines; ///< Where each key or item starts, counted from 0.

    /// The sentence, after the file's name and the line of that key or of the nearest section around it.
    std::string located(SettingPath path, const std::string& sentence) const;
    std::string locatedAtLine(int line, const std::string& sentence) const;
};

/// Reads YAML without judging the settings in it.
Result<ConfigFile> readConfigFile(std::string_view bytes, const QString& name);

/// The keys under which 0.30 is a number and False a flag. Elsewhere they are text, as a version such as 1.10 must be.
using NumberKeys = std::span<const std::string_view>;

/// For YAML that holds prose, where a typing typo is named only if nothing can be read.
Result<json::value> readYaml(std::string_view bytes, const QString& name, NumberKeys numberKeys);

/// What a scalar without quotes stands for: a number or a flag if it would be written the same way, else text.
json::value plainScalar(const std::string& text);

} // namespace fusion
