#include "core/server/check_routes.h"

#include "core/server/http_response.h"
#include "core/upstream/calls/provider_check.h"

namespace fusion {

void serveCheck(Backend& backend, HttpResponse& reply, std::string_view) {
    checkProviders(backend.upstream, backend.settings).then(&reply, [&reply](const json::array& providers) {
        reply.send(json::object{{"providers", providers}});
    });
}

} // namespace fusion
