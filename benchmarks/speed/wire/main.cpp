// The two ends of the benchmark, the mock provider and the client that times a gateway, and a relay to compare with.
#include "benchmarks/speed/wire/load.h"
#include "benchmarks/speed/wire/provider.h"
#include "benchmarks/speed/wire/relay.h"

#include <format>
#include <iostream>
#include <sstream>

namespace fusion::wire {
namespace {

double inMilliseconds(Nanoseconds time) {
    return std::chrono::duration<double, std::milli>(time).count();
}

std::string jsonList(const std::vector<Nanoseconds>& times) {
    std::string list;
    for (const Nanoseconds time : times)
        list += std::format("{}{}", list.empty() ? "" : ",", inMilliseconds(time));
    return '[' + list + ']';
}

int run(const std::vector<std::string_view>& words) {
    if (words.size() == 1 && words[0] == "provide")
        provide();
    if (words.size() == 2 && words[0] == "relay")
        relay(static_cast<int>(numberAt(words[1])));
    if (words.size() != 6 || words[0] != "load") {
        std::cerr << "Usage: wire provide\n       wire relay PORT\n"
                     "       wire load PORT CONNECTIONS REQUESTS MILLISECONDS TOKENS <REQUEST\n";
        return 2;
    }
    std::ios::sync_with_stdio(false);
    std::ostringstream request;
    request << std::cin.rdbuf();
    const Timings timings = apply({.port = static_cast<int>(numberAt(words[1])),
                                   .connections = numberAt(words[2]),
                                   .requests = numberAt(words[3]),
                                   .duration = std::chrono::milliseconds(numberAt(words[4])),
                                   .tokens = numberAt(words[5]),
                                   .request = std::move(request).str()});
    std::cerr << timings.firstFailure;
    std::cout << std::format(
        R"({{"replies":{},"firstTokens":{},"laterTokens":{},"elapsed":{},"mostStreams":{},"failures":{}}})",
        jsonList(timings.replies), jsonList(timings.firstTokens), jsonList(timings.laterTokens),
        inMilliseconds(timings.elapsed), timings.mostStreams, timings.failures);
    return 0;
}

} // namespace
} // namespace fusion::wire

int main(int argc, char** argv) {
    try {
        return fusion::wire::run({argv + 1, argv + argc});
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
