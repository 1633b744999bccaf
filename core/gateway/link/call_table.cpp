#include "core/gateway/link/call_table.h"

#include "core/text/text.h"

#include <QFutureWatcher>

namespace fusion {

Error noAnswer() {
    return {.kind = ErrorKind::Network, .status = 503, .message = Text::tr("The gateway gave no answer. Try again.")};
}

const CallHandler* CallTable::find(std::string_view name) {
    static const CallTable table = [] {
        CallTable made;
        for (const auto handle :
             {handleAgentCalls, handleEvalCalls, handleModelCalls, handleRunCalls, handleSettingsCalls})
            handle(made);
        return made;
    }();
    const auto found = table.handlers_.find(name);
    return found == table.handlers_.end() ? nullptr : &found->second;
}

/// Not by then(): Qt 6.8 runs a continuation twice if it is attached just as another thread finishes the future.
void CallTable::whenFinished(const QFuture<void>& future, QObject& context, const CallHandler::Done& done,
                             const std::function<Parcel()>& answer) {
    const auto finish = [=] { done(future.isCanceled() ? Result<Parcel>(std::unexpect, noAnswer()) : answer()); };
    if (future.isFinished())
        return finish();
    auto* watcher = new QFutureWatcher<void>(&context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, watcher, finish);
    QObject::connect(watcher, &QFutureWatcherBase::finished, watcher, &QObject::deleteLater);
    watcher->setFuture(future);
}

void CallTable::add(std::string_view name, CallHandler handler) {
    if (!handlers_.emplace(name, std::move(handler)).second)
        qFatal() << "Two calls have the name" << QByteArrayView(name);
}

} // namespace fusion
