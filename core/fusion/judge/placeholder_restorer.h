#pragma once

#include "core/chat/error.h"
#include "core/chat/reply.h"
#include "core/chat/request.h"
#include "core/config/secrets/redactor.h"

namespace fusion {

/// Advisers quote placeholders, and the acting model may copy one. This turns them back into the secrets that the
/// client's own request holds, and into no others. The request is searched only once a placeholder has come.
class PlaceholderRestorer {
public:
    PlaceholderRestorer() = default;
    PlaceholderRestorer(Redactor redactor, std::shared_ptr<const Request> request);

    /// For streamed text. What may be the start of a placeholder is held back until the next piece.
    std::string read(std::string_view piece);
    std::string finish();

    /// Restores the text and the tool calls. Reasoning may be signed, so it stays as it is.
    /// Fails if a tool call would write a placeholder where a secret belongs.
    Result<Reply> restore(Reply reply);

private:
    struct Search {
        FoundSecrets secrets;
        std::vector<std::string_view> toolOutput; ///< A file may really hold a placeholder.
    };

    const Search& searched();
    std::string restoredText(std::string text);

    Redactor redactor_;
    std::shared_ptr<const Request> request_;
    std::optional<Search> search_;
    std::string held_;
};

} // namespace fusion
