// What agents' heavy work does to the proxy, and what ten times the size costs.
#include "benchmarks/load/report.h"
#include "core/storage/private_files.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"
#include "tests/support/sample_documents.h"

#include <QElapsedTimer>
#include <QTest>

#include <random>

namespace fusion {

class AgentLoad : public QObject {
    Q_OBJECT

private slots:
    void stall();
    void tenTimesTheSize();
};

#ifndef Q_MOC_RUN
namespace {

constexpr std::string_view readTool =
    R"({"tools": [{"type": "function", "function": {"name": "read", "parameters": {"type": "object"}}}]})";

/// Answers each call of its tool with the file `result`.
constexpr std::string_view toolServer = R"sh(
text=$(cat "${0%/*}/result")
while read -r line; do
    id=${line##*:}
    case $line in
    *'"initialize"'*) answer='"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}}}' ;;
    *tools/list*) answer='"result":{"tools":[{"name":"read"}]}' ;;
    *tools/call*) answer='"result":{"content":[{"type":"text","text":"'$text'"}]}' ;;
    *'"id"'*) answer='"error":{"code":-32601,"message":"Unknown"}' ;;
    *) continue ;;
    esac
    echo "{\"jsonrpc\":\"2.0\",$answer,\"id\":$id"
done
)sh";

/// The real program with an agent for each kind of work, named after it.
struct LoadRig : GatewayProcess {
    explicit LoadRig(const QString& toolFolder = "/")
        : GatewayProcess(std::format(R"({{"budget": {{"hourly_call_limit": 1000000, "daily_call_limit": 1000000}},
              "mcp_servers": {{"box": {{"command": "/bin/sh", "args": ["{}/server"]}}}}}})",
                                     toolFolder.toStdString())) {
        serve();
        publish("text", R"({"key": "a", "type": "text"})", R"("rag": {})");
        publish("file", R"({"key": "a", "type": "file"})");
        publish("array", R"({"key": "a", "type": "json", "schema": {"uniqueItems": true}})");
        publish("tools", "", R"("mcp": {"allowed_tools": ["*"], "max_steps": 100})");
    }

    static std::string request(std::string_view method, const std::string& path, std::string_view body = {}) {
        return httpRequest(method, "/agents" + path, {{"x-api-key", std::string(GatewayRig::adminKey)}}, body);
    }
    static std::string runOf(const std::string& agent, const QByteArray& input) {
        return request(
            "POST", '/' + agent + "/fusion-runs",
            std::format(R"({{"input_item_list": [{{"key": "a", "base64": "{}"}}]}})", input.toBase64().toStdString()));
    }
    static std::string upload(const std::string& name, const QByteArray& bytes) {
        return request("POST", "/text/documents",
                       std::format(R"({{"filename": "{}", "base64": "{}"}})", name, bytes.toBase64().toStdString()));
    }
    static void check(const ClientCall& call) {
        if (call.status / 100 != 2 || call.body.substr(0, 400).contains(R"("status":"failed")"))
            qFatal("%d %s", call.status, call.body.substr(0, 600).c_str());
    }

    /// Gives the size of the reply.
    std::size_t ask(const std::string& bytes) const {
        ClientCall call(port, bytes);
        check(call.wait());
        return call.body.size();
    }

    void publish(const std::string& name, std::string_view input, std::string_view binding = {}) const {
        ask(request(
            "POST", "",
            std::format(R"({{"name": "{}", "mcp_servers": ["box"], "draft": {{"instructions": "Go.", "inputs": [{}],
            "outputs": [{{"key": "b", "type": "text"}}], "bindings": {{"model": {{"model": "fusion-single"}}{}{}}}}}}})",
                        name, input, binding.empty() ? "" : ",", binding)));
        ask(request("POST", '/' + name + "/publish"));
    }

    /// Prints the time that the work takes, and the gateway's processor time and writes meanwhile.
    void measure(const std::string& name, const std::function<void()>& work) const {
        const auto counters = [this] {
            const auto words = [this](const char* file) {
                return QString::fromStdString(
                           readFile(QString("/proc/%1/%2").arg(server.processId()).arg(file)).value())
                    .simplified()
                    .split(' ');
            };
            const QStringList times = words("stat");
            return std::pair(10 * (times[13].toDouble() + times[14].toDouble()), words("io")[3].toDouble() / 1e6);
        };
        const auto before = counters();
        QElapsedTimer timer;
        timer.start();
        work();
        const double elapsed = static_cast<double>(timer.nsecsElapsed()) / 1e6;
        const auto after = counters();
        report("{:<58}{:>7.1f} ms{:>9.0f} ms{:>9.1f} MB", name, elapsed, after.first - before.first,
               after.second - before.second);
    }
};

/// Lines of 80 characters or so, of words that are as unevenly common as those of a language.
QStringList madeUpLines(int count) {
    static std::mt19937 random{1}; // NOLINT(bugprone-random-generator-seed): every run measures the same text.
    std::uniform_real_distribution<> exponent(0, 10);
    QStringList lines(count);
    for (QString& line : lines) {
        while (line.size() < 78)
            line += 'w' + QString::number(static_cast<int>(std::exp(exponent(random))), 36) + "x ";
    }
    return lines;
}

