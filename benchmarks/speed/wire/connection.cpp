#include "benchmarks/speed/wire/connection.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <system_error>

namespace fusion::wire {
namespace {

sockaddr_in loopback(int port) {
    return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

std::string_view headerValue(std::string_view head, std::string_view name) {
    const std::size_t start = head.find(name);
    return start == head.npos ? "" : head.substr(head.find_first_not_of(' ', start + name.size()));
}

} // namespace

int checked(int result, const char* call) {
    if (result < 0)
        throw std::system_error(errno, std::generic_category(), call);
    return result;
}

std::size_t find(std::string_view text, std::string_view part, std::size_t from) {
    // On a large body memmem is many times quicker than string_view's search.
    const void* found = memmem(text.data() + from, text.size() - from, part.data(), part.size());
    return found ? static_cast<const char*>(found) - text.data() : text.npos;
}

std::int64_t numberAt(std::string_view text, int base) {
    std::int64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number, base);
    return number;
}

Poller::Poller() : descriptor_(checked(epoll_create1(0), "epoll_create1")) {}

void Poller::watch(int descriptor) {
    epoll_event event{.events = EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, .data = {.fd = descriptor}};
    checked(epoll_ctl(descriptor_, EPOLL_CTL_ADD, descriptor, &event), "epoll_ctl");
}

std::vector<int> Poller::wait(std::chrono::milliseconds limit) {
    std::array<epoll_event, 128> events;
    const int count = epoll_wait(descriptor_, events.data(), events.size(), static_cast<int>(limit.count()));
    std::vector<int> ready(std::max(count, 0));
    std::ranges::transform(events.begin(), events.begin() + ready.size(), ready.begin(),
                           [](const epoll_event& event) { return event.data.fd; });
    return ready;
}

Connection::Connection(int socket) : socket_(socket) {
    const int on = 1;
    checked(setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on), "setsockopt");
}

Connection::~Connection() {
    close(socket_);
}

std::size_t Connection::write(std::string_view bytes) {
    return std::max<ssize_t>(0, ::send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL));
}

void Connection::send(std::string_view bytes) {
    unsent_.append(unsent_.empty() ? bytes.substr(write(bytes)) : bytes);
}

bool Connection::exchange(const auto& received) {
    if (!unsent_.empty()) {
        sent_ += write(std::string_view(unsent_).substr(sent_));
        if (sent_ == unsent_.size()) {
            unsent_.clear();
            sent_ = 0;
        }
    }
    static std::array<char, 1 << 18> buffer;
    for (;;) {
        const ssize_t count = recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT);
        if (count <= 0)
            return count < 0 && errno == EAGAIN;
        received(std::string_view(buffer.data(), count));
    }
}

bool Connection::forwardTo(Connection& other) {
    return exchange([&](std::string_view bytes) { other.send(bytes); });
}

bool Connection::advance() {
    return exchange([this](std::string_view rest) {
        if (!unread_.empty())
            rest = unread_.append(rest);
        while (const std::size_t taken = message_.complete ? 0 : take(rest))
            rest.remove_prefix(taken);
        unread_ = std::string(rest);
    });
}

/// Takes the head, a chunk's size or a piece of the body. Gives 0 when it needs more bytes.
std::size_t Connection::take(std::string_view bytes) {
    if (message_.head.empty()) {
        const std::size_t end = bytes.find("\r\n\r\n");
        if (end == bytes.npos)
            return 0;
        message_.head = bytes.substr(0, end + 2);
        for (char& letter : message_.head)
            letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
        chunked_ = headerValue(message_.head, "\ntransfer-encoding:").starts_with("chunked");
        due_ = numberAt(headerValue(message_.head, "\ncontent-length:"));
        message_.complete = !chunked_ && due_ == 0;
        return end + 4;
    }
    if (due_ > 0) {
        const std::string_view piece = bytes.substr(0, due_);
        message_.body.append(piece);
        due_ -= piece.size();
        message_.complete = !chunked_ && due_ == 0;
        return piece.size();
    }
    const std::size_t end = bytes.find("\r\n");
    if (end == bytes.npos)
        return 0;
    if (end == 0)
        return 2;
    due_ = numberAt(bytes, 16);
    message_.complete = due_ == 0 && bytes.size() >= end + 4;
    return due_ > 0 ? end + 2 : message_.complete ? end + 4 : 0;
}

void Connection::expectNext() {
    message_.head.clear();
    message_.body.clear();
    message_.complete = false;
}

int listenOn(int& port) {
    const int listener = checked(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0), "socket");
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port)};
    socklen_t size = sizeof address;
    checked(bind(listener, reinterpret_cast<sockaddr*>(&address), size), "bind");
    checked(listen(listener, SOMAXCONN), "listen");
    checked(getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
    port = ntohs(address.sin_port);
    return listener;
}

int connectTo(int port) {
    const int client = checked(socket(AF_INET, SOCK_STREAM, 0), "socket");
    const sockaddr_in address = loopback(port);
    checked(connect(client, reinterpret_cast<const sockaddr*>(&address), sizeof address), "connect");
    return client;
}

} // namespace fusion::wire
