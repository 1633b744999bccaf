#pragma once

#include "core/server/backend.h"
#include "core/server/http_server.h"

namespace fusion {

/// Guards access, and hands each request to its route. The gateway owns it, on the gateway's thread.
class Server final : public HttpServer {
public:
    explicit Server(Backend& backend) : HttpServer(backend.clock), backend_(backend) {}

    std::int64_t maxBodyBytes() const override;
    std::optional<Error> findFault(const RequestHead& head) const override;
    void serve(HttpResponse& reply) override;

private:
    Backend& backend_;
};

} // namespace fusion
