#pragma once

#include "core/server/backend.h"

namespace fusion {

class HttpResponse;

/// Checks every provider, so that the calls of `check` pass this gateway's budget.
void serveCheck(Backend& backend, HttpResponse& reply, std::string_view body);

} // namespace fusion
