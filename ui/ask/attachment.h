#pragma once

#include "core/chat/error.h"
#include "core/text/json.h"

#include <QString>

namespace fusion {

/// A file that goes with a question, in a form that any provider takes: text, or else an image.
struct Attachment {
    QString name;
    std::string text;
    std::string imageUrl; ///< A data URL.
    std::string warning;  ///< Of what could not be read, such as scanned pages.
};

/// Of text, a PDF, a Word document or an image. These two can take seconds, so they are not for the window's thread.
Result<Attachment> attachmentFrom(const QString& name, const QByteArray& bytes);
Result<Attachment> attachmentFromFile(const QString& path, int mostMegabytes);

/// As a message of Chat Completions.
json::value questionMessage(const std::string& question, const std::vector<Attachment>& attachments);

} // namespace fusion
