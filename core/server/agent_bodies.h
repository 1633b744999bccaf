#pragma once

#include "core/agents/execution/execution.h"
#include "core/server/multipart.h"

// What the requests to the agents' routes hold. A large body takes a while to read.
namespace fusion {

/// An empty body reads as null.
Result<json::value> readJsonBody(const QByteArray& body);

/// The inputs and the version of a run, from JSON or from form data.
Result<AgentRunRequest> readAgentRunRequest(std::string_view contentType, const QByteArray& body);

/// The one file of a form, or JSON with `filename` and either `text` or `base64`.
Result<FormField> readUpload(std::string_view contentType, const QByteArray& body);

} // namespace fusion
