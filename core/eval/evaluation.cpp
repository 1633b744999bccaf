#include "core/eval/evaluation.h"

#include "core/eval/assertions.h"
#include "core/eval/command_grader.h"
#include "core/eval/task_file.h"
#include "core/eval/tune/answer_sheet.h"
#include "core/platform/conventions.h"
#include "core/storage/private_files.h"
#include "core/text/text.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace fusion {

Result<std::unique_ptr<Evaluation>> Evaluation::open(EvaluationOptions options, GatewayAccess gateway, Clock& clock) {
    const auto commanded = std::ranges::find_if(options.tasks, &Task::runsCode);
    if (commanded != options.tasks.end() && !options.allowCommands) {
        return std::unexpected(invalidRequest(
            Text::tr("Task %1 is graded by running code, on this computer and with your rights. Read the file's "
                     "commands or tests, and then allow them (--allow-commands).")
                .arg(commanded->id)));
    }
    if (std::ranges::contains(options.tasks, Grader::PythonTests, &Task::grader) &&
        QStandardPaths::findExecutable(pythonProgram).isEmpty())
        return std::unexpected(
            invalidRequest(Text::tr("The tasks' tests need %1, which is not in the PATH.").arg(pythonProgram)));
    if (options.arms.empty() && !options.forTuning)
        return std::unexpected(invalidRequest(Text::tr("Name at least one arm, such as fusion-fast.")));

    const QString folder = options.dataFolder + "/evaluations";
    const QString source = options.file == starterTasks ? options.file : QFileInfo(options.file).absoluteFilePath();
    const QString journalFile = folder + '/' + toQString(digestOf(json::value(source.toStdString()))) + ".jsonl";
    if (const Result<void> made = makePrivateFolder(folder); !made)
        return std::unexpected(made.error());
    const Redactor redactor = options.settings ? Redactor::of(options.settings)
                                               : Redactor(Settings{.server = {.adminKey = gateway.adminKey}});
    FoundSecrets secrets;
    for (const Task& task : options.tasks) {
        for (const std::string* text : {&task.system, &task.prompt, &task.expected})
            secrets.merge(redactor.secretsIn(*text));
    }
    std::unique_ptr<Evaluation> evaluation(new Evaluation(std::move(options), std::move(gateway), clock, journalFile));
    if (!evaluation->lock_.tryLock(0) && evaluation->lock_.error() == QLockFile::LockFailedError) {
        return std::unexpected(
            Error{ErrorKind::Storage, 409,
                  Text::tr("%1 is already being evaluated, in another window or terminal.").arg(source)});
    }
    evaluation->results_.redactor = redactor.knowing(secrets);
    Result<Journal> journal = Journal::open(journalFile, evaluation->results_.redactor, std::move(secrets));
    if (!journal)
        return std::unexpected(journal.error());
    evaluation->journal_ = std::move(*journal);
    return evaluation;
}

Evaluation::Evaluation(EvaluationOptions options, GatewayAccess gateway, Clock& clock, const QString& journalFile)
    : options_(std::move(options)), clock_(clock), lock_(journalFile + ".lock"), client_(clock, std::move(gateway)),
      results_{.file = options_.file, .tasks = std::move(options_.tasks)} {
    lock_.setStaleLockTime(0);
    // A prompt that is repeated is asked each time.
    std::map<std::string, int> occurrences;
    for (const Task& task : results_.tasks) {
        const std::string digest = digestOf(json::array{json::value(task.system), json::value(task.prompt)});
        taskKeys_.push_back(std::format("{}/{}", digest, ++occurrences[digest]));
    }
    const auto adopt = [this](Result<ResolvedArms> found) {
        if (!found)
            return fail(found.error());
        results_.resolved = std::move(*found);
        results_.cells.assign(results_.tasks.size(), std::vector<Cell>(results_.resolved.arms.size()));
        stage_ = Stage::Ready;
        emit stageChanged();
    };
    const auto resolve = [this, adopt](std::vector<std::string> arms) {
        if (const Result<void> enough = options_.forTuning ? checkEnough(arms, results_.tasks.size()) : Result<void>();
            !enough)
            return fail(enough.error());
        resolveArms(client_, results_.tasks, std::move(arms), options_.grader, adopt);
    };
    const auto prepare = [this, resolve] {
        if (!hasEnded())
            options_.arms.empty() ? findSeatedModels(client_, resolve) : resolve(options_.arms);
    };
    QMetaObject::invokeMethod(this, prepare, Qt::QueuedConnection);
}

