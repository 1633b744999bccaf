#pragma once

#include "app/commands/console.h"
#include "app/commands/invocation.h"
#include "core/eval/report_words.h"
#include "core/eval/tasks/task_options.h"

// What eval and tune share.
namespace fusion {

/// All but the tasks.
Result<EvaluationOptions> readEvaluationOptions(const Invocation& invocation);

Result<TaskOptions> readTaskOptions(const Invocation& invocation);

/// Shows the cost, asks for leave on a terminal, and runs to the end. `report` is called if it has started.
ExitStatus runEvaluation(const Invocation& invocation, EvaluationOptions options,
                         const std::function<ExitStatus(const Evaluation&)>& report);

void printTables(const std::vector<ReportTable>& tables);
/// Says why answers were not graded. The results must be masked.
void warnOfUngraded(const Results& results);

} // namespace fusion
