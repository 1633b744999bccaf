#pragma once

#include "core/time/clock.h"

#include <QPointer>

#include <map>
#include <string>

namespace fusion {

class Gateway;
class HttpResponse;

inline constexpr const char* linkKeyHeader = "x-fusion-link-key";
inline constexpr const char* linkSessionHeader = "x-fusion-link-session";
constexpr Milliseconds linkHeartbeat = std::chrono::seconds(5);

/// Serves windows in other processes. GET /admin/link streams news and answers, a line of JSON each, and
/// POST /admin/link/calls takes one call. The gateway owns it, on the gateway's thread.
class LinkRoutes {
public:
    LinkRoutes(Gateway& gateway, Clock& clock);

    /// A window sees the providers' keys and can change the settings, which the admin key alone does not allow.
    /// So it must also show this one, which only the data folder holds.
    const std::string& key() const { return key_; }
    void serve(HttpResponse& reply, std::string_view body);

private:
    class Session;

    Gateway& gateway_;
    Clock& clock_;
    std::string key_;
    std::map<std::string, QPointer<QObject>> sessions_;
};

} // namespace fusion
