#pragma once

#include "core/chat/error.h"
#include "core/config/settings.h"
#include "core/server/request_head.h"

namespace fusion {

/// Why a request may not pass: its Host, its Origin, a loop through this gateway, or its key.
std::optional<Error> findAccessFault(const RequestHead& head, const ServerSettings& settings,
                                     std::string_view instanceId);

/// Which of `server.keys` the request presents, if any.
std::string clientKeyName(const RequestHead& head, const ServerSettings& settings);

bool isAllowedOrigin(std::string_view origin, const ServerSettings& settings);

} // namespace fusion
