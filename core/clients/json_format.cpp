#include "core/clients/settings_format.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <ranges>

namespace fusion {
namespace {

struct JsonMember {
    std::string name;
    std::size_t begin = 0;
    std::size_t valueBegin = 0;
    std::size_t valueEnd = 0;
    std::optional<std::size_t> comma;
};

struct JsonObject {
    std::size_t open = 0;
    std::size_t close = 0;
    std::vector<JsonMember> members;

    /// Of two with one name, JavaScript keeps the last.
    const JsonMember* find(const std::string& name) const {
        const auto found = std::ranges::find(members.rbegin(), members.rend(), name, &JsonMember::name);
        return found == members.rend() ? nullptr : &*found;
    }
};

/// Finds where things are in text that is known to parse.
struct JsonScanner {
    std::string_view text;

    std::size_t afterBlanks(std::size_t at) const {
        while (true) {
            at = std::min(text.find_first_not_of(" \t\r\n", at), text.size());
            const std::size_t blockEnd =
                text.substr(at).starts_with("/*") ? text.find("*/", at + 2) : std::string_view::npos;
            if (blockEnd != std::string_view::npos)
                at = blockEnd + 2;
            else if (text.substr(at).starts_with("//"))
                at = std::min(text.find('\n', at), text.size());
            else
                return at;
        }
    }

    std::size_t afterValue(std::size_t at) const {
        if (text[at] == '"') {
            for (++at; text[at] != '"'; ++at)
                at += text[at] == '\\' ? 1 : 0;
            return at + 1;
        }
        if (text[at] != '{' && text[at] != '[')
            return text.find_first_of(",]}/ \t\r\n", at);
        for (at = afterBlanks(at + 1); text[at] != '}' && text[at] != ']';)
            at = afterBlanks(text[at] == ',' || text[at] == ':' ? at + 1 : afterValue(at));
        return at + 1;
    }

    JsonObject objectAt(std::size_t open) const {
        JsonObject object{.open = open, .close = afterBlanks(open + 1)};
        while (text[object.close] != '}') {
            JsonMember entry{.begin = object.close};
            const std::size_t nameEnd = afterValue(entry.begin);
            entry.name = parseJson(text.substr(entry.begin, nameEnd - entry.begin))->as_string();
            entry.valueBegin = afterBlanks(afterBlanks(nameEnd) + 1);
            entry.valueEnd = afterValue(entry.valueBegin);
            object.close = afterBlanks(entry.valueEnd);
            if (text[object.close] == ',') {
                entry.comma = object.close;
                object.close = afterBlanks(object.close + 1);
            }
            object.members.push_back(std::move(entry));
        }
        return object;
    }

    bool blank() const { return afterBlanks(contentStart(text)) == text.size(); }
    JsonObject root() const { return objectAt(afterBlanks(contentStart(text))); }

    JsonObject parentOf(const SettingPath& path) const {
        JsonObject object = root();
        for (const std::string& name : path | std::views::take(path.size() - 1))
            object = objectAt(object.find(name)->valueBegin);
        return object;
    }

    bool onOneLine(const JsonObject& object) const {
        return !object.members.empty() && lineEnd(text, object.open) > object.close;
    }
};

/// Adds a last member, laid out like the others.
void appendMember(std::string& text, const JsonObject& object, const std::string& entry, bool sameLine) {
    const JsonObject root = JsonScanner{text}.root();
    const std::string lineBreak = sameLine ? "" : lineBreakOf(text);
    const std::size_t end = text.find_last_not_of(" \t\r\n", object.close - 1) + 1;
    if (object.members.empty()) {
        const std::string outer = sameLine ? "" : indentationAt(text, object.open);
        const std::string step = root.members.empty() ? "  " : indentationAt(text, root.members.front().begin);
        text.replace(end, object.close - end, lineBreak + outer + (sameLine ? "" : step) + entry + lineBreak + outer);
        return;
    }
    const JsonMember& last = object.members.back();
    text.insert(end, lineBreak + (sameLine ? " " : indentationAt(text, last.begin)) + entry + (last.comma ? "," : ""));
    if (!last.comma)
        text.insert(last.valueEnd, ",");
}

class JsonFormat final : public SettingsFormat {
public:
    std::expected<json::value, std::string> read(std::string_view text) const override {
        if (JsonScanner{text}.blank())
            return json::object();
        json::parse_options options;
        options.allow_comments = true;
        options.allow_trailing_commas = true;
        options.allow_invalid_utf16 = true;
        options.max_depth = 256;
        const std::string content = std::string(text.substr(contentStart(text))) + '\n';
        json::parser parser({}, options);
        boost::system::error_code failure;
        const std::size_t taken = std::min(parser.write(content, failure), content.size() - 1);
        if (failure) {
            const auto line = std::ranges::count(content.substr(0, taken), '\n') + 1;
            return std::unexpected(Text::tr("line %1: %2").arg(line, failure.message()));
        }
        json::value settings = parser.release();
        if (!settings.is_object())
            return std::unexpected<std::string>(Text::tr("it does not hold a JSON object"));
        return settings;
    }

    std::string spelling(std::string_view text, const SettingPath& path) const override {
        const JsonMember entry = *JsonScanner{text}.parentOf(path).find(path.back());
        return std::string(text.substr(entry.valueBegin, entry.valueEnd - entry.valueBegin));
    }

    std::string set(std::string text, const SettingPath& path, std::string_view spelling) const override {
        if (JsonScanner{text}.blank()) {
            const std::string lineBreak = lineBreakOf(text);
            text += (lineStart(text, text.size()) == text.size() ? "" : lineBreak) + "{}" + lineBreak;
        }
        JsonObject object = JsonScanner{text}.root();
        bool sameLine = false;
        for (const std::string& name : path) {
            if (!object.members.empty())
                sameLine = JsonScanner{text}.onOneLine(object);
            if (!object.find(name)) {
                appendMember(text, object, writeJson(json::string(name)) + ": {}", sameLine);
                object = JsonScanner{text}.objectAt(object.open);
            }
            const JsonMember entry = *object.find(name);
            if (&name == &path.back())
                text.replace(entry.valueBegin, entry.valueEnd - entry.valueBegin, spelling);
            else
                object = JsonScanner{text}.objectAt(entry.valueBegin);
        }
        return text;
    }

    std::string remove(std::string text, const SettingPath& path) const override {
        const JsonObject object = JsonScanner{text}.parentOf(path);
        const JsonMember& entry = *object.find(path.back());
        // A closing brace on the last member's line goes back to the line of the member before.
        if (!entry.comma && object.members.size() > 1 && object.close < lineEnd(text, entry.valueEnd)) {
            const std::size_t comma = object.members[object.members.size() - 2].comma.value_or(entry.begin);
            if (text.find_first_not_of(" \t\r\n", comma + 1) == entry.begin)
                return text.erase(comma, entry.valueEnd - comma);
        }
        const bool spaced = JsonScanner{text}.onOneLine(object) && text[entry.begin - 1] == ' ';
        if (entry.comma)
            text.erase(*entry.comma, 1);
        text = withoutRange(std::move(text), entry.begin - (spaced ? 1 : 0), entry.valueEnd);
        if (!entry.comma && object.members.size() > 1)
            text.erase(*object.members[object.members.size() - 2].comma, 1);
        if (const std::size_t next = text.find_first_not_of(" \t\r\n", object.open + 1); text[next] == '}')
            text.erase(object.open + 1, next - object.open - 1);
        return text;
    }
};

} // namespace

const SettingsFormat& jsonFormat() {
    static const JsonFormat format;
    return format;
}

} // namespace fusion
