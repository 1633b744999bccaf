#include "core/gateway/link/channel_thread.h"

#include "core/gateway/link/call_table.h"

#include <QEventLoop>

#include <future>

namespace fusion {

Result<std::unique_ptr<ChannelThread>> ChannelThread::start(ChannelOpener open, const GatewayOptions& options,
                                                            NewsSink deliver) {
    std::unique_ptr<ChannelThread> owner(new ChannelThread);
    std::promise<Result<void>> opening;
    std::future<Result<void>> opened = opening.get_future();
    owner->thread_.reset(QThread::create(
        [self = owner.get(), open, options, deliver = std::move(deliver), opening = std::move(opening)]() mutable {
            SystemClock clock;
            QEventLoop loop;
            std::optional<Result<news::Connected>> first;
            const auto channel = open(options, clock, [&](News told) {
                if (first)
                    QMetaObject::invokeMethod(self, [deliver, told = std::move(told)] { deliver(told); });
                else if (const auto* lost = std::get_if<news::Lost>(&told))
                    first = std::unexpected(lost->reason);
                else
                    first = std::get<news::Connected>(std::move(told));
            });
            if (!channel)
                return opening.set_value(std::unexpected(channel.error()));
            while (!first)
                loop.processEvents(QEventLoop::WaitForMoreEvents);
            opening.set_value(first->transform([&](const news::Connected& connected) {
                self->first_ = connected;
                self->channel_ = channel->get();
            }));
            if (first->has_value())
                loop.exec();
        }));
    owner->thread_->setObjectName("gateway");
    owner->thread_->start();
    return opened.get().transform([&] { return std::move(owner); });
}

ChannelThread::~ChannelThread() {
    // Through the queue, so that the calls made before are carried out.
    if (channel_)
        QMetaObject::invokeMethod(channel_, [this] { channel_->flush([] { QThread::currentThread()->quit(); }); });
    thread_->wait();
}

void ChannelThread::send(PendingCall call) {
    if (!CallTable::find(call.name))
        qFatal() << "No handler takes the call" << QByteArrayView(call.name);
    // A future is finished on the thread that attaches its continuations, for Qt 6.8 may otherwise run them twice.
    call.answered = [this, answered = std::move(call.answered)](const Result<Parcel>& answer) {
        QMetaObject::invokeMethod(this, [answered, answer] { answered(answer); });
    };
    QMetaObject::invokeMethod(channel_, [this, call = std::move(call)]() mutable { channel_->send(std::move(call)); });
}

void ChannelThread::drain(std::function<void()> step) {
    QMetaObject::invokeMethod(channel_, [this, step = std::move(step)] {
        channel_->drain([this, step] { QMetaObject::invokeMethod(this, step); });
    });
}

} // namespace fusion