Evaluation::~Evaluation() = default;

/// The grader and the expected answer are not part of it, so that correcting them costs no call.
std::string Evaluation::answerKey(std::size_t task, std::size_t arm) const {
    const Arm& asked = results_.resolved.arms[arm];
    return std::format("answer/{}/{}/{}", taskKeys_[task], asked.name, asked.forecast.fingerprint);
}

std::string Evaluation::gradingKey(const std::string& question) const {
    return std::format("grading/{}/{}", digestOf(json::value(question)), results_.resolved.grader.forecast.fingerprint);
}

std::pair<Estimate, int> Evaluation::outlook() const {
    const std::vector<Arm>& arms = results_.resolved.arms;
    const auto known = [this](const std::string& key, const Arm& arm) {
        return options_.afresh ? std::nullopt : keptOutcome(*journal_, key, arm);
    };
    const auto graded = [&](const std::string& question) {
        return known(gradingKey(question), results_.resolved.grader).has_value();
    };
    Estimate total;
    int kept = 0;
    for (std::size_t task = 0; task < results_.tasks.size(); ++task) {
        std::vector<std::optional<std::string>> answers(arms.size());
        for (std::size_t arm = 0; arm < arms.size(); ++arm) {
            if (const std::optional<TrialOutcome> outcome = known(answerKey(task, arm), arms[arm]))
                answers[arm] = outcome->answer;
            else
                total += arms[arm].forecast.estimates[task];
            kept += answers[arm] ? 1 : 0;
        }
        const Task& asked = results_.tasks[task];
        if (asked.grader != Grader::Rubric)
            continue;
        // Each answer is graded alone, and against each other one in both orders.
        for (std::size_t pair = 0; pair < arms.size() * arms.size(); ++pair) {
            const auto& first = answers[pair / arms.size()];
            const auto& second = answers[pair % arms.size()];
            const bool alone = &first == &second;
            if (!alone && options_.forTuning)
                continue;
            const bool settled = first && second &&
                                 (alone ? gradeAssertions(asked.assertions, *first).correct == false ||
                                              graded(rubricQuestion(asked, *first))
                                        : first == second || graded(preferenceQuestion(asked, *first, *second)));
            total += settled ? Estimate() : results_.resolved.grader.forecast.estimates.front();
        }
    }
    return {total, kept};
}

void Evaluation::start() {
    if (stage_ != Stage::Ready)
        return;
    if (const Result<void> reset = options_.afresh ? journal_->startAfresh() : Result<void>(); !reset)
        return fail(reset.error());
    queue_ = std::make_unique<TrialQueue>(client_, *journal_, options_.limits);
    connect(queue_.get(), &TrialQueue::changed, this, &Evaluation::checkProgress);
    connect(queue_.get(), &TrialQueue::failed, this, &Evaluation::fail);
    stage_ = Stage::Running;
    emit stageChanged();
    for (std::size_t task = 0; task < results_.tasks.size(); ++task) {
        for (std::size_t arm = 0; arm < results_.resolved.arms.size(); ++arm) {
            const Arm& asked = results_.resolved.arms[arm];
            queue_->add({answerKey(task, arm), &asked, results_.tasks[task].system, results_.tasks[task].prompt,
                         asked.forecast.estimates[task], [this, task, arm](const TrialOutcome& outcome) {
                             takeAnswer(task, arm, outcome);
                             return outcome.ending == TrialEnding::Answered;
                         }});
        }
    }
    queue_->advance();
}

