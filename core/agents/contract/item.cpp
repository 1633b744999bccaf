#include "core/agents/contract/item.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {

Item fileItem(const Slot& slot, std::string_view filename, std::string mediaType, QByteArray bytes) {
    return {.key = slot.key,
            .type = slot.type,
            .filename = plainFilename(filename, slot.key),
            .mediaType = std::move(mediaType),
            .sha256 = sha256Of(QByteArrayView(bytes)),
            .size = bytes.size(),
            .bytes = std::move(bytes)};
}

Item valueItem(const Slot& slot, json::value value) {
    constexpr std::size_t longestInDatabase = 64 * 1024;
    const std::string written = writeJson(value);
    if (written.size() <= longestInDatabase)
        return {.key = slot.key, .type = slot.type, .value = json::value(std::move(value))};
    return {.key = slot.key,
            .type = slot.type,
            .sha256 = sha256Of(written),
            .size = std::ssize(written),
            .bytes = QByteArray::fromStdString(written)};
}

std::string plainFilename(std::string_view name, std::string_view otherwise) {
    constexpr std::size_t longestName = 200;
    static const QRegularExpression unwanted(R"([\p{Cc}\p{Cf}"<>])");
    const std::string_view last = lastBytes(name.substr(name.find_last_of("/\\") + 1), longestName);
    const std::string plain = toQString(last).remove(unwanted).trimmed().toStdString();
    return plain.find_first_not_of('.') == std::string::npos ? std::string(otherwise) : plain;
}

} // namespace fusion
