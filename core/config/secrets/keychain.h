#pragma once

#include "core/chat/error.h"

#include <QFuture>

// The system keychain. It may ask the user for a password first, so an answer can take any time.
// Any thread may call these.
namespace fusion {

QFuture<Result<std::string>> readKeychain(const std::string& id);
QFuture<Result<void>> writeKeychain(const std::string& id, const std::string& key);

} // namespace fusion
