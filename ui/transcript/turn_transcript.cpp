#include "ui/transcript/turn_transcript.h"

#include "core/text/text.h"
#include "ui/pipeline/stage.h"
#include "ui/transcript/step_words.h"

#include <unordered_map>

namespace fusion {
namespace {

using LineKind = TranscriptLine::Kind;

struct KnownResult {
    std::string runId;
    bool failed = false;
};

std::unordered_map<std::string, KnownResult> resultsByCall(const std::vector<RunSummary>& runs) {
    std::unordered_map<std::string, KnownResult> results;
    for (const RunSummary& run : runs) {
        for (const ResultOutline& result : run.outline.results)
            results.try_emplace(result.callId, run.id, result.failed);
    }
    return results;
}

TranscriptLine retold(TranscriptLine line, LineKind kind, QString text, bool open = false) {
    line.kind = kind;
    line.text = std::move(text);
    line.open = open;
    return line;
}

} // namespace

std::vector<TranscriptLine> TurnTranscript::linesOf(const std::vector<RunSummary>& runs) {
    const std::unordered_map<std::string, KnownResult> results = resultsByCall(runs);
    std::vector<TranscriptLine> lines;
    int step = 0;
    int attempts = 0;
    for (const RunSummary& run : runs) {
        const StepOutline& outline = run.outline;
        const TranscriptLine ofRun{.runId = run.id, .step = ++step, .sideJob = StepWords::sideJob(run.sideJob)};
        if (step == 1 && run.kind == RequestKind::HumanTurn) {
            constexpr std::size_t longQuestion = 100;
            lines.push_back(retold(ofRun, LineKind::Question, toQString(run.title), run.title.size() > longQuestion));
        }
        const bool live = run.status == RunStatus::Running;
        const bool showsEdit = outline.panel && (outline.panel->objections > 0 || outline.panel->changed);
        if (outline.panel && !live)
            lines.push_back(retold(ofRun, LineKind::Panel, StepWords::panel(*outline.panel), showsEdit));
        const bool answers = outline.calls.empty() && run.status == RunStatus::Succeeded && run.sideJob.empty();
        if (!outline.text.empty() && !answers && !live)
            lines.push_back(retold(ofRun, LineKind::Remark, toQString(outline.text).simplified()));

        for (int number = 0; const CallOutline& call : outline.calls) {
            const auto found = results.find(call.id);
            const KnownResult result = found == results.end() ? KnownResult() : found->second;
            const std::string& project = run.project.empty() ? runs.front().project : run.project;
            TranscriptLine line = retold(ofRun, LineKind::Call, StepWords::call(call, result.failed, project),
                                         result.failed || (call.action != ToolAction::Run && call.edits && !showsEdit));
            line.call = number++;
            line.resultRunId = result.runId;
            line.action = call.action;
            line.added = call.added;
            line.removed = call.removed;
            line.edits = call.edits;
            line.failed = result.failed;
            lines.push_back(std::move(line));
        }
        if (answers)
            lines.push_back(retold(ofRun, LineKind::Answer, tr("Answer"), true));
        else
            addEnding(lines, run, ofRun, attempts);
    }
    return lines;
}

void TurnTranscript::addEnding(std::vector<TranscriptLine>& lines, const RunSummary& run, TranscriptLine line,
                               int& attempts) {
    if (run.status == RunStatus::Running && run.outline.calls.empty()) {
        lines.push_back(retold(std::move(line), LineKind::Writing,
                               run.outline.panel ? tr("The panel is meeting…") : tr("The model is at work…"), true));
        return;
    }
    if (run.status == RunStatus::Running || run.status == RunStatus::Succeeded)
        return;
    // A client sends a failed request again, up to thirty times.
    const bool again = !lines.empty() && lines.back().kind == LineKind::Failure;
    attempts = again ? attempts + 1 : 1;
    if (again)
        lines.pop_back();
    const QString words = run.status != RunStatus::Failed ? Stages::word(run.status)
                          : again                         ? tr("The request failed %1 times").arg(attempts)
                                                          : tr("The request failed");
    line.failed = true;
    lines.push_back(retold(std::move(line), LineKind::Failure, words, true));
}

bool TurnTranscript::isIn(const TranscriptLine& line, TranscriptPart part) {
    switch (part) {
    case TranscriptPart::Whole: return true;
    case TranscriptPart::Changes: return line.edits && !line.failed;
    case TranscriptPart::Failures: return line.failed;
    case TranscriptPart::Panel: return line.kind == LineKind::Panel;
    }
    std::unreachable();
}

} // namespace fusion