QByteArray fullPages(int count) {
    QByteArrayList pages;
    while (pages.size() < count)
        pages << linesAtPoint(60, 720, madeUpLines(45), 14);
    return pdfDrawing(pages);
}

QByteArray distinctNumbers(int count) {
    QByteArray list = "[0";
    for (int number = 1; number < count; ++number)
        list += ',' + QByteArray::number(number);
    return list + ']';
}

} // namespace

void AgentLoad::stall() {
    const LoadRig rig;
    ClientCall client(rig.port, "");
    int sent = 0;
    const auto probeDuring = [&](std::string_view name, const std::vector<std::string>& requests) {
        std::vector<double> times;
        // Short work is repeated, so that the 99th percentile means something.
        while (times.size() < 300) {
            std::list<ClientCall> work;
            for (const std::string& request : requests)
                work.emplace_back(rig.port, request);
            do {
                QElapsedTimer timer;
                timer.start();
                client.send(LoadRig::post("/v1/chat/completions",
                                          chatBody("fusion-fast", std::format("Task {}", ++sent), readTool)));
                LoadRig::check(client.wait());
                times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
                QTest::qWait(5);
            } while (!std::ranges::all_of(work, &ClientCall::complete));
            std::ranges::for_each(work, LoadRig::check);
        }
        std::ranges::sort(times);
        report("{:<58}{:>7.2f} ms{:>9.2f} ms{:>9.2f} ms", name, times[times.size() / 2],
               times[(times.size() - 1) * 99 / 100], times.back());
    };
    report("{:<58}{:>10}{:>12}{:>12}", "A fusion-fast request with tools, while", "Median", "p99", "Longest");
    probeDuring("nothing else happens", {});
    probeDuring("a PDF of 2,000 full pages is indexed", {LoadRig::upload("a.pdf", fullPages(2000))});
    probeDuring("18 MB of text are indexed", {LoadRig::upload("a.txt", madeUpLines(220'000).join('\n').toUtf8())});
    probeDuring("two runs validate 40,000 unique items each",
                std::vector(2, LoadRig::runOf("array", distinctNumbers(40'000))));
    probeDuring("two runs read a PDF of 1,500 pages each", std::vector(2, LoadRig::runOf("file", fullPages(1500))));
}

void AgentLoad::tenTimesTheSize() {
    const QTemporaryDir tools;
    const std::string result = madeUpLines(125).join("").toStdString();
    writeRecordFile(tools.filePath("server"), toolServer).value();
    writeRecordFile(tools.filePath("result"), result).value();
    LoadRig rig(tools.path());
    report("{:<58}{:>10}{:>12}{:>12}", "", "Time", "Processor", "Written");
    for (const int count : {40'000, 400'000}) {
        rig.measure(std::format("A run with {} unique items", count),
                    [&, run = LoadRig::runOf("array", distinctNumbers(count))] { rig.ask(run); });
    }

    for (int held = 0; const int count : {100, 1000}) {
        while (held < count - 50)
            rig.ask(LoadRig::upload(std::to_string(++held), madeUpLines(40).join('\n').toUtf8()));
        rig.measure(std::format("Adding the last 50 of {} documents", count), [&] {
            while (held < count)
                rig.ask(LoadRig::upload(std::to_string(++held), madeUpLines(40).join('\n').toUtf8()));
        });
        rig.measure(std::format("50 runs that search {} documents", count), [&] {
            for (int run = 0; run < 50; ++run)
                rig.ask(LoadRig::runOf("text", madeUpLines(1).first().toUtf8()));
        });
    }

    rig.publish("stored", R"({"key": "a", "type": "text"})");
    for (int held = 0; const int count : {50, 500}) {
        for (; held < count; ++held)
            rig.ask(LoadRig::runOf("stored", QByteArray(count - held <= 5 ? 1 << 20 : 1000, 'a')));
        const std::string list = LoadRig::request("GET", "/stored/fusion-runs");
        rig.measure(std::format("A list of 50 of {} stored runs, {} KB", count, rig.ask(list) / 1000),
                    [&] { rig.ask(list); });
    }

    for (const std::size_t steps : {10, 99}) {
        rig.provider.onCall([steps](FakeCall& call) {
            if (const std::size_t step = (arrayAt(call.body, "messages").size() - 1) / 2; step < steps)
                call.toolCall("read", "{}", std::format("call_{}", step)).finish();
            else
                call.answer("Done.");
        });
        rig.measure(std::format("{} tool steps of 10 KB in a run", steps),
                    [&] { rig.ask(LoadRig::request("POST", "/tools/fusion-runs")); });
        rig.measure(std::format("{} such steps from a client", steps), [&] {
            json::value body = parseJson(chatBody("fusion-single", std::format("Go {}.", steps), readTool)).value();
            for (std::size_t step = 0; step <= steps; ++step) {
                ClientCall call(rig.port, LoadRig::post("/v1/chat/completions", writeJson(body)));
                const json::value said = call.wait().document().at_pointer("/choices/0/message");
                body.at("messages").as_array().push_back(said);
                for (const json::value& tool : arrayAt(said, "tool_calls"))
                    body.at("messages")
                        .as_array()
                        .push_back(
                            json::object{{"role", "tool"}, {"tool_call_id", tool.at("id")}, {"content", result}});
            }
        });
    }
}
#endif

FUSION_TEST(AgentLoad)

} // namespace fusion

#include "agent_load.moc"
