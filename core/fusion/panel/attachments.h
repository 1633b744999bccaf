#pragma once

#include "core/chat/request.h"

namespace fusion {

/// Whether it holds files whose text readFiles() has yet to find.
bool holdsUnreadFiles(const Request& request);

/// Gives each attached file its text, for the estimate of tokens and for models that take no files. A PDF can take
/// seconds, so this is not for the gateway's thread. A conversation's files are read once, not at each of its steps.
Request withFilesRead(Request request);

/// Whether a part of a user's message or a tool's result is a file, or other content that only its protocol has.
bool isAttachment(const Part& part);

struct ReadAttachment {
    std::vector<Part> parts; ///< What a worker gets in its place: its text under its name, and its images.
    std::string warning;     ///< Names the file and the cause, if any of it could not be read.
};

/// Of a request whose files have been read.
ReadAttachment readAttachment(const Part& part);

} // namespace fusion
