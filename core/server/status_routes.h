#pragma once

#include "core/server/backend.h"

// The admin routes that say what the gateway is doing, and what it has spent.
namespace fusion {

class HttpResponse;

void serveStatus(Backend& backend, HttpResponse& reply, std::string_view body);
void serveUsage(Backend& backend, HttpResponse& reply, std::string_view body);

} // namespace fusion
