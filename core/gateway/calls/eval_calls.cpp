#include "core/gateway/calls/eval_calls.h"

#include "core/eval/comparison.h"
#include "core/gateway/gateway.h"
#include "core/gateway/link/call_table.h"

namespace fusion {

void handleEvalCalls(CallTable& table) {
    table.on(calls::askJudgeAlone, [](Gateway& gateway, const Run& fused) {
        return askJudgeAlone(gateway.dispatcher(), gateway.history(), gateway.settings(), fused);
    });
}

} // namespace fusion
