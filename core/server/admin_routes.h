#pragma once

#include "core/server/backend.h"

// The routes that take the admin key. The command line is built on them.
namespace fusion {

class HttpResponse;

void serveRuns(Backend& backend, HttpResponse& reply, std::string_view body);
void serveRun(Backend& backend, HttpResponse& reply, std::string_view body);
void serveModelFacts(Backend& backend, HttpResponse& reply, std::string_view body);
void serveRoutePreview(Backend& backend, HttpResponse& reply, std::string_view body);
void serveQuestion(Backend& backend, HttpResponse& reply, std::string_view body);

} // namespace fusion
