#pragma once

#include "core/chat/error.h"
#include "core/server/backend.h"

// The routes that take the client key.
namespace fusion {

class HttpResponse;

void serveChat(Backend& backend, HttpResponse& reply, std::string_view body);
void serveCompaction(Backend& backend, HttpResponse& reply, std::string_view body);
void serveTokenCount(Backend& backend, HttpResponse& reply, std::string_view body);
void serveModels(Backend& backend, HttpResponse& reply, std::string_view body);
void serveModel(Backend& backend, HttpResponse& reply, std::string_view body);

/// Why no run can start now, if so. `waitingRuns` are those of the same kind that the dispatcher may not know of yet.
std::optional<Error> findAdmissionFault(const Backend& backend, int waitingRuns = 0);

/// Takes the step once every provider's list has arrived or failed, or after 15 s, if the client is still there.
void whenModelsAreKnown(Backend& backend, HttpResponse& reply, const std::function<void()>& step);

} // namespace fusion
