#pragma once

#include "core/chat/request.h"
#include "core/config/settings.h"

namespace fusion {

/// A request as advising workers may see it: attachments are text, and secrets are placeholders.
struct WorkerView {
    Request request;
    std::vector<std::string> warnings; ///< For the run: what the workers cannot be shown.
};

/// Takes out what a coding client tells its own model, and leaves what the person, the project and the tools said.
void dropClientBoilerplate(Request& request);

/// Made once for all of a panel's workers. It reads PDFs, so it is not for the gateway's thread.
WorkerView workerViewOf(Request request, const SettingsVersion& settings);

} // namespace fusion
