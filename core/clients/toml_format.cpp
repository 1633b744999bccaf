#include "core/clients/settings_format.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <toml++/toml.hpp>

#include <sstream>

namespace fusion {
namespace {

/// Text that is known to parse, and where toml++ found each thing in it.
struct TomlText {
    explicit TomlText(std::string_view source) : text(source), root(toml::parse(source)) {}

    /// toml++ counts columns in characters.
    std::size_t offset(const toml::source_position& position) const {
        std::size_t at = contentStart(text);
        for (toml::source_index line = 1; line < position.line; ++line)
            at = text.find('\n', at) + 1;
        for (toml::source_index column = 1; column < position.column && at < text.size(); ++column)
            for (++at; at < text.size() && (text[at] & 0xC0) == 0x80;)
                ++at;
        return at;
    }
    std::size_t begin(const toml::node& node) const { return offset(node.source().begin); }
    std::size_t end(const toml::node& node) const { return offset(node.source().end); }

    /// The nodes along a path, from the root, as far as they exist.
    std::vector<const toml::node*> along(const SettingPath& path) const {
        std::vector<const toml::node*> nodes{&root};
        for (const std::string& name : path) {
            const toml::node* next = nodes.back()->as_table()->get(name);
            if (!next)
                break;
            nodes.push_back(next);
        }
        return nodes;
    }

    bool inBraces(const toml::node& node) const { return &node != &root && text[begin(node)] == '{'; }

    std::string_view text;
    toml::table root;
};

std::string dottedFrom(const SettingPath& path, std::size_t first) {
    return joined({path.begin() + std::ptrdiff_t(first), path.end()}, ".");
}

/// A new line after the table's last key. It starts as that one does, which may be with a dotted name.
std::optional<std::string> afterLastKey(const TomlText& file, const toml::table& table, const std::string& entry) {
    std::size_t keyBegin = 0;
    std::size_t valueEnd = 0;
    for (const auto& [key, value] : table) {
        if (!value.is_table() && !value.is_array_of_tables() && file.end(value) > valueEnd) {
            keyBegin = file.offset(key.source().begin);
            valueEnd = file.end(value);
        }
    }
    if (valueEnd == 0)
        return std::nullopt;
    std::string text(file.text);
    const std::size_t line = lineStart(text, keyBegin);
    return text.insert(lineEnd(text, valueEnd), lineBreakOf(text) + text.substr(line, keyBegin - line) + entry);
}

/// Before every table, but below the comments that head the whole file.
std::string atTheTop(std::string text, const std::string& entry) {
    std::size_t top = contentStart(text);
    for (std::size_t at = top; text.find('\n', at) != std::string::npos;) {
        const std::string_view line = trimmed(std::string_view(text).substr(at, lineEnd(text, at) - at));
        if (!line.empty() && !line.starts_with('#'))
            break;
        at = text.find('\n', at) + 1;
        if (line.empty() || line.starts_with("#:"))
            top = at;
    }
    return text.insert(top, entry + lineBreakOf(text));
}

std::string inNewTable(std::string text, const SettingPath& path, const std::string& entry) {
    const std::string lineBreak = lineBreakOf(text);
    const std::string header = '[' + joined({path.begin(), path.end() - 1}, ".") + ']';
    const std::size_t end = text.size() - (text.ends_with(lineBreak) ? lineBreak.size() : 0);
    return text.insert(end, lineBreak + lineBreak + header + lineBreak + entry);
}

class TomlFormat final : public SettingsFormat {
public:
    std::expected<json::value, std::string> read(std::string_view text) const override {
        try {
            std::ostringstream asJson;
            asJson << toml::json_formatter(toml::parse(text));
            return parseJson(asJson.str());
        } catch (const toml::parse_error& error) {
            return std::unexpected(Text::tr("line %1: %2").arg(error.source().begin.line, error.description()));
        }
    }

    std::string spelling(std::string_view text, const SettingPath& path) const override {
        const TomlText file(text);
        const toml::node& value = *file.along(path).back();
        return std::string(text.substr(file.begin(value), file.end(value) - file.begin(value)));
    }

    std::string set(std::string text, const SettingPath& path, std::string_view spelling) const override {
        const TomlText file(text);
        const auto nodes = file.along(path);
        const toml::node& deepest = *nodes.back();
        if (nodes.size() > path.size())
            return text.replace(file.begin(deepest), file.end(deepest) - file.begin(deepest), spelling);

        const std::string assignment = " = " + std::string(spelling);
        for (std::size_t depth = nodes.size() - 1; depth > 0; --depth) {
            if (file.inBraces(*nodes[depth])) {
                const char* comma = nodes[depth]->as_table()->empty() ? "" : ",";
                return text.insert(file.begin(*nodes[depth]) + 1, ' ' + dottedFrom(path, depth) + assignment + comma);
            }
        }
        const std::string entry = path.back() + assignment;
        if (nodes.size() < path.size())
            return inNewTable(text, path, entry);
        if (auto edited = afterLastKey(file, *deepest.as_table(), entry))
            return *edited;
        if (path.size() == 1)
            return atTheTop(text, entry);
        // A table with no key has either a header of its own, or only that of a table inside it.
        std::string underHeader = text;
        underHeader.insert(lineEnd(text, file.begin(deepest)), lineBreakOf(text) + entry);
        const auto settings = read(underHeader);
        return settings && entryAt(*settings, path) ? underHeader : inNewTable(text, path, entry);
    }

    std::string remove(std::string text, const SettingPath& path) const override {
        const TomlText file(text);
        const auto nodes = file.along(path);
        std::size_t begin = file.begin(*nodes.back());
        std::size_t end = file.end(*nodes.back());
        if (nodes.back()->is_table() && text[begin] == '[') {
            const std::string lineBreak = lineBreakOf(text);
            if (text.substr(0, begin).ends_with(lineBreak + lineBreak))
                begin -= lineBreak.size();
            return withoutRange(text, begin, text.find(']', begin) + 1);
        }
        if (std::ranges::none_of(nodes.begin(), nodes.end() - 1, [&](auto* node) { return file.inBraces(*node); }))
            return withoutRange(text, lineStart(text, begin), end);

        begin = text.find_last_of("{,", begin - 1) + 1;
        if (const std::size_t next = text.find_first_not_of(" \t", end); text[next] == ',')
            end = next + 1;
        else if (text[begin - 1] == ',')
            --begin;
        return text.erase(begin, end - begin);
    }
};

} // namespace

const SettingsFormat& tomlFormat() {
    static const TomlFormat format;
    return format;
}

} // namespace fusion
