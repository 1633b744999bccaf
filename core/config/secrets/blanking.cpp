#include "core/config/secrets/blanking.h"

#include "core/text/strings.h"

#include <QByteArrayView>

#include <algorithm>

namespace fusion {
namespace {

json::value blanked(const json::value& value, const std::vector<std::string>& secrets) {
    if (const json::string* text = value.if_string())
        return json::value(withoutSecrets(std::string(*text), secrets));
    if (const json::array* items = value.if_array()) {
        json::array copy;
        for (const json::value& item : *items)
            copy.push_back(blanked(item, secrets));
        return copy;
    }
    if (const json::object* members = value.if_object()) {
        json::object copy;
        for (const auto& entry : *members)
            copy[withoutSecrets(entry.key(), secrets)] = blanked(entry.value(), secrets);
        return copy;
    }
    return value;
}

} // namespace

std::string withoutSecrets(std::string text, const std::vector<std::string>& secrets) {
    for (const std::string& secret : secrets)
        text = replaced(std::move(text), secret, "[secret]");
    return text;
}

std::string writeJsonWithoutSecrets(const json::value& value, const std::vector<std::string>& secrets,
                                    std::string (*write)(const json::value&)) {
    std::string text = write(value);
    const auto isInText = [&](const std::string& secret) {
        const std::string quoted = writeJson(json::value(secret));
        return QByteArrayView(text).contains(QByteArrayView(quoted).sliced(1).chopped(1));
    };
    if (std::ranges::any_of(secrets, isInText))
        text = write(blanked(value, secrets));
    return text;
}

} // namespace fusion
