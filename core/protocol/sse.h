#pragma once

#include "core/text/json.h"

#include <vector>

namespace fusion {

struct SseEvent {
    std::string name; ///< Empty if it had none.
    std::string data;

    bool operator==(const SseEvent&) const = default;
};

/// Parses server-sent events by the HTML standard.
class SseParser {
public:
    /// Takes the next bytes, cut anywhere, and returns the events that they complete.
    std::vector<SseEvent> read(std::string_view bytes);

private:
    void readLine(std::string_view line, std::vector<SseEvent>& events);

    std::string partialLine_;
    SseEvent event_;
    bool hasData_ = false;
    bool firstLine_ = true;
    bool afterCarriageReturn_ = false;
};

std::string_view withoutByteOrderMark(std::string_view text);

/// An event with no name.
std::string sseData(const json::value& data);
/// An event whose data starts with its name as `type`.
std::string sseEvent(std::string_view type, json::object fields);

} // namespace fusion
