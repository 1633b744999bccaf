#include "benchmarks/speed/wire/provider.h"

#include "benchmarks/speed/wire/connection.h"

#include <sys/socket.h>
#include <sys/timerfd.h>

#include <cstdio>
#include <format>
#include <map>
#include <set>

namespace fusion::wire {
namespace {

constexpr std::string_view replyFields = R"("id":"chatcmpl-1","created":1700000000,"model":"model-0")";

std::string newToken() {
    return std::format("{}{:0{}} ", tokenMark, now().count(), timeDigits);
}

std::string usageOf(std::int64_t tokens) {
    return std::format(R"("usage":{{"prompt_tokens":100,"completion_tokens":{},"total_tokens":{}}})", tokens,
                       tokens + 100);
}

std::string wholeReply(std::string_view status, std::string_view body) {
    return std::format("HTTP/1.1 {}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{}", status,
                       body.size(), body);
}

std::string eventChunk(std::string_view data) {
    return std::format("{:x}\r\ndata: {}\n\n\r\n", data.size() + 8, data);
}

std::string choicesChunk(std::string_view choices) {
    return eventChunk(std::format(R"({{{},"object":"chat.completion.chunk","choices":{}}})", replyFields, choices));
}

std::string deltaChunk(std::string_view delta, std::string_view finish = "null") {
    return choicesChunk(std::format(R"([{{"index":0,"delta":{{{}}},"finish_reason":{}}}])", delta, finish));
}

std::string completion(std::int64_t tokens) {
    std::string text;
    for (std::int64_t count = 0; count < tokens; ++count)
        text += newToken();
    return std::format(R"({{{},"object":"chat.completion","choices":[{{"index":0,"finish_reason":"stop",)"
                       R"("message":{{"role":"assistant","content":"{}"}}}}],{}}})",
                       replyFields, text, usageOf(tokens));
}

std::string modelList(std::int64_t count) {
    std::string entries;
    for (std::int64_t number = 0; number < count; ++number) {
        entries += std::format(R"({}{{"id":"model-{}","object":"model","context_length":4000000}})",
                               number > 0 ? "," : "", number);
    }
    return std::format(R"({{"object":"list","data":[{}]}})", entries);
}

bool asksForStream(std::string_view body) {
    constexpr std::string_view key = R"("stream":)";
    const std::size_t start = find(body, key);
    return start != body.npos && body.substr(start + key.size(), 5).contains("true");
}

class Provider {
public:
    [[noreturn]] void serve();

private:
    struct Caller {
        explicit Caller(int socket) : connection(socket) {}
        Connection connection;
        std::int64_t tokens = 0;
        std::int64_t written = 0;
        Nanoseconds gap{};
        Nanoseconds nextAt{};
    };

    void attend(int socket);
    void answer(int socket, Caller& caller);
    void stream(int socket, Caller& caller, std::string bytes);
    void writeDueTokens();

    Poller poller_;
    int timer_ = checked(timerfd_create(CLOCK_MONOTONIC, 0), "timerfd_create");
    std::map<int, Caller> callers_;
    std::set<std::pair<Nanoseconds, int>> schedule_;
};

void Provider::serve() {
    int port = 0;
    const int listener = listenOn(port);
    poller_.watch(listener);
    poller_.watch(timer_);
    std::printf("%d\n", port);
    std::fflush(stdout);
    for (;;) {
        for (const int ready : poller_.wait(std::chrono::hours(1))) {
            if (ready != listener) {
                attend(ready);
                continue;
            }
            for (int socket = 0; (socket = accept(listener, nullptr, nullptr)) >= 0;) {
                callers_.try_emplace(socket, socket);
                poller_.watch(socket);
            }
        }
        writeDueTokens();
    }
}

void Provider::attend(int socket) {
    const auto found = callers_.find(socket);
    if (found == callers_.end())
        return;
    Caller& caller = found->second;
    if (!caller.connection.advance()) {
        schedule_.erase({caller.nextAt, socket});
        callers_.erase(found);
    } else if (caller.connection.message().complete) {
        answer(socket, caller);
        caller.connection.expectNext();
    }
}

void Provider::answer(int socket, Caller& caller) {
    const std::string_view head = caller.connection.message().head;
    const std::string_view body = caller.connection.message().body;
    if (head.starts_with("get /"))
        return caller.connection.send(wholeReply("200 OK", modelList(numberAt(head.substr(5)))));
    if (head.contains("/down/"))
        return caller.connection.send(wholeReply("503 Unavailable", R"({"error":{"message":"Down"}})"));
    const std::size_t start = find(body, "[[tokens=");
    if (start == body.npos || !head.contains("/chat/completions ")) {
        return caller.connection.send(
            wholeReply("400 Bad Request", R"({"error":{"message":"The mock takes only scripted Chat Completions"}})"));
    }
    const std::string_view script = body.substr(start);
    caller.tokens = numberAt(script.substr(script.find('=') + 1));
    if (!asksForStream(body))
        return caller.connection.send(wholeReply("200 OK", completion(caller.tokens)));
    caller.gap = std::chrono::microseconds(numberAt(script.substr(script.find('=', script.find(' ')) + 1)));
    caller.written = 0;
    caller.nextAt = now();
    stream(socket, caller,
           "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n" +
               deltaChunk(R"("role":"assistant","content":"")"));
}

void Provider::stream(int socket, Caller& caller, std::string bytes) {
    do {
        bytes += deltaChunk(std::format(R"("content":"{}")", newToken()));
    } while (++caller.written < caller.tokens && caller.gap.count() == 0);
    if (caller.written < caller.tokens)
        schedule_.emplace(caller.nextAt += caller.gap, socket);
    else
        bytes += deltaChunk("", R"("stop")") + choicesChunk("[]," + usageOf(caller.tokens)) + eventChunk("[DONE]") +
                 "0\r\n\r\n";
    caller.connection.send(bytes);
}

void Provider::writeDueTokens() {
    while (!schedule_.empty() && schedule_.begin()->first <= now()) {
        const int socket = schedule_.extract(schedule_.begin()).value().second;
        stream(socket, callers_.at(socket), {});
    }
    if (schedule_.empty())
        return;
    const auto [seconds, rest] = std::lldiv(schedule_.begin()->first.count(), 1'000'000'000);
    const itimerspec next{.it_value = {.tv_sec = seconds, .tv_nsec = rest}};
    checked(timerfd_settime(timer_, TFD_TIMER_ABSTIME, &next, nullptr), "timerfd_settime");
}

} // namespace

void provide() {
    Provider().serve();
}

} // namespace fusion::wire
