#pragma once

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
    /// For the gateway's thread. It uses the arguments up.
    std::function<QFuture<Parcel>(Gateway& gateway, const Parcel& arguments)> run;
    ParcelCodec arguments;
    ParcelCodec answer;
};

/// The handler of each call. Both ends of a link use the one table, which never changes once it is made.
class CallTable {
public:
    /// Null for an unknown name.
    static const CallHandler* find(std::string_view name);

    /// The handler takes the gateway and the arguments, on the gateway's thread, and gives the answer or its future.
    template <typename Answer, typename... Arguments, typename Handler>
    void on(Call<Answer(Arguments...)> call, Handler handler) {
        using Value = std::conditional_t<std::is_void_v<Answer>, std::tuple<>, Answer>;
        const auto run = [handler](Gateway& gateway, const Parcel& parcel) {
            const auto invoke = [&] {
                return std::apply(
                    [&](Arguments&... arguments) { return std::invoke(handler, gateway, std::move(arguments)...); },
                    *static_cast<std::tuple<Arguments...>*>(parcel.get()));
            };
            const auto wrap = [](Value value) -> Parcel { return std::make_shared<Value>(std::move(value)); };
            if constexpr (std::is_void_v<Answer>) {
                invoke();
                return QtFuture::makeReadyValueFuture(wrap({}));
            } else if constexpr (wire::is<decltype(invoke()), QFuture>) {
                return invoke().then(wrap);
            } else {
                return QtFuture::makeReadyValueFuture(wrap(invoke()));
            }
        };
        add(call.name, {run, ParcelCodec::of<std::tuple<Arguments...>>(), ParcelCodec::of<Value>()});
    }

private:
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
