#pragma once

#include "core/server/backend.h"

namespace fusion {

class HttpResponse;

/// POST /admin/consult, which `fusion-gateway mcp` calls: lines of JSON with `progress`, and last `answer` or `error`.
void serveConsultation(Backend& backend, HttpResponse& reply, std::string_view body);

} // namespace fusion
