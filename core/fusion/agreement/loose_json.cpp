#include "core/fusion/agreement/loose_json.h"

#include "core/text/json.h"

namespace fusion {
namespace {

class LooseReader {
public:
    explicit LooseReader(std::string_view text) : text_(text) {}

    LooseReading read() {
        std::optional<LooseValue> value = readValue(Place::Item, 0);
        return {std::move(value), at_};
    }

private:
    enum class Place { Key, Member, Item };

    char charAt(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
    std::size_t past(std::string_view bytes, std::size_t at) const {
        return std::min(text_.find_first_not_of(bytes, at), text_.size());
    }
    std::size_t pastSpace(std::size_t at) const { return past(" \t\r\n", at); }
    std::size_t wordEnd(std::size_t at) const {
        return std::min(text_.find_first_of(" \t\r\n,:{}[]\"'`", at), text_.size());
    }
    bool endsAt(std::size_t at) const { return at >= text_.size() || text_.substr(at).starts_with("```"); }
    static bool isQuote(char byte) { return byte == '"' || byte == '\''; }

    /// A text that is cut off after a key needs none.
    bool skipColon() {
        at_ = pastSpace(at_);
        if (endsAt(at_))
            return true;
        return text_[at_++] == ':';
    }

    bool keyStartsAt(std::size_t at) const {
        const char quote = charAt(at);
        std::size_t end = isQuote(quote) ? at + 1 : wordEnd(at);
        if (isQuote(quote)) {
            while (end < text_.size() && text_[end] != quote)
                end += text_[end] == '\\' ? 2 : 1;
            end = std::min(end + 1, text_.size());
        }
        end = pastSpace(end);
        return end > at && (charAt(end) == ':' || (isQuote(quote) && end == text_.size()));
    }

    /// A quote ends its string only if what follows could follow the string. In valid JSON the first one does.
    bool closesString(std::size_t after, Place place) const {
        const std::size_t next = pastSpace(after);
        if (place == Place::Key || endsAt(next))
            return true;
        if (charAt(next) == (place == Place::Member ? '}' : ']'))
            return !isQuote(charAt(next + 1));
        if (place == Place::Item)
            return charAt(next) == ',';
        if (charAt(next) != ',')
            return next > after && charAt(next) == text_[after - 1] && keyStartsAt(next);
        const std::size_t key = pastSpace(next + 1);
        return endsAt(key) || charAt(key) == '}' || ((charAt(key) == '"' || !plainKeys_) && keyStartsAt(key));
    }

    void readEscape(std::string& into) {
        constexpr std::size_t unit = 6;
        const std::string_view rest = text_.substr(at_);
        const bool pair = (rest.starts_with("\\ud") || rest.starts_with("\\uD")) &&
                          std::string_view("89abAB").contains(charAt(at_ + 3)) && charAt(at_ + unit + 1) == 'u';
        const std::string_view escape = rest.substr(0, rest.starts_with("\\u") ? unit * (pair ? 2 : 1) : 2);
        const auto decoded = parseJson('"' + std::string(escape) + '"');
        if (decoded && !rest.starts_with("\\frac") && !rest.starts_with("\\boxed")) {
            into += decoded->as_string();
            at_ += escape.size();
        } else {
            at_ += escape == "\\'" ? 1 : 0;
            into += text_[at_++];
        }
    }

    LooseValue readString(Place place) {
        LooseValue value{.kind = LooseValue::Kind::String};
        for (const char quote = text_[at_++]; at_ < text_.size();) {
            if (text_[at_] == '\\')
                readEscape(value.text);
            else if (const char byte = text_[at_++]; byte == quote && closesString(at_, place))
                return value;
            else
                value.text += byte;
        }
        value.cutOff = true;
        return value;
    }

    std::optional<LooseValue> readValue(Place place, int depth) {
        constexpr int deepest = 64;
        at_ = pastSpace(at_);
        if (endsAt(at_))
            return LooseValue{.cutOff = true};
        if (isQuote(text_[at_]))
            return readString(place);
        if (place != Place::Key && (text_[at_] == '{' || text_[at_] == '['))
            return depth < deepest ? readItems(depth + 1) : std::nullopt;
        const std::size_t start = std::exchange(at_, wordEnd(at_));
        if (at_ == start)
            return std::nullopt;
        return LooseValue{.text = std::string(text_.substr(start, at_ - start)), .cutOff = at_ == text_.size()};
    }

    std::optional<LooseValue> readItems(int depth) {
        const bool isObject = text_[at_++] == '{';
        LooseValue all{.kind = isObject ? LooseValue::Kind::Object : LooseValue::Kind::Array};
        while (!endsAt(at_ = past(" \t\r\n,", at_))) {
            if (text_[at_] == (isObject ? '}' : ']')) {
                ++at_;
                return all;
            }
            plainKeys_ = plainKeys_ && (!isObject || text_[at_] == '"');
            std::optional<LooseValue> key = isObject ? readValue(Place::Key, depth) : LooseValue();
            if (!key || (isObject && !skipColon()))
                return std::nullopt;
            std::optional<LooseValue> item = readValue(isObject ? Place::Member : Place::Item, depth);
            if (!item)
                return std::nullopt;
            item->name = std::move(key->text);
            all.items.push_back(std::move(*item));
        }
        all.cutOff = true;
        return all;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    bool plainKeys_ = true; ///< All keys so far had double quotes, so a bare word with a colon is no key.
};

} // namespace

LooseReading readLooseJson(std::string_view text) {
    return LooseReader(text).read();
}

} // namespace fusion
