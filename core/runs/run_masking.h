#pragma once

#include "core/config/secrets/redactor.h"
#include "core/runs/run.h"

namespace fusion {

/// About as much of a tool's result is saved.
constexpr std::int64_t keptResultTokens = 4000;

/// Makes the record of one run. A secret that the request gives away is masked wherever the run repeats it.
/// The request and the question are long and never change, so it reads them once, however often the run is saved.
class RunMasking {
public:
    RunMasking(const Redactor& redactor, std::string requestBody);

    const std::string& requestBody() const { return requestBody_; }
    Run masked(Run run);

private:
    std::string requestBody_;
    Redactor redactor_;
    std::optional<std::string> question_;
};

} // namespace fusion
