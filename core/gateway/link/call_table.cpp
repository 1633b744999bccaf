#include "core/gateway/link/call_table.h"

namespace fusion {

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

void CallTable::add(std::string_view name, CallHandler handler) {
    if (!handlers_.emplace(name, std::move(handler)).second)
        qFatal() << "Two calls have the name" << QByteArrayView(name);
}

} // namespace fusion
