#pragma once

#include "core/server/backend.h"

namespace fusion {

class HttpResponse;

/// POST /v1/embeddings: passed to the real model that it names.
void serveEmbeddings(Backend& backend, HttpResponse& reply, std::string_view body);

} // namespace fusion
