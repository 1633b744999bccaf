#include "core/config/clean_up_consent.h"

#include "core/config/schema/unknown_keys.h"
#include "core/storage/private_files.h"
#include "core/storage/storage.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QFileInfo>

namespace fusion {
namespace {

constexpr int consentFormat = 1;

bool setsNothing(const json::value& document) {
    const json::object* keys = document.if_object();
    return !keys || std::ranges::all_of(*keys, [](const json::key_value_pair& entry) {
        return entry.key() == "format" || entry.value().is_null();
    });
}

/// One of logging's keys in another section, as after a slip in the indentation.
std::optional<SettingPath> strayLoggingKey(const json::value& value, const SettingPath& path) {
    std::vector<std::pair<std::string, const json::value*>> children;
    if (const json::object* keys = value.if_object()) {
        for (const auto& entry : *keys)
            children.emplace_back(entry.key(), &entry.value());
    } else if (const json::array* items = value.if_array()) {
        for (const json::value& item : *items)
            children.emplace_back(std::to_string(children.size()), &item);
    }
    for (const auto& [name, child] : children) {
        SettingPath below = path;
        below.push_back(name);
        // Below these the user chooses the names.
        if (below == SettingPath{"logging"} || name == "env" || name == "headers" || name == "keywords")
            continue;
        const bool isOwnName = path.size() == 1 &&
                               QStringList{"mcp_servers", "roles", "panels"}.contains(toQString(path[0])) &&
                               member(*child, "retention_days").is_null() && member(*child, "max_size_mb").is_null();
        if (!isOwnName && (name == "logging" || name.starts_with("retention") || name.starts_with("max_size")))
            return below;
        if (auto stray = strayLoggingKey(*child, below))
            return stray;
    }
    return std::nullopt;
}

/// Any unknown section may be a mistyped `logging`.
std::optional<SettingPath> keyInDoubt(const json::value& document) {
    const auto unknown = unknownKeys(document, {}, describeSettings(), keysOutsideTheTable());
    for (const Remark& remark : unknown.value_or(std::vector<Remark>())) {
        if (remark.path.size() == 1 || remark.path.front() == "logging")
            return remark.path;
    }
    return strayLoggingKey(document, {});
}

} // namespace

CleanUpConsent::CleanUpConsent(Storage& storage) : record_(storage.folder() + "/clean_up.json") {
    const json::value saved = parseJson(readFile(record_).value_or("")).value_or(nullptr);
    if (integerAt(saved, "format") == consentFormat) {
        last_ = {std::string(stringAt(saved, "config_file")), std::string(stringAt(saved, "dir")),
                 integerAt(saved, "retention_days").value_or(0), integerAt(saved, "max_size_mb").value_or(0)};
        return;
    }
    const auto widestInHistory = [](Database& database) {
        const auto widest = [&](std::string_view path) {
            return database.integer("SELECT max(CAST(document ->> ? AS INTEGER)) FROM settings_versions WHERE "
                                    "json_valid(document)",
                                    path);
        };
        return Limits{.retentionDays = widest("$.settings.logging.retention_days"),
                      .maxSizeMb = widest("$.settings.logging.max_size_mb")};
    };
    last_ = storage.query(widestInHistory).result();
    hasUnexplainedRuns_ = QFileInfo(storage.folder() + "/runs").isDir();
}

std::vector<std::string> CleanUpConsent::limitsLostIn(const ConfigFile& file, const LoggingSettings& logging) const {
    const auto isDefault = [&](const char* key) { return valueAt(file.document, {"logging", key}).is_null(); };
    std::vector<std::string> lost;
    if (isDefault("retention_days") && logging.retentionDays < last_.retentionDays)
        lost.push_back(std::format("logging.retention_days: {}", last_.retentionDays));
    if (isDefault("max_size_mb") && logging.maxSizeMb < last_.maxSizeMb)
        lost.push_back(std::format("logging.max_size_mb: {}", last_.maxSizeMb));
    if (logging.dir.empty() && !last_.dir.empty())
        lost.push_back("logging.dir: " + last_.dir);
    return lost;
}

std::optional<std::string> CleanUpConsent::review(const ConfigFile& file, const LoggingSettings& logging) {
    const bool empty = setsNothing(file.document);
    if (const std::optional<SettingPath> key = keyInDoubt(file.document))
        return Text::tr("%1 may be meant for logging. Correct it or take it out.").arg(keyOf(*key));
    if (empty && hasUnexplainedRuns_)
        return Text::tr("%1 is empty or missing. Set logging.retention_days in it.").arg(file.name);

    const bool sameFile = file.name.toStdString() == last_.file;
    const std::vector<std::string> lost = limitsLostIn(file, logging);
    if (!lost.empty() && (empty || !sameFile)) {
        if (sameFile)
            remember({{}, last_.dir, last_.retentionDays, last_.maxSizeMb});
        return Text::tr("This data folder ran with %1, which %2 does not set. Write the value that you want there.")
            .arg(joined(lost, ", "), file.name);
    }
    hasUnexplainedRuns_ = false;
    remember({file.name.toStdString(), logging.dir, logging.retentionDays, logging.maxSizeMb});
    return std::nullopt;
}

void CleanUpConsent::noteCommand(const ConfigFile& file, const LoggingSettings& logging) {
    const bool keepsLonger = logging.retentionDays > last_.retentionDays || logging.maxSizeMb > last_.maxSizeMb;
    if (hasUnexplainedRuns_ || !keepsLonger)
        return;
    const bool isFirst = last_ == Limits();
    const std::string name = file.name.toStdString();
    remember({isFirst || name == last_.file ? name : std::string(), isFirst ? logging.dir : last_.dir,
              std::max<std::int64_t>(logging.retentionDays, last_.retentionDays),
              std::max<std::int64_t>(logging.maxSizeMb, last_.maxSizeMb)});
}

void CleanUpConsent::remember(Limits limits) {
    if (limits == last_ && QFileInfo::exists(record_))
        return;
    last_ = std::move(limits);
    // Without the file, the next start goes by the history of the settings.
    std::ignore = writeRecordFile(record_, writeIndentedJson(json::object{{"format", consentFormat},
                                                                          {"config_file", last_.file},
                                                                          {"dir", last_.dir},
                                                                          {"retention_days", last_.retentionDays},
                                                                          {"max_size_mb", last_.maxSizeMb}}));
}

} // namespace fusion
