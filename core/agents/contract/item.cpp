#include "core/agents/contract/item.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>
#include <QTextStream>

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

std::string plainFilename(std::string_view name, std::string_view otherwise) {
    constexpr std::size_t longestName = 200;
    static const QRegularExpression unwanted(R"([\p{Cc}\p{Cf}"<>])");
    const std::string_view last = lastBytes(name.substr(name.find_last_of("/\\") + 1), longestName);
    const std::string plain = toQString(last).remove(unwanted).trimmed().toStdString();
    return plain.find_first_not_of('.') == std::string::npos ? std::string(otherwise) : plain;
}

std::optional<std::string> decodedText(const QByteArray& bytes) {
    QString text = QTextStream(bytes).readAll();
    if (text.contains(QChar::Null) || (text.contains(QChar::ReplacementCharacter) && !bytes.isValidUtf8()))
        return std::nullopt;
    return text.replace("\r\n", "\n").toStdString();
}

std::string notTextFault() {
    return Text::tr("is not text in UTF-8, or in UTF-16 with a byte-order mark. Save it as UTF-8.");
}

bool isPdf(QByteArrayView bytes) {
    return bytes.trimmed().startsWith("%PDF-");
}

std::string imageMediaType(QByteArrayView bytes) {
    if (bytes.startsWith("\x89PNG\r\n"))
        return "image/png";
    if (bytes.startsWith("\xFF\xD8\xFF"))
        return "image/jpeg";
    if (bytes.startsWith("GIF87a") || bytes.startsWith("GIF89a"))
        return "image/gif";
    return bytes.startsWith("RIFF") && bytes.mid(8).startsWith("WEBP") ? "image/webp" : "";
}

} // namespace fusion
