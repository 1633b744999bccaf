#pragma once

#include <QAbstractEventDispatcher>
#include <QFutureWatcher>
#include <QPromise>
#include <QtConcurrentRun>

#include <memory>

// Qt 6.8 runs a continuation twice if it is attached just as another thread finishes the future. So a future that
// another thread finishes goes through here before then() is called on it.
namespace fusion {

/// The same result, which arrives through this thread's event loop. It is moved out of the future given.
template <typename Value>
QFuture<Value> onThisThread(const QFuture<Value>& future) {
    auto promise = std::make_shared<QPromise<Value>>();
    promise->start();
    auto* watcher = new QFutureWatcher<Value>(QAbstractEventDispatcher::instance());
    QObject::connect(watcher, &QFutureWatcherBase::finished, watcher, [watcher, promise] {
        if (watcher->isCanceled())
            promise->future().cancel();
        else
            promise->addResult(watcher->future().takeResult());
        promise->finish();
        watcher->deleteLater();
    });
    watcher->setFuture(future);
    return promise->future();
}

/// Takes what QtConcurrent::run() takes.
template <typename... Arguments>
auto inBackground(Arguments&&... arguments) {
    return onThisThread(QtConcurrent::run(std::forward<Arguments>(arguments)...));
}

/// Gives the step the result, on the context's thread. Unlike QFuture::then(), it does not copy it.
template <typename Value, typename Step>
auto whenReady(QFuture<Value> future, QObject* context, Step step) {
    return future.then(context, [step = std::move(step)](QFuture<Value> ready) { return step(ready.takeResult()); });
}

} // namespace fusion
