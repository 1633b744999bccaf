#include "tests/support/gateway_rig.h"

#include "core/storage/private_files.h"

#include <ranges>

namespace fusion {
namespace {

void layOver(json::value& base, const json::value& changes) {
    if (!base.is_object() || !changes.is_object()) {
        base = changes;
        return;
    }
    for (const auto& [key, value] : changes.as_object())
        layOver(base.as_object()[key], value);
}

Headers withKeyFor(std::string_view path, Headers headers) {
    headers.try_emplace("authorization", std::format("Bearer {}", path.starts_with("/admin") ? GatewayRig::adminKey
                                                                                             : GatewayRig::clientKey));
    return headers;
}

} // namespace

std::vector<std::string> roleModels() {
    return {"architect", "implementer", "critic", "judge", "single", "spare"};
}

std::string rigConfiguration(const FakeProvider& provider, std::string_view changes) {
    json::value document{
        {"provider", {{"name", "fake"}, {"base_url", provider.baseUrl()}, {"api_key", FakeProvider::key}}},
        {"server", {{"port", 0}, {"api_key", GatewayRig::clientKey}, {"admin_key", GatewayRig::adminKey}}},
        {"router", json::object{{"complex_with_tools", route::fast}}},
        {"health", json::object{{"probe", "off"}}},
        {"catalogue", json::object{{"refresh", "never"}}}};
    for (const char* role : role::builtIn)
        document.set_at_pointer(std::format("/roles/{}/keywords", role), json::object{{role, 50}, {"spare", 10}});
    layOver(document, parseJson(changes).value());
    json::object& keys = document.as_object();
    keys.emplace("providers", json::array(1, keys.at("provider")));
    keys.erase("provider");
    return writeIndentedJson(document);
}

std::string chatBody(std::string_view model, std::string_view text, std::string_view fields) {
    json::value body{{"model", model}, {"messages", json::array(1, json::object{{"role", "user"}, {"content", text}})}};
    layOver(body, parseJson(fields).value());
    return writeJson(body);
}

GatewayRig::GatewayRig(std::string_view changes) {
    writeConfiguration(changes);
    start();
}

GatewayOptions GatewayRig::options() const {
    return {.configFile = folder.filePath("config.yaml"), .dataFolder = folder.filePath("data")};
}

void GatewayRig::writeConfiguration(std::string_view changes) const {
    writeRecordFile(options().configFile, rigConfiguration(provider, changes)).value();
}

void GatewayRig::start() {
    Result<std::unique_ptr<Gateway>> opened = Gateway::open(options(), clock);
    if (!opened)
        qFatal("The gateway does not start: %s", opened.error().message.c_str());
    gateway = std::move(*opened);
    QObject::connect(&gateway->dispatcher(), &Dispatcher::happened, gateway.get(), [this](const RunEvent& event) {
        if (event.as<event::Started>())
            runs.emplace_back();
        const auto newestFirst = runs | std::views::reverse;
        (event.as<event::Started>() ? runs.back() : *std::ranges::find(newestFirst, event.runId, &Run::id))
            .apply(event);
    });
    waitUntil([this] { return !gateway->registry().loading(); });
}

int GatewayRig::port() const {
    return QUrl(gateway->status().url).port();
}

ClientCall& GatewayRig::post(std::string_view path, std::string_view body, Headers headers) {
    return send(httpRequest("POST", path, withKeyFor(path, std::move(headers)), body));
}

ClientCall& GatewayRig::get(std::string_view path, Headers headers) {
    return send(httpRequest("GET", path, withKeyFor(path, std::move(headers))));
}

ClientCall& GatewayRig::chat(std::string_view model, std::string_view text, std::string_view fields) {
    return post("/v1/chat/completions", chatBody(model, text, fields));
}

FakeCall& GatewayRig::callTo(std::string_view model, std::size_t count, std::source_location caller) {
    waitUntil([&] { return provider.callsTo(model).size() >= count; }, caller);
    return *provider.callsTo(model)[count - 1];
}

void GatewayRig::awaitSeat(std::string_view role, StageState state, std::source_location caller) const {
    waitUntil([&] { return !runs.empty() && runs.back().seat(role) && runs.back().seat(role)->state == state; },
              caller);
}

void GatewayRig::awaitText(std::string_view role, std::string_view text, std::source_location caller) const {
    const auto written = [&](const Seat* seat) { return seat && (seat->reasoning + seat->text).contains(text); };
    waitUntil([&] { return !runs.empty() && written(runs.back().seat(role)); }, caller);
}

Run GatewayRig::savedRun(const ClientCall& call) const {
    return resultOf(gateway->history().run(call.header("x-fusion-run-id"))).value();
}

} // namespace fusion
