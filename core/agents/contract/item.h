#pragma once

#include "core/agents/contract/contract.h"
#include "core/chat/document_text.h"

#include <QByteArray>

namespace fusion {

/// The value of one slot in one run: JSON, or a file.
struct Item {
    std::string key;
    SlotType type = SlotType::Text;
    json::value value;
    std::string filename;
    std::string mediaType;
    std::string sha256; ///< Its name in the file store, which also holds the JSON of a long value. Else empty.
    std::int64_t size = 0;
    QByteArray bytes;    ///< Of what the file store holds. Only while the run lasts.
    std::string warning; ///< Of an input that was just read.

    bool isFile() const { return !sha256.empty() && (type == SlotType::File || type == SlotType::Image); }
    /// A long value that has not been read from where it is stored.
    bool isLeftOut() const { return !isFile() && size > 0 && value.is_null(); }
};

/// A long value becomes bytes, which cost nothing to copy and stay out of the database.
Item valueItem(const Slot& slot, json::value value);

/// The name is made fit to show and to save under.
Item fileItem(const Slot& slot, std::string_view filename, std::string mediaType, QByteArray bytes);

/// The last part of a name that a stranger may have chosen, without control characters. Never empty.
std::string plainFilename(std::string_view name, std::string_view otherwise);

} // namespace fusion
