#include "tests/e2e/agent_rig.h"

namespace fusion {

ClientCall& AgentRig::admin(std::string_view method, std::string_view path, std::string_view body, Headers headers) {
    headers["x-api-key"] = adminKey;
    return send(httpRequest(method, path, std::move(headers), body));
}

json::value AgentRig::ask(std::string_view method, std::string_view path, std::string_view body,
                          std::source_location caller) {
    const ClientCall& call = admin(method, path, body).wait(caller);
    if (call.status / 100 != 2)
        qFatal("%s:%u got %d: %s", caller.file_name(), caller.line(), call.status, call.body.c_str());
    return call.document();
}

std::string AgentRig::create(std::string_view draft, std::string_view fields) {
    json::object body = parseJson(fields).value().as_object();
    body.emplace("name", "Tester");
    body["draft"] = parseJson(draft).value();
    return "/agents/" + textAt(ask("POST", "/agents", writeJson(body)), "/id");
}

std::string AgentRig::published(std::string_view draft, std::string_view fields) {
    std::string agent = create(draft, fields);
    ask("POST", agent + "/publish");
    return agent;
}

ClientCall& AgentRig::startRun(const std::string& agent, std::string_view values, Headers headers) {
    return admin("POST", agent + "/fusion-runs", runBody(values), std::move(headers));
}

json::value AgentRig::run(const std::string& agent, std::string_view values) {
    return ask("POST", agent + "/fusion-runs", runBody(values));
}

ClientCall& AgentRig::upload(std::string_view path, const std::vector<FormField>& fields) {
    std::string body;
    for (const FormField& field : fields) {
        body += std::format("--cut\r\nContent-Disposition: form-data; name=\"{}\"{}\r\n\r\n{}\r\n", field.name,
                            field.filename.empty() ? "" : "; filename=\"" + field.filename + '"',
                            field.bytes.toStdString());
    }
    return admin("POST", path, body + "--cut--\r\n", {{"content-type", "multipart/form-data; boundary=cut"}}).wait();
}

void AgentRig::script(std::vector<std::string> replies) {
    provider.onCall("single", [replies = std::move(replies), next = std::make_shared<std::size_t>()](FakeCall& call) {
        call.answer(replies[std::min((*next)++, replies.size() - 1)]);
    });
}

std::string draftWith(std::string_view changes) {
    json::value draft = parseJson(R"({"instructions": "Write about {{topic}}.",
        "inputs": [{"key": "topic", "type": "text"}], "outputs": [{"key": "answer", "type": "text"}],
        "bindings": {}})")
                            .value();
    for (const json::value given = parseJson(changes).value(); const auto& [key, value] : given.as_object())
        draft.as_object()[key] = value;
    draft.at("bindings").as_object().emplace("model", json::object{{"model", "fake/single"}});
    return writeJson(draft);
}

std::string runBody(std::string_view values) {
    json::array items;
    for (const json::value given = parseJson(values).value(); const auto& [key, value] : given.as_object())
        items.push_back(json::object{{"key", key}, {"value", value}});
    return writeJson(json::object{{"input_item_list", items}});
}

std::string textAt(const json::value& document, std::string_view pointer) {
    boost::system::error_code ignored;
    const json::value* found = document.find_pointer(pointer, ignored);
    return !found ? "absent" : found->is_string() ? std::string(found->get_string()) : writeJson(*found);
}

std::string stageLetters(const json::value& run) {
    std::string letters;
    for (const json::value& stage : arrayAt(run, "stages"))
        letters += stringAt(stage, "state").front();
    return letters;
}

std::string warningsOf(const json::value& run) {
    return textAt(run, "/governance_context/warnings");
}

QByteArray tinyPng() {
    return QByteArray::fromBase64(
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==");
}

} // namespace fusion
