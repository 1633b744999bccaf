#pragma once

#include <memory>
#include <string_view>

namespace fusion {

/// Declares something that the window may ask of the gateway: its name, arguments and answer, all plain values.
///     inline constexpr Call<Result<Run>(std::string runId)> run{"run"};
/// The declarations and their handlers are in core/gateway/calls.
template <typename Signature>
struct Call {
    std::string_view name;
};

/// A call's arguments as a tuple, or its answer. The call's declaration tells the type.
using Parcel = std::shared_ptr<void>;

} // namespace fusion
