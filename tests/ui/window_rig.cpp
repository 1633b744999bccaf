#include "tests/ui/window_rig.h"

#include "core/storage/private_files.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTest>
#include <QUrl>

namespace fusion {

WindowRig::WindowRig(std::string_view changes, bool attached) : attached_(attached) {
    writeRecordFile(options().configFile, rigConfiguration(provider, changes)).value();
    start();
}

GatewayOptions WindowRig::options() const {
    return {.configFile = folder.filePath("config.yaml"), .dataFolder = folder.filePath("data")};
}

void WindowRig::start() {
    preferences = std::make_unique<Preferences>(options().dataFolder);
    link = linkForTest(options(), host, attached_);
    shell = std::make_unique<Shell>(*link, *preferences, [this] { return trayExists; });
    window().resize(1280, 720);
    shell->raiseWindow();
    waitUntil([this] { return window().isActiveWindow() && !link->models()->empty(); });
}

void WindowRig::stop() {
    shell.reset();
    link.reset();
    host.reset();
    preferences.reset();
}

void WindowRig::click(const QString& name, std::source_location caller) const {
    waitUntil([&] { return find<QAbstractButton>(name) != nullptr; }, caller);
    QTest::mouseClick(find<QAbstractButton>(name), Qt::LeftButton);
}

void WindowRig::ask(const QString& question) const {
    auto* box = find<QPlainTextEdit>("Question");
    box->insertPlainText(question);
    QTest::keyClick(box, Qt::Key_Return);
}

QString WindowRig::shownText(const QString& name) const {
    QWidget* within = name.isEmpty() ? &window() : nullptr;
    for (QWidget* widget : window().findChildren<QWidget*>()) {
        if (!within && widget->isVisible() && widget->accessibleName() == name)
            within = widget;
    }
    QStringList texts;
    for (QWidget* widget : within ? within->findChildren<QWidget*>() << within : QWidgetList()) {
        if (const auto* label = qobject_cast<QLabel*>(widget); label && label->isVisible())
            texts << label->text();
        if (const auto* document = qobject_cast<QTextEdit*>(widget); document && document->isVisible())
            texts << document->toPlainText();
    }
    return texts.join('\n');
}

ClientCall& WindowRig::chat(std::string_view body, Headers headers) {
    headers.emplace("authorization", std::format("Bearer {}", GatewayRig::clientKey));
    return calls_.emplace_back(QUrl(link->status().url).port(),
                               httpRequest("POST", "/v1/chat/completions", headers, body));
}

void WindowRig::runToolLoop(std::string_view task, int requests) {
    constexpr std::string_view tools =
        R"({"tools": [{"type": "function", "function": {"name": "read", "parameters": {"type": "object"}}}]})";
    json::value body = parseJson(chatBody("fusion-auto", task, tools)).value();
    json::array& messages = body.at("messages").as_array();
    for (int request = 0; request < requests; ++request) {
        const json::value reply = chat(writeJson(body)).wait().document().at_pointer("/choices/0/message");
        messages.push_back(reply);
        messages.push_back(json::object{
            {"role", "tool"}, {"tool_call_id", reply.at_pointer("/tool_calls/0/id")}, {"content", "Text"}});
    }
}

FakeCall& WindowRig::callTo(std::string_view model, std::size_t count, std::source_location caller) const {
    waitUntil([&] { return provider.callsTo(model).size() >= count; }, caller);
    return *provider.callsTo(model)[count - 1];
}

QString WindowRig::spokenName(QWidget& widget) {
    return QAccessible::queryAccessibleInterface(&widget)->text(QAccessible::Name);
}

} // namespace fusion
