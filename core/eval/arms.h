#pragma once

#include "core/eval/task.h"
#include "core/eval/trial_client.h"

namespace fusion {

/// The two fair baselines: what the judge's model does alone, and what it does given the panel's four calls.
constexpr std::string_view judgeAloneArm = "judge-alone";
constexpr std::string_view judgeEverywhereArm = "judge-all-seats";

/// One way of answering that an evaluation tries on every task.
struct Arm {
    std::string name;
    Contestant contestant;
    TrialForecast forecast;
};

struct ResolvedArms {
    std::vector<Arm> arms;
    Arm grader; ///< Grades rubrics. It has one estimate, for a typical question; with no rubric, it is empty.
};

std::vector<std::string> defaultArms();
/// From names that are separated by commas.
std::vector<std::string> armsInList(const QString& list);

/// A handful of the models that the built-in panels seat.
void findSeatedModels(TrialClient& client, std::function<void(std::vector<std::string>)> done);

/// Asks the gateway who would answer for each arm, and at what cost. An empty `grader` means the judge's model.
/// The client must outlive the call, or hang up.
void resolveArms(TrialClient& client, const std::vector<Task>& tasks, std::vector<std::string> arms, std::string grader,
                 TrialClient::Taker<ResolvedArms> done);

} // namespace fusion
