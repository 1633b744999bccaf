#pragma once

#include "core/text/json.h"

namespace fusion {

/// Writes JSON piece by piece. What is written for every request goes through it directly, since building a document
/// first costs several times as much.
class JsonWriter {
public:
    enum class Layout { Compact, Indented };

    JsonWriter(Layout layout, std::size_t likelyBytes);

    /// `fill` writes the members or the items.
    void object(const auto& fill) {
        open('{');
        fill();
        close('}');
    }
    void array(const auto& fill) {
        open('[');
        fill();
        close(']');
    }
    /// The member's value comes next.
    JsonWriter& key(std::string_view name);
    void text(std::string_view text);
    void value(const json::value& value);

    /// Indented text ends with a line break.
    std::string finish() &&;

private:
    void open(char bracket);
    void close(char bracket);
    void separate();
    void breakLine();
    void number(auto number);
    void append(std::string_view bytes);
    /// Where the next bytes go, of which this many fit.
    char* room(std::size_t bytes);

    bool indented_;
    std::string out_; ///< Only its first `size_` bytes are written.
    std::size_t size_ = 0;
    std::size_t depth_ = 0;
    bool first_ = true;
    bool afterKey_ = false;
};

} // namespace fusion
