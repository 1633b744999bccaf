// Stands in for the programs that the gateway starts, where the other systems' tests use a shell script.
//   stand_in echo WORD...   prints each word in angle brackets and then its input, and exits with 7
//   stand_in wait           prints its process id, and waits
//   stand_in serve          is the MCP server of agent_mcp_test.cpp
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <fstream>
#include <iostream>
#include <span>
#include <string>

namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

int serve() {
    std::ofstream("pid") << GetCurrentProcessId();
    std::cout << "Starting up" << std::endl;
    for (std::string line; std::getline(std::cin, line);) {
        std::ofstream("heard", std::ios::app | std::ios::binary) << line << '\n';
        const auto reply = [&](const std::string& result) {
            std::cout << R"({"jsonrpc":"2.0","result":)" << result << R"(,"id")" << line.substr(line.rfind(':'))
                      << std::endl;
        };
        if (line.contains(R"("initialize")")) {
            reply(R"({"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"sh"}})");
        } else if (line.contains("cursor")) {
            reply(R"({"tools":[{"name":"hang"},{"name":"die"},{"name":"erase"}]})");
        } else if (line.contains("tools/list")) {
            reply(R"({"tools":[{"name":"look","inputSchema":{"type":"object"}}],"nextCursor":"2"})");
        } else if (line.contains(R"("look")")) {
            std::cout << R"({"jsonrpc":"2.0","id":"p","method":"ping"})" << std::endl;
            reply(R"({"content":[{"type":"text","text":"Seen: )" + variable("COLOUR") + ' ' + variable("API_TOKEN") +
                  ' ' + variable("FUSION_TEST_KEY") + R"(."}]})");
        } else if (line.contains(R"("hang")")) {
            std::ofstream("hanging").close();
            Sleep(600'000);
        } else if (line.contains(R"("die")")) {
            std::cerr << "Out of memory\n";
            return 3;
        }
    }
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    for (const int stream : {0, 1, 2})
        _setmode(stream, _O_BINARY);
    const std::string mode = argc > 1 ? argv[1] : "";
    if (mode == "serve")
        return serve();
    if (mode == "echo") {
        for (const char* word : std::span(argv, argc).subspan(2))
            std::cout << '<' << word << '>';
        std::cout << std::string(std::istreambuf_iterator(std::cin), {});
        return 7;
    }
    std::cout << GetCurrentProcessId() << std::endl;
    Sleep(600'000);
}
