#include "app/commands/question_text.h"

#include "app/commands/console.h"
#include "core/chat/document_text.h"
#include "core/platform/process.h"
#include "core/text/strings.h"

#include <QFile>

#include <format>
#include <future>

namespace fusion {
namespace {

constexpr qint64 largestInput = 32 << 20;

std::unexpected<Error> inputFault(std::string_view name, std::string_view sentence) {
    return std::unexpected(invalidRequest(std::format("{} {}", name, sentence)));
}

Result<std::string> textOfInput(QFile& file, const std::string& name) {
    QByteArray bytes;
    for (QByteArray piece; file.isOpen() && bytes.size() <= largestInput && !(piece = file.read(1 << 16)).isEmpty();)
        bytes += piece;
    if (!file.isOpen() || file.error() != QFile::NoError)
        return inputFault(name, "cannot be read: " + file.errorString().toStdString());
    if (bytes.size() > largestInput)
        return inputFault(name, "is larger than 32 MB. Pass only the part that matters.");
    if (trimmed(std::string_view(bytes)).empty())
        return std::string();
    const auto document = readDocumentText(bytes);
    if (!document)
        return inputFault(name, document.error());
    if (!document->warning.empty())
        printNote(std::format("Warning: {} {}", name, document->warning));
    return document->whole();
}

Result<std::string> standardInputText() {
    auto reading = std::async(std::launch::async, [] {
        // By its descriptor: on Windows, Qt takes the end of a piped FILE for an error.
        QFile input;
        std::ignore = input.open(fileno(stdin), QIODevice::ReadOnly);
        return textOfInput(input, "Standard input");
    });
    if (reading.wait_for(std::chrono::seconds(3)) == std::future_status::timeout && !isTerminal(stdin))
        printNote("Waiting for standard input to end. If it is not meant for the question, add </dev/null.");
    return reading.get();
}

std::string quotedInput(std::string_view name, std::string_view text) {
    std::string fence = "```";
    while (text.contains(fence))
        fence += fence;
    // The name stands on the fence's line, where the router does not read either.
    const std::string label = replaced(replaced(std::string(name), "`", "'"), "\n", " ");
    return std::format("\n\n{0}{1}\n{2}{3}{0}", fence, label, text, text.ends_with('\n') ? "" : "\n");
}

} // namespace

Result<std::string> typedQuestion(const Invocation& invocation) {
    const std::string typed = invocation.arguments.join(' ').toStdString();
    Result<std::string> text = typed == "-" || (typed.empty() && hasPipedInput()) ? standardInputText() : typed;
    if (text && trimmed(*text).empty())
        return std::unexpected(invalidRequest("The question is empty. Give it as TEXT, or on standard input."));
    return text;
}

Result<std::string> questionWithInputs(const Invocation& invocation) {
    // Files first: a mistyped name is told before any wait for standard input.
    std::string files;
    for (const QString& path : invocation.values("file")) {
        QFile file(path);
        std::ignore = file.open(QIODevice::ReadOnly);
        const Result<std::string> text = textOfInput(file, path.toStdString());
        if (!text)
            return text;
        files += quotedInput(path.toStdString(), *text);
    }
    const Result<std::string> question = typedQuestion(invocation);
    if (!question)
        return question;
    // Standard input that was the question has ended by now.
    const Result<std::string> piped = hasPipedInput() ? standardInputText() : std::string();
    return piped.transform(
        [&](const std::string& text) { return *question + (text.empty() ? "" : quotedInput({}, text)) + files; });
}

} // namespace fusion
