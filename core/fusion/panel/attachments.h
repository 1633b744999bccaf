#pragma once

#include "core/chat/message.h"

namespace fusion {

/// Whether a part of a user's message or a tool's result is a file, or other content that only its protocol has.
bool isAttachment(const Part& part);

struct ReadAttachment {
    Part part;           ///< What any model can take in its place: its text under its name, or an image.
    std::string warning; ///< Names the file and the cause, if any of it could not be read.
};

/// A PDF can take seconds.
ReadAttachment readAttachment(const Part& part);

} // namespace fusion
