#include "core/text/strings.h"

#include "core/text/text.h"

#include <QCryptographicHash>
#include <QFile>
#include <QRandomGenerator>
#include <QRegularExpression>

#include <algorithm>
#include <format>

namespace fusion {
namespace {

bool continuesCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

char loweredLetter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lowered(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), loweredLetter);
    return result;
}

std::size_t characterCount(std::string_view text) {
    return text.size() - std::ranges::count_if(text, continuesCharacter);
}

std::string_view firstBytes(std::string_view text, std::size_t bytes) {
    while (bytes > 0 && bytes < text.size() && continuesCharacter(text[bytes]))
        --bytes;
    return text.substr(0, bytes);
}

std::string_view lastBytes(std::string_view text, std::size_t bytes) {
    std::size_t start = text.size() - std::min(bytes, text.size());
    while (start < text.size() && continuesCharacter(text[start]))
        ++start;
    return text.substr(start);
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
    std::size_t size = 0;
    for (const std::string& item : items)
        size += item.size() + separator.size();
    std::string result;
    result.reserve(size);
    for (const std::string& item : items) {
        if (&item != items.data())
            result += separator;
        result += item;
    }
    return result;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    // Every record is searched for every secret, and Qt's search skips through a long text.
    if (from.empty() || !QByteArrayView(text).contains(QByteArrayView(from)))
        return text;
    std::string result;
    std::size_t copied = 0;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, copied)) {
        result.append(text, copied, at - copied).append(to);
        copied = at + from.size();
    }
    return result.append(text, copied);
}

bool matchesPattern(std::string_view pattern, std::string_view text) {
    std::size_t inPattern = 0;
    std::size_t inText = 0;
    std::size_t afterStar = std::string_view::npos;
    std::size_t starEnd = 0;
    while (inText < text.size()) {
        if (inPattern < pattern.size() && pattern[inPattern] == '*') {
            afterStar = ++inPattern;
            starEnd = inText;
        } else if (inPattern < pattern.size() && loweredLetter(pattern[inPattern]) == loweredLetter(text[inText])) {
            ++inPattern;
            ++inText;
        } else if (afterStar != std::string_view::npos) {
            inPattern = afterStar;
            inText = ++starEnd;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', inPattern) == std::string_view::npos;
}

bool isChinese(std::string_view text) {
    constexpr std::size_t sampleBytes = 4000;
    static const QRegularExpression han("\\p{Han}");
    static const QRegularExpression kana("[\\x{3041}-\\x{3096}\\x{30A1}-\\x{30FA}]");
    const QString sample = QString::fromUtf8(firstBytes(text, sampleBytes));
    return sample.contains(han) && !sample.contains(kana);
}

std::string withTagsEscaped(std::string_view text, std::string_view tags) {
    if (!text.contains('<'))
        return std::string(text);
    const QRegularExpression start(toQString(std::format(R"(<(?=\s*(?:{})))", tags)),
                                   QRegularExpression::CaseInsensitiveOption);
    return toQString(text).replace(start, "&lt;").toStdString();
}

std::string writtenDollars(double amount) {
    if (amount == 0)
        return "$0";
    if (amount < 0.0001)
        return "< $0.0001";
    return "$" + QString::number(amount, 'f', amount < 0.01 ? 4 : amount < 0.1 ? 3 : 2).toStdString();
}

std::string sha256Of(std::string_view bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().toStdString();
}

std::string randomHex(std::size_t digits) {
    std::vector<quint32> words((digits + 7) / 8);
    QRandomGenerator::system()->fillRange(words.data(), std::ssize(words));
    return QByteArray::fromRawData(reinterpret_cast<const char*>(words.data()), std::ssize(words) * 4)
        .toHex()
        .first(static_cast<qsizetype>(digits))
        .toStdString();
}

std::string resourceText(std::string_view path) {
    QFile file(":/" + toQString(path));
    if (!file.open(QIODevice::ReadOnly))
        qFatal("The resource %s is not compiled in", qPrintable(file.fileName()));
    return file.readAll().toStdString();
}

} // namespace fusion
