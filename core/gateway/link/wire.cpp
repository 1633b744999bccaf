#include "core/gateway/link/wire.h"

#include "core/text/text.h"

#include <algorithm>

namespace fusion::wire {

/// A JSON string holds only UTF-8, and a file or a client's body may be anything.
json::value pack(const std::string& bytes) {
    return QByteArrayView(bytes).isValidUtf8() ? json::value(bytes) : pack(QByteArray::fromStdString(bytes));
}

json::value pack(const QByteArray& bytes) {
    return json::object{{"base64", bytes.toBase64().toStdString()}};
}

json::value pack(const QString& text) {
    return pack(text.toStdString());
}

/// As text, since a document may be nested as deep as the parser allows before the message adds its own levels.
json::value pack(const json::value& document) {
    return pack(writeJson(document));
}

json::value pack(const StrategySpec& strategy) {
    return json::value(strategy.name);
}

bool unpack(const json::value& source, std::string& bytes) {
    if (!source.is_string())
        return unpackAs<QByteArray>(source, [&](const QByteArray& decoded) { bytes = decoded.toStdString(); });
    bytes = source.get_string();
    return true;
}

bool unpack(const json::value& source, QByteArray& bytes) {
    bytes = QByteArray::fromBase64(QByteArrayView(stringAt(source, "base64")).toByteArray());
    return member(source, "base64").is_string();
}

bool unpack(const json::value& source, QString& text) {
    return unpackAs<std::string>(source, [&](const std::string& bytes) { text = toQString(bytes); });
}

bool unpack(const json::value& source, json::value& document) {
    std::string text;
    auto parsed = parseJson(unpack(source, text) ? text : "");
    if (parsed)
        document = std::move(*parsed);
    return parsed.has_value();
}

bool unpack(const json::value& source, StrategySpec& strategy) {
    const auto found = std::ranges::find(strategySpecs, source, [](const StrategySpec& each) { return pack(each); });
    strategy = found == strategySpecs.end() ? StrategySpec() : *found;
    return source == pack(strategy);
}

} // namespace fusion::wire
