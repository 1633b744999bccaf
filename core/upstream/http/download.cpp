#include "core/upstream/http/download.h"

#include "core/text/text.h"
#include "core/upstream/http/transport.h"

namespace fusion {

Download::Download(Transport& transport, HttpRequest request, Milliseconds limit,
                   std::function<void(Result<HttpReply>)> done)
    : transfer_(std::make_unique<Transfer>(transport, std::move(request))), done_(std::move(done)) {
    Transfer* transfer = transfer_.get();
    QObject::connect(transfer, &Transfer::received, transfer, [this](std::string_view bytes) { body_ += bytes; });
    QObject::connect(transfer, &Transfer::ended, transfer, [this](const Result<void>& outcome) {
        finish(
            outcome.transform([&] { return HttpReply{transfer_->status(), transfer_->headers(), std::move(body_)}; }));
    });
    limit_ =
        transport.clock().after(limit, [this, limit] { finish(std::unexpected(noAnswerError(*transfer_, limit))); });
}

void Download::finish(Result<HttpReply> reply) {
    mayBeBilled_ = transfer_->mayBeBilled();
    transfer_.reset();
    limit_.reset();
    std::exchange(done_, {})(std::move(reply));
}

Error noAnswerError(const Transfer& transfer, Milliseconds waited) {
    return {.kind = ErrorKind::Timeout,
            .status = 504,
            .message = Text::tr("%1 did not answer within %2 s.")
                           .arg(transfer.destination(), std::chrono::duration<double>(waited).count()),
            .retryable = true};
}

} // namespace fusion
