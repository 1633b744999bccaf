#pragma once

#include "core/time/clock.h"
#include "core/upstream/http/transfer.h"

namespace fusion {

struct HttpReply {
    int status = 0;
    Headers headers;
    std::string body;
};

/// A reply that is wanted whole, within a time limit. Its creator owns it, and may destroy it inside `done`.
class Download {
public:
    Download(Transport& transport, HttpRequest request, Milliseconds limit,
             std::function<void(Result<HttpReply>)> done);

    bool mayBeBilled() const { return transfer_ ? transfer_->mayBeBilled() : mayBeBilled_; }

private:
    void finish(Result<HttpReply> reply);

    std::unique_ptr<Transfer> transfer_;
    std::function<void(Result<HttpReply>)> done_;
    std::string body_;
    Alarm limit_;
    bool mayBeBilled_ = false;
};

/// For a server that has not answered in this time.
Error noAnswerError(const Transfer& transfer, Milliseconds waited);

} // namespace fusion
