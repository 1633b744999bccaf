#pragma once

#include "core/chat/error.h"
#include "core/chat/request.h"
#include "core/text/text.h"

#include <functional>

namespace fusion {

/// Takes one object of a client's request apart. Each read checks a field and removes it, so what remains is
/// what the neutral types do not model. Null counts as absent. After a fault reading goes on harmlessly with
/// empty values, and the first fault becomes the request's error.
class Fields {
public:
    using Reader = std::function<void(Fields&)>;

    /// Reads `model` and `stream`, which all protocols share, and keeps what `read` leaves as the extras.
    static Result<Request> decode(json::object body, Protocol protocol, void (*read)(Fields&, Request&));

    /// Looks at a field and leaves it in place.
    const json::value& peek(std::string_view key) const;
    bool has(std::string_view key) const { return !peek(key).is_null(); }
    bool is(std::string_view key, std::string_view text) const;
    void require(std::string_view key);

    json::value take(std::string_view key);
    std::string text(std::string_view key);
    /// A string that must be there and not be empty.
    std::string name(std::string_view key);
    /// A string or a list of strings.
    std::vector<std::string> texts(std::string_view key);
    std::optional<double> number(std::string_view key, double highest);
    std::optional<std::int64_t> count(std::string_view key, int least = 1);
    std::optional<bool> flag(std::string_view key);
    /// An object, or null.
    json::value object(std::string_view key);
    /// The position of a required string among the choices.
    std::size_t choice(std::string_view key, std::initializer_list<std::string_view> choices);

    /// Reads an object, if there is one. What the reader leaves of it stays.
    void within(std::string_view key, const Reader& read);
    /// Reads each object of a list, if there is one.
    void each(std::string_view key, const Reader& read);
    /// Reads content: a string, or a list of parts.
    std::vector<Part> content(std::string_view key, const std::function<Part(Fields&)>& readPart);

    /// In the sentence, %1 stands for the field's path.
    void fail(std::string_view key, const Text& sentence);
    const json::object& remaining() const { return object_; }
    Extras rest();

private:
    Fields(json::object object, Protocol protocol, std::optional<Error>& fault);
    Fields(json::object object, const Fields& parent, std::string_view key, std::optional<std::size_t> index);

    std::string path(std::string_view key) const;
    void record(std::string message, std::string field);

    json::object object_;
    Protocol protocol_;
    std::optional<Error>& fault_;
    const Fields* parent_ = nullptr;
    std::string_view key_;
    std::optional<std::size_t> index_;
};

} // namespace fusion
