#include "benchmarks/speed/wire/relay.h"

#include "benchmarks/speed/wire/connection.h"

#include <sys/socket.h>

#include <cstdio>
#include <map>

namespace fusion::wire {

void relay(int providerPort) {
    struct End {
        End(int socket, int otherSocket) : connection(socket), other(otherSocket) {}
        Connection connection;
        int other;
    };
    std::map<int, End> ends;
    Poller poller;
    int port = 0;
    const int listener = listenOn(port);
    poller.watch(listener);
    std::printf("%d\n", port);
    std::fflush(stdout);
    for (;;) {
        for (const int ready : poller.wait(std::chrono::hours(1))) {
            for (int client = 0; ready == listener && (client = accept(listener, nullptr, nullptr)) >= 0;) {
                const int provider = connectTo(providerPort);
                ends.try_emplace(client, client, provider);
                ends.try_emplace(provider, provider, client);
                poller.watch(client);
                poller.watch(provider);
            }
            const auto end = ends.find(ready);
            if (end == ends.end())
                continue;
            const int other = end->second.other;
            if (!end->second.connection.forwardTo(ends.at(other).connection)) {
                ends.erase(ready);
                ends.erase(other);
            }
        }
    }
}

} // namespace fusion::wire
