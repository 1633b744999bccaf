#include "core/protocol/attachments.h"
#include "core/protocol/extras.h"
#include "core/protocol/fitting/steps.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <algorithm>
#include <ranges>

namespace fusion {
namespace {

/// Gives parts the form that one target takes, and notes the first that must not go without it.
class ContentFitter {
public:
    ContentFitter(const Request& request, const Target& target, const Dialect& dialect)
        : target_(target), dialect_(dialect), field_(request.origin == Protocol::Responses ? "input" : "messages") {}

    /// An attachment to the question itself must not go missing unnoticed. Any other must not end the conversation.
    void fit(std::vector<Part>& parts, bool ofQuestion) {
        if (holds<OpaquePart>(parts))
            translate(parts, ofQuestion);
        for (Part& part : parts) {
            if (part.as<ImagePart>() && dialect_.needs(Adjustment::NoImages)) {
                part = textPart(placeholder("image"));
            } else if (auto* result = part.as<ToolResult>()) {
                fit(result->content, false);
                if (result->failed && target_.protocol != Protocol::Messages)
                    result->content.insert(result->content.begin(), textPart(placeholder("failed_result")));
            }
        }
        std::erase_if(parts, [&](const Part& part) {
            const auto* text = part.as<TextPart>();
            return text && (target_.protocol == Protocol::Messages ? trimmed(text->text).empty() : text->text.empty());
        });
    }

    const Result<void>& outcome() const { return outcome_; }

private:
    void translate(std::vector<Part>& parts, bool ofQuestion) {
        for (Part& part : std::exchange(parts, {})) {
            if (!part.as<OpaquePart>() || takesAsItIs(part)) {
                parts.push_back(std::move(part));
                continue;
            }
            std::vector<Part> forms = formsOf(part);
            // A compaction that only its provider can read stands for the whole conversation before it.
            const bool sealed = part.as<OpaquePart>()->isItem && extraText(part.extras, "type") == "compaction";
            if (forms.empty() && (ofQuestion || sealed) && outcome_)
                outcome_ = std::unexpected(refusalOf(part));
            if (forms.empty())
                forms.push_back(noteOn(part));
            if (const json::value& mark = extra(part.extras, "cache_control");
                !mark.is_null() && takesCacheMarks(target_, dialect_))
                forms.back().extras.fields["cache_control"] = mark;
            std::ranges::move(forms, std::back_inserter(parts));
        }
    }

    bool takesAsItIs(const Part& part) const {
        if (part.extras.protocol != target_.protocol)
            return false;
        return !dialect_.needs(Adjustment::NoFiles) ||
               (extraText(part.extras, "type") != "document" && fileParts(part, Protocol::Responses).empty());
    }

    /// A PDF goes as a file, in which a model also sees the figures. One that cannot see is better off with the text.
    std::vector<Part> formsOf(const Part& part) const {
        const bool takesFiles = !dialect_.needs(Adjustment::NoFiles);
        const bool fileFirst = takesFiles && attachedFileOf(part).pdf && !dialect_.needs(Adjustment::NoImages);
        std::vector<Part> plain = fileFirst ? std::vector<Part>() : plainParts(part);
        return plain.empty() && takesFiles ? fileParts(part, target_.protocol) : plain;
    }

    Error refusalOf(const Part& part) const {
        if (const std::optional<FileText>& read = part.as<OpaquePart>()->file; read && !read->fault.empty()) {
            return invalidRequest(Text::tr("%1 does not take this file, and its text cannot be sent instead: %2 %3")
                                      .arg(target_.name, attachmentName(part), read->fault),
                                  field_);
        }
        return invalidRequest(Text::tr("Content of the type %1 cannot be sent to %2 in this form. Send it as text, an "
                                       "image or a PDF's data, or choose another model.")
                                  .arg(extraText(part.extras, "type"), target_.name),
                              field_);
    }

    const Target& target_;
    const Dialect& dialect_;
    std::string field_;
    Result<void> outcome_;
};

/// Claude Code changes this line with every request, and only Anthropic knows to leave it out of the cache key.
void dropBillingLine(Message& system) {
    for (Part& part : system.parts) {
        if (auto* text = part.as<TextPart>(); text && text->text.starts_with("x-anthropic-billing-header:"))
            text->text =
                trimmed(std::string_view(text->text).substr(std::min(text->text.find('\n'), text->text.size())));
    }
}

/// Providers take images and files only from the user.
std::vector<Part> takeMisplaced(Message& message, const Target& target) {
    const auto isMisplaced = [&](const Part& part) {
        const auto* opaque = part.as<OpaquePart>();
        if (opaque && target.protocol == Protocol::Messages)
            return extraText(part.extras, "type") == "document" || extraText(part.extras, "type") == "image";
        return opaque ? !opaque->isItem : part.as<ImagePart>() != nullptr;
    };
    std::vector<Part> misplaced;
    if (message.speaker == Speaker::User)
        return misplaced;
    std::ranges::copy_if(message.parts, std::back_inserter(misplaced), isMisplaced);
    std::erase_if(message.parts, isMisplaced);
    return misplaced;
}

} // namespace

Result<void> fitContent(FittedRequest& request, const Target& target) {
    std::vector<Message>& messages = request.messages;
    ContentFitter fitter(request, target, request.dialect);
    bool ofQuestion = true;
    for (std::size_t index = messages.size(); index-- > 0;) {
        Message& message = messages[index];
        ofQuestion = ofQuestion && message.speaker != Speaker::Assistant;
        if (message.speaker == Speaker::System && (target.protocol != Protocol::Messages || !isClaude(target)))
            dropBillingLine(message);
        fitter.fit(message.parts, ofQuestion);
        if (std::vector<Part> moved = takeMisplaced(message, target); !moved.empty()) {
            moved.insert(moved.begin(), textPart(placeholder("of_message_above")));
            messages.insert(messages.begin() + static_cast<std::ptrdiff_t>(index) + 1,
                            {Speaker::User, std::move(moved)});
        }
    }
    return fitter.outcome();
}

} // namespace fusion
