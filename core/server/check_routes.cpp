#include "core/server/check_routes.h"

#include "core/fusion/settings_check.h"
#include "core/server/http_response.h"

namespace fusion {

void serveCheck(Backend& backend, HttpResponse& reply, std::string_view) {
    checkSettings(backend.upstream, backend.settings).then(&reply, [&reply](const json::object& outcome) {
        reply.send(outcome);
    });
}

} // namespace fusion
