#include "benchmarks/speed/wire/load.h"

#include <format>
#include <map>
#include <stdexcept>

namespace fusion::wire {
namespace {

constexpr std::string_view serialMark = "[[serial";
constexpr std::chrono::seconds patience(60);

class Driver {
public:
    explicit Driver(Load load) : load_(std::move(load)), serialAt_(find(load_.request, serialMark)) {
        if (serialAt_ == std::string::npos)
            throw std::invalid_argument("The request has no room for a serial number");
    }
    Timings run();

private:
    struct Client {
        explicit Client(int socket) : connection(socket) {}
        Connection connection;
        Nanoseconds sentAt{};
        std::size_t scanned = 0;
        std::int64_t tokens = 0;
    };

    bool wantsMore() const { return sent_ < load_.requests && now() - start_ < load_.duration; }
    Client& open();
    void ask(Client& client);
    void attend(int socket);
    void scanTokens(Client& client, Nanoseconds arrival);
    void fail(std::string_view cause, std::int64_t count = 1);

    Load load_;
    std::size_t serialAt_;
    Poller poller_;
    std::map<int, Client> clients_;
    Timings timings_;
    Nanoseconds start_{};
    std::int64_t sent_ = 0;
    std::int64_t streams_ = 0;
};

Timings Driver::run() {
    while (std::ssize(clients_) < std::min(load_.connections, load_.requests))
        open();
    start_ = now();
    for (auto& [socket, client] : clients_)
        ask(client);
    while (!clients_.empty()) {
        const std::vector<int> ready = poller_.wait(patience);
        if (ready.empty()) {
            fail(std::format("No reply for {} s", patience.count()), std::ssize(clients_));
            break;
        }
        for (const int socket : ready)
            attend(socket);
    }
    timings_.elapsed = now() - start_;
    return std::move(timings_);
}

Driver::Client& Driver::open() {
    const int socket = connectTo(load_.port);
    poller_.watch(socket);
    return clients_.try_emplace(socket, socket).first->second;
}

void Driver::ask(Client& client) {
    ++sent_;
    client.connection.expectNext();
    client.scanned = 0;
    client.tokens = 0;
    std::format_to(&load_.request[serialAt_ + serialMark.size()], "{:0{}}", now().count(), timeDigits);
    client.sentAt = now();
    client.connection.send(load_.request);
}

void Driver::attend(int socket) {
    Client& client = clients_.at(socket);
    const bool connected = client.connection.advance();
    const Nanoseconds arrival = now();
    const Message& reply = client.connection.message();
    scanTokens(client, arrival);
    if (connected && !reply.complete)
        return;

    streams_ -= client.tokens > 0 ? 1 : 0;
    if (!reply.complete)
        fail("The connection closed before the reply's end");
    else if (!reply.head.starts_with("http/1.1 200"))
        fail(std::format("Status {}: {}", reply.head.substr(9, 3), reply.body));
    else if (client.tokens != load_.tokens)
        fail(std::format("{} of {} tokens: {}", client.tokens, load_.tokens, reply.body));
    else
        timings_.replies.push_back(arrival - client.sentAt);

    if (wantsMore() && connected && !reply.head.contains("\nconnection: close"))
        return ask(client);
    clients_.erase(socket);
    if (wantsMore())
        ask(open());
}

void Driver::scanTokens(Client& client, Nanoseconds arrival) {
    const std::string_view body = client.connection.message().body;
    for (;;) {
        const std::size_t mark = find(body, tokenMark, client.scanned);
        if (mark == body.npos || mark + tokenMark.size() + timeDigits > body.size())
            return;
        client.scanned = mark + tokenMark.size();
        const Nanoseconds writtenAt(numberAt(body.substr(client.scanned, timeDigits)));
        if (writtenAt < client.sentAt)
            continue;
        if (++client.tokens == 1) {
            timings_.firstTokens.push_back(arrival - client.sentAt);
            timings_.mostStreams = std::max(timings_.mostStreams, ++streams_);
        } else if (load_.connections == 1) {
            timings_.laterTokens.push_back(arrival - writtenAt);
        }
    }
}

void Driver::fail(std::string_view cause, std::int64_t count) {
    if (timings_.failures == 0)
        timings_.firstFailure = cause;
    timings_.failures += count;
}

} // namespace

Timings apply(Load load) {
    return Driver(std::move(load)).run();
}

} // namespace fusion::wire
