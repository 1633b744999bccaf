#pragma once

#include "core/chat/error.h"
#include "core/platform/limited_process.h"
#include "core/time/background.h"

// Agents' work that grows with their input runs here: never on the gateway's or the storage thread, nor in the pool
// that the proxy's requests use. These threads give way to all of those.
namespace fusion {

QThreadPool& agentPool();

template <typename Work, typename... Values>
auto inAgentPool(Work work, Values... values) {
    return inBackground(&agentPool(), [work = std::move(work), ... values = std::move(values)]() mutable {
        lowerThreadPriority();
        // Moved in here, so that this thread frees them too.
        std::tuple<Values...> taken(std::move(values)...);
        return std::apply(work, std::move(taken));
    });
}

/// The future that the step makes of the value, or else the error.
template <typename Value, typename Step>
auto andThen(QFuture<Result<Value>> future, QObject* context, Step step) {
    using Next = decltype(step(std::declval<Value>()).result());
    return whenReady(std::move(future), context,
                     [step = std::move(step)](Result<Value> outcome) {
                         return outcome
                                    ? step(std::move(*outcome))
                                    : QtFuture::makeReadyValueFuture(Next(std::unexpect, std::move(outcome.error())));
                     })
        .unwrap();
}

} // namespace fusion
