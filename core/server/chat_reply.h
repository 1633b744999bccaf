#pragma once

#include "core/protocol/client_codec.h"

#include <QObject>
#include <QPointer>

namespace fusion {

class HttpResponse;
class Pipeline;

/// Names the run in the reply's head, and cancels it when the client leaves.
void tieToClient(Pipeline& pipeline, HttpResponse& reply);

/// Carries a pipeline's output to its client, in the client's protocol, and cancels the pipeline when the
/// client leaves. Its HttpResponse owns it.
class ChatReply : public QObject {
public:
    struct Form {
        bool stream = false;
        bool takesCompactionCue = false;
        bool misreads429 = false; ///< So the refusal at a limit goes inside a stream, where it takes an error as final.
    };
    static Form formFor(const Request& request);

    ChatReply(HttpResponse& reply, Pipeline& pipeline, std::unique_ptr<ReplyWriter> writer, Form form, Clock& clock);

private:
    void beginStream();
    void keepAlive();
    void finish(const Result<Reply>& result);
    void nameRoute();

    HttpResponse& reply_;
    QPointer<Pipeline> pipeline_;
    std::unique_ptr<ReplyWriter> writer_;
    Form form_;
    Clock& clock_;
    Alarm nextKeepAlive_;
    SteadyTime flushedAt_;
};

} // namespace fusion
