#pragma once

#include "core/chat/error.h"
#include "core/gateway/link/call.h"
#include "core/gateway/link/wire.h"

#include <QFuture>

#include <functional>
#include <map>

namespace fusion {

class Gateway;

/// Writes and reads the parcels of one type.
struct ParcelCodec {
    json::value (*pack)(const Parcel& parcel);
    Parcel (*unpack)(const json::value& source); ///< Null if the JSON is of another type.

    template <typename Value>
    static ParcelCodec of() {
        return {[](const Parcel& parcel) { return wire::pack(*static_cast<const Value*>(parcel.get())); },
                [](const json::value& source) -> Parcel {
                    auto value = std::make_shared<Value>();
                    return wire::unpack(source, *value) ? value : nullptr;
                }};
    }
};

struct CallHandler {
    using Done = std::function<void(const Result<Parcel>& answer)>;

    /// It uses the arguments up, and calls `done` once unless the context goes first. Both on the gateway's thread.
    std::function<void(Gateway& gateway, const Parcel& arguments, QObject& context, const Done& done)> run;
    ParcelCodec arguments;
    ParcelCodec answer;
};

/// For a call that the gateway gave up.
Error noAnswer();

/// The handler of each call. Both ends of a link use the one table, which never changes once it is made.
class CallTable {
public:
    /// Null for an unknown name.
    static const CallHandler* find(std::string_view name);

    /// The handler takes the gateway and the arguments, on the gateway's thread, and gives the answer or its future.
    template <typename Answer, typename... Arguments, typename Handler>
    void on(Call<Answer(Arguments...)> call, Handler handler) {
        using Value = std::conditional_t<std::is_void_v<Answer>, std::tuple<>, Answer>;
        const auto run = [handler](Gateway& gateway, const Parcel& parcel, QObject& context,
                                   const CallHandler::Done& done) {
            const auto invoke = [&] {
                return std::apply(
                    [&](Arguments&... arguments) { return std::invoke(handler, gateway, std::move(arguments)...); },
                    *static_cast<std::tuple<Arguments...>*>(parcel.get()));
            };
            const auto wrap = [](Value value) -> Parcel { return std::make_shared<Value>(std::move(value)); };
            if constexpr (std::is_void_v<Answer>) {
                invoke();
                done(wrap({}));
            } else if constexpr (wire::is<decltype(invoke()), QFuture>) {
                const auto future = invoke();
                whenFinished(QFuture<void>(future), context, done, [future, wrap] { return wrap(future.result()); });
            } else {
                done(wrap(invoke()));
            }
        };
        add(call.name, {run, ParcelCodec::of<std::tuple<Arguments...>>(), ParcelCodec::of<Value>()});
    }

private:
    static void whenFinished(const QFuture<void>& future, QObject& context, const CallHandler::Done& done,
                             const std::function<Parcel()>& answer);
    void add(std::string_view name, CallHandler handler);

    std::map<std::string_view, CallHandler> handlers_;
};

// One for each file of core/gateway/calls.
void handleAgentCalls(CallTable& table);
void handleEvalCalls(CallTable& table);
void handleModelCalls(CallTable& table);
void handleRunCalls(CallTable& table);
void handleSettingsCalls(CallTable& table);

} // namespace fusion
