#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// HTTP/1.1 on loopback, with as little work as can be, so that a benchmark's figures are the gateway's.
namespace fusion::wire {

using Nanoseconds = std::chrono::nanoseconds;

/// The same clock in every process.
inline Nanoseconds now() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

/// The provider writes each token as this mark and the time of writing.
constexpr std::string_view tokenMark = "tk~";
constexpr std::size_t timeDigits = 19;

/// Gives the result of a system call, or throws with its name and errno.
int checked(int result, const char* call);
std::size_t find(std::string_view text, std::string_view part, std::size_t from = 0);
std::int64_t numberAt(std::string_view text, int base = 10);

/// Tells which descriptors have news.
class Poller {
public:
    Poller();
    void watch(int descriptor);
    std::vector<int> wait(std::chrono::milliseconds limit);

private:
    int descriptor_;
};

/// A request or a reply, as far as it has arrived.
struct Message {
    std::string head; ///< In lower case.
    std::string body; ///< Without the framing of chunks.
    bool complete = false;
};

/// Owns a socket, which never blocks and never delays a write.
class Connection {
public:
    explicit Connection(int socket);
    Connection(const Connection&) = delete;
    ~Connection();

    void send(std::string_view bytes);
    /// Writes what is waiting and reads what has come. False once the other side has gone.
    bool advance();
    /// The same, but what has come goes to the other connection unread.
    bool forwardTo(Connection& other);
    const Message& message() const { return message_; }
    void expectNext();

private:
    bool exchange(const auto& received);
    std::size_t write(std::string_view bytes);
    std::size_t take(std::string_view bytes);

    int socket_;
    std::string unsent_;
    std::size_t sent_ = 0;
    std::string unread_;
    Message message_;
    bool chunked_ = false;
    std::size_t due_ = 0; ///< What is left of the body, or of its current chunk.
};

/// On every address of the benchmark's namespace. Port 0 picks a free one, and `port` then holds it.
int listenOn(int& port);
int connectTo(int port);

} // namespace fusion::wire
