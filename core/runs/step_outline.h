#pragma once

#include "core/runs/run.h"
#include "core/runs/tool_effect.h"

// What one run did, in few enough words that the index holds it and a long turn opens without its folders.
namespace fusion {

struct CallOutline {
    std::string id;
    std::string tool;
    ToolAction action = ToolAction::Other;
    std::string subject;
    bool edits = false;
    int added = 0; ///< This and the next count lines.
    int removed = 0;

    bool operator==(const CallOutline&) const = default;
};

struct ResultOutline {
    std::string callId;
    bool failed = false;

    bool operator==(const ResultOutline&) const = default;
};

/// The workers' part in a run.
struct PanelOutline {
    RoundKind kind = RoundKind::Advise;
    bool afterFailures = false;
    int asked = 0;
    int answered = 0;
    int objections = 0;
    bool sawDraft = false; ///< The acting model's reply was held for them.
    bool sawEdit = false;  ///< That reply would have changed files.
    bool changed = false;  ///< The client got other edits than the held ones or, with none held, another reply.

    bool isReview() const { return sawDraft && answered > 0; }
    bool operator==(const PanelOutline&) const = default;
};

struct StepOutline {
    std::string text; ///< The start of what the client got.
    std::string error;
    std::vector<ResultOutline> results; ///< Of an earlier step's calls: this run's request brought them.
    std::optional<PanelOutline> panel;
    std::vector<CallOutline> calls;

    int failedTools() const;
    bool operator==(const StepOutline&) const = default;
};

StepOutline outlineOf(const Run& run);

/// The reply that was held for the workers. Null if none was.
const Seat* heldReply(const Run& run);

void jsonFields(const CallOutline*, auto field) {
    field("id", &CallOutline::id);
    field("tool", &CallOutline::tool);
    field("action", &CallOutline::action);
    field("subject", &CallOutline::subject);
    field("edits", &CallOutline::edits);
    field("added", &CallOutline::added);
    field("removed", &CallOutline::removed);
}

void jsonFields(const ResultOutline*, auto field) {
    field("call_id", &ResultOutline::callId);
    field("failed", &ResultOutline::failed);
}

void jsonFields(const PanelOutline*, auto field) {
    field("kind", &PanelOutline::kind);
    field("after_failures", &PanelOutline::afterFailures);
    field("asked", &PanelOutline::asked);
    field("answered", &PanelOutline::answered);
    field("objections", &PanelOutline::objections);
    field("saw_draft", &PanelOutline::sawDraft);
    field("saw_edit", &PanelOutline::sawEdit);
    field("changed", &PanelOutline::changed);
}

void jsonFields(const StepOutline*, auto field) {
    field("text", &StepOutline::text);
    field("error", &StepOutline::error);
    field("results", &StepOutline::results);
    field("panel", &StepOutline::panel);
    field("calls", &StepOutline::calls);
}

} // namespace fusion
