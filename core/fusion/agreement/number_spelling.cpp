#include "core/fusion/agreement/number_spelling.h"

#include "core/fusion/agreement/answer_words.h"

#include <numeric>

namespace fusion {
namespace {

/// `point` is how many of the digits stand before the decimal point.
QString plainDecimal(bool negative, QString digits, qsizetype point) {
    digits = QString(std::max<qsizetype>(1 - point, 0), '0') + digits.leftJustified(point, '0');
    point = std::max<qsizetype>(point, 1);
    qsizetype first = 0;
    while (first + 1 < point && digits[first] == '0')
        ++first;
    while (digits.size() > point && digits.back() == '0')
        digits.chop(1);
    if (digits.size() > point)
        digits.insert(point, '.');
    digits.remove(0, first);
    return negative && digits != "0" ? '-' + digits : digits;
}

QString plainFraction(bool negative, qint64 above, qint64 below) {
    constexpr int mostDecimals = 30;
    constexpr int base = 10;
    QString digits = QString::number(above / below);
    const qsizetype point = digits.size();
    qint64 rest = above % below;
    for (int place = 0; place < mostDecimals && rest != 0; ++place, rest = rest * base % below)
        digits += QString::number(rest * base / below);
    if (rest == 0)
        return plainDecimal(negative, digits, point);
    const qint64 common = std::gcd(above, below);
    return QString(negative ? "-%1/%2" : "%1/%2").arg(above / common).arg(below / common);
}

} // namespace

std::optional<QString> plainNumber(const QString& text) {
    static const QRegularExpression decimal(
        R"(\A([-+]?)(?=\.?\d)(0|[1-9]\d{0,2}(?:,\d{3})++|[1-9]\d*+)?(?:\.(\d++))?(?:[eE]([-+]?\d{1,2}))?\z)");
    static const QRegularExpression fraction(
        R"(\A(-?)(?|(0|[1-9]\d{0,14}) ?/ ?([1-9]\d{0,14})|\\frac\{(\d{1,15})\}\{([1-9]\d{0,14})\}|\\frac(\d)([1-9]))\z)");
    if (const QRegularExpressionMatch found = decimal.match(text); found.hasMatch()) {
        const QString whole = found.captured(2).remove(',');
        return plainDecimal(found.captured(1) == "-", whole + found.captured(3),
                            whole.size() + found.captured(4).toInt());
    }
    if (const QRegularExpressionMatch found = fraction.match(text); found.hasMatch())
        return plainFraction(found.captured(1) == "-", found.captured(2).toLongLong(), found.captured(3).toLongLong());
    return std::nullopt;
}

double valueOfNumber(const QString& plain) {
    return plain.section('/', 0, 0).toDouble() / (plain.contains('/') ? plain.section('/', 1).toDouble() : 1);
}

std::optional<QString> plainQuantity(const QString& text) {
    static const QRegularExpression quantity(
        R"(\A(-?)(\p{Sc}?) ?([-+.,/\d]*\d|\\frac[{}\d]++) ?([\p{L}\p{Sc}%°][\p{L}/²³ ]{0,30})?\z)");
    if (auto number = plainNumber(text))
        return number;
    const QRegularExpressionMatch found = quantity.match(text);
    const std::optional<QString> number = plainNumber(found.captured(1) + found.captured(3));
    if (!number)
        return std::nullopt;
    QStringList words{*number};
    for (const QString& unit : {found.captured(2), found.captured(4)})
        words << usualSpelling("same_units", unit).value_or(unit);
    words.removeAll(QString());
    return words.join(' ');
}

} // namespace fusion
