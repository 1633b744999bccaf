#include "core/protocol/sse.h"

#include <algorithm>
#include <utility>

namespace fusion {

std::vector<SseEvent> SseParser::read(std::string_view bytes) {
    std::vector<SseEvent> events;
    while (!bytes.empty()) {
        if (std::exchange(afterCarriageReturn_, false) && bytes.front() == '\n') {
            bytes.remove_prefix(1);
            continue;
        }
        // Two searches for one byte are quicker than one for either. The limit keeps them linear.
        const std::string_view ahead = bytes.substr(0, 512);
        std::string_view line = ahead.substr(0, ahead.find('\n'));
        line = line.substr(0, line.find('\r'));
        if (line.size() == ahead.size()) {
            partialLine_ += line;
            bytes.remove_prefix(line.size());
            continue;
        }
        afterCarriageReturn_ = bytes[line.size()] == '\r';
        bytes.remove_prefix(line.size() + 1);
        readLine(partialLine_.empty() ? line : partialLine_.append(line), events);
        partialLine_.clear();
    }
    return events;
}

void SseParser::readLine(std::string_view line, std::vector<SseEvent>& events) {
    if (std::exchange(firstLine_, false))
        line = withoutByteOrderMark(line);
    if (line.empty()) {
        SseEvent event = std::exchange(event_, {});
        if (std::exchange(hasData_, false))
            events.push_back(std::move(event));
        return;
    }
    const std::string_view field = line.substr(0, line.find(':'));
    std::string_view value = line.substr(std::min(field.size() + 1, line.size()));
    if (value.starts_with(' '))
        value.remove_prefix(1);
    if (field == "data")
        event_.data.append(std::exchange(hasData_, true) ? "\n" : "").append(value);
    else if (field == "event")
        event_.name = value;
}

std::string_view withoutByteOrderMark(std::string_view text) {
    constexpr std::string_view mark = "\uFEFF";
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

std::string sseData(const json::value& data) {
    return "data: " + writeJson(data) + "\n\n";
}

std::string sseEvent(std::string_view type, json::object fields) {
    json::object data(fields.size() + 1);
    data["type"] = type;
    for (auto& field : fields)
        data[field.key()] = std::move(field.value());
    return std::string("event: ").append(type).append("\n").append(sseData(std::move(data)));
}

} // namespace fusion
