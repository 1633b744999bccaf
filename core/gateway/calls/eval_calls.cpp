#include "core/gateway/calls/eval_calls.h"

#include "core/eval/comparison.h"
#include "core/gateway/gateway.h"
#include "core/gateway/link/call_table.h"

namespace fusion {

void handleEvalCalls(CallTable& table) {
    table.on(calls::askJudgeAlone, [](Gateway& gateway, const Run& fused) {
        return askJudgeAlone(gateway.dispatcher(), gateway.history(), gateway.settings(), fused);
    });
    table.on(calls::askBlind, [](Gateway& gateway, const std::string& question, const std::string& panel) {
        return askBlind(gateway.dispatcher(), gateway.settings(), question, panel);
    });
}

} // namespace fusion
