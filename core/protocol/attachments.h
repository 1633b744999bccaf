#pragma once

#include "core/chat/message.h"

#include <QByteArray>

// Files, and other content that each protocol spells in its own way. All of these take an OpaquePart.
namespace fusion {

/// A file in no protocol's terms. It points into its part.
struct AttachedFile {
    std::string_view name;
    std::string_view data; ///< Base64, or a data URL.
    std::string_view url;
    std::string_view id; ///< Of an upload to an OpenAI-style provider.
    bool pdf = false;

    QByteArray bytes() const;
};

/// Empty if the part is no file.
AttachedFile attachedFileOf(const Part& part);

/// Its name, or else its type.
std::string_view attachmentName(const Part& part);

/// The file as this protocol spells it. Empty if that has no form for it.
std::vector<Part> fileParts(const Part& part, Protocol protocol);

/// What any model can take in its place: its text under its name, and its images. Empty if it has neither. A PDF has
/// text only once it has been read.
std::vector<Part> plainParts(const Part& part);

/// A note that shows its fields, all but encoded data.
Part noteOn(const Part& part);

} // namespace fusion