void Evaluation::takeAnswer(std::size_t task, std::size_t arm, const TrialOutcome& outcome) {
    const Task& asked = results_.tasks[task];
    Cell& cell = results_.cells[task][arm];
    cell.outcome = outcome;
    if (outcome.ending != TrialEnding::Answered) {
        cell.mark = fromName<Mark>(nameOf(outcome.ending)).value_or(Mark::Failed);
        cell.note = outcome.reason;
        ++cellsDone_;
    } else if (asked.runsCode()) {
        commands_.emplace_back(task, arm);
        runNextCommand();
    } else if (asked.grader == Grader::Rubric) {
        for (std::size_t other = 0; !options_.forTuning && other < results_.cells[task].size(); ++other) {
            if (other != arm && results_.cells[task][other].outcome.ending == TrialEnding::Answered)
                compareBlind(task, std::min(arm, other), std::max(arm, other));
        }
        if (const Grade checked = gradeAssertions(asked.assertions, outcome.answer); checked.correct == false)
            return mark(task, arm, checked);
        askGrader(rubricQuestion(asked, outcome.answer), [this, task, arm](const TrialOutcome& reply) {
            const Grade grade =
                reply.ending == TrialEnding::Failed ? Grade{.note = reply.reason} : readRubricGrade(reply.answer);
            mark(task, arm, grade);
            return grade.correct.has_value();
        });
    } else {
        mark(task, arm, gradeText(asked, outcome.answer));
    }
}

void Evaluation::mark(std::size_t task, std::size_t arm, const Grade& grade) {
    Cell& cell = results_.cells[task][arm];
    cell.mark = grade.correct.transform([](bool correct) { return correct ? Mark::Correct : Mark::Wrong; })
                    .value_or(Mark::Ungraded);
    cell.note = grade.note;
    ++cellsDone_;
}

void Evaluation::askGrader(std::string question, std::function<bool(const TrialOutcome&)> take) {
    const Arm& grader = results_.resolved.grader;
    std::string key = gradingKey(question);
    queue_->add({std::move(key), &grader, {}, std::move(question), grader.forecast.estimates.front(), std::move(take)},
                true);
}

void Evaluation::compareBlind(std::size_t task, std::size_t first, std::size_t second) {
    const std::array answers{results_.cells[task][first].outcome.answer, results_.cells[task][second].outcome.answer};
    if (answers[0] == answers[1]) {
        results_.duels.push_back({first, second});
        return;
    }
    const auto choices = std::make_shared<std::array<std::optional<Preference>, 2>>();
    for (const std::size_t lead : {0U, 1U}) {
        askGrader(preferenceQuestion(results_.tasks[task], answers.at(lead), answers.at(1 - lead)),
                  [this, first, second, choices, lead](const TrialOutcome& reply) {
                      choices->at(lead) = readPreference(reply.answer);
                      if (choices->front() && choices->back())
                          results_.duels.push_back(
                              {first, second, agreedPreference(*choices->front(), *choices->back())});
                      return choices->at(lead).has_value();
                  });
    }
}

/// One at a time, so that no command times out because of another.
void Evaluation::runNextCommand() {
    if (command_ || commands_.empty())
        return;
    const auto [task, arm] = commands_.front();
    auto* grader = new CommandGrader(results_.tasks[task], results_.cells[task][arm].outcome.answer, clock_, this,
                                     results_.redactor);
    command_ = grader;
    connect(grader, &CommandGrader::finished, this, [this, task, arm](const Grade& grade) {
        mark(task, arm, grade);
        commands_.pop_front();
        std::exchange(command_, nullptr)->deleteLater();
        runNextCommand();
        checkProgress();
    });
}

void Evaluation::checkProgress() {
    emit progressed();
    if (queue_->isIdle() && commands_.empty())
        end(queue_->isCapped() ? Stage::Capped : Stage::Complete);
}

void Evaluation::fail(const Error& error) {
    error_ = error;
    end(Stage::Failed);
}

void Evaluation::end(Stage stage) {
    if (hasEnded())
        return;
    stage_ = stage;
    client_.hangUp();
    if (queue_)
        queue_->clear();
    delete std::exchange(command_, nullptr);
    lock_.unlock();
    emit stageChanged();
}

} // namespace fusion
