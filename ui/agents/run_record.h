#pragma once

#include "core/agents/store/agent_run.h"
#include "ui/widgets/fact_sheet.h"

namespace fusion {

/// What a run was given and what it used, for an audit.
class RunRecord : public FactSheet {
    Q_OBJECT

public:
    RunRecord();

    void setRun(const AgentRun& run);

protected:
    void changeEvent(QEvent* event) override;

private:
    void write();
    void writeModelCalls();
    void writeKnowledgeAndTools();

    AgentRun run_;
};

} // namespace fusion
