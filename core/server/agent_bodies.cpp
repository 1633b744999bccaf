#include "core/server/agent_bodies.h"

#include "core/agents/contract/object_reader.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

/// It may be broken into lines, as the base64 command writes it, or be a data: URL.
std::optional<QByteArray> decodedBase64(const json::value& text) {
    if (!text.is_string())
        return std::nullopt;
    const std::string_view whole = text.get_string();
    QByteArray digits(whole.starts_with("data:") ? whole.substr(whole.find(',') + 1) : whole);
    digits.removeIf([](char byte) { return byte == '\n' || byte == '\r' || byte == ' '; });
    auto decoded = QByteArray::fromBase64Encoding(std::move(digits), QByteArray::AbortOnBase64DecodingErrors);
    return decoded ? std::optional(std::move(decoded.decoded)) : std::nullopt;
}

GivenInput givenInput(const json::value& item) {
    GivenInput input{.key = std::string(stringAt(item, "key")),
                     .value = json::value(member(item, "value")),
                     .filename = std::string(stringAt(item, "filename"))};
    if (const json::value& encoded = member(item, "base64"); !encoded.is_null()) {
        input.bytes = decodedBase64(encoded);
        if (!input.bytes)
            input.fault = Text::tr("is not valid base64.");
    } else if (!item.as_object().contains("value")) {
        input.fault = Text::tr("needs a value, or a file as base64.");
    }
    return input;
}

Result<AgentRunRequest> orderFromJson(const json::value& document) {
    Faults faults;
    ObjectReader fields(document, {}, faults);
    AgentRunRequest request;
    fields.read("agent_version_id", request.versionId);
    for (int index = 0; const json::value& item : fields.list("input_item_list")) {
        if (stringAt(item, "key").empty())
            fields.refuse(std::format("input_item_list[{}].key", index), Text::tr("is required."));
        else
            request.inputs.push_back(givenInput(item));
        ++index;
    }
    fields.refuseOthers();
    if (!faults.empty())
        return std::unexpected(faults.error());
    return request;
}

AgentRunRequest orderFromForm(std::vector<FormField> fields) {
    AgentRunRequest request;
    for (FormField& field : fields) {
        if (field.name == "agent_version_id")
            request.versionId = field.bytes.trimmed().toStdString();
        else if (field.bytes.isEmpty() && field.filename.empty()) // A field that was left blank, and not an empty file.
            request.inputs.push_back({.key = field.name});
        else
            request.inputs.push_back({.key = field.name, .bytes = std::move(field.bytes), .filename = field.filename});
    }
    return request;
}

} // namespace

Result<json::value> readJsonBody(const QByteArray& body) {
    const std::optional<std::string> text = decodedText(body);
    if (!text)
        return std::unexpected(invalidRequest(Text::tr("The body %1").arg(notTextFault())));
    if (trimmed(*text).empty())
        return nullptr;
    return parseJson(*text).transform_error([](const std::string& cause) {
        return invalidRequest(Text::tr("The body is not valid JSON: %1.").arg(cause));
    });
}

Result<AgentRunRequest> readAgentRunRequest(std::string_view contentType, const QByteArray& body) {
    if (isMultipart(contentType))
        return readMultipart(contentType, QByteArrayView(body)).transform(orderFromForm);
    return readJsonBody(body).and_then(orderFromJson);
}

Result<FormField> readUpload(std::string_view contentType, const QByteArray& body) {
    if (isMultipart(contentType)) {
        return readMultipart(contentType, QByteArrayView(body))
            .and_then([](std::vector<FormField> fields) -> Result<FormField> {
                std::erase_if(fields, [](const FormField& field) { return field.filename.empty(); });
                if (fields.size() != 1)
                    return unprocessable("file", Text::tr("The form must hold exactly one file."));
                return std::move(fields.front());
            });
    }
    return readJsonBody(body).and_then([](const json::value& document) -> Result<FormField> {
        const json::value& encoded = member(document, "base64");
        const std::optional<QByteArray> bytes =
            encoded.is_null() ? QByteArray(stringAt(document, "text")) : decodedBase64(encoded);
        if (!bytes)
            return unprocessable("base64", Text::tr("is not valid base64."));
        return FormField{.filename = std::string(stringAt(document, "filename")), .bytes = *bytes};
    });
}

} // namespace fusion
