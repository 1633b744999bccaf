#include "ui/transcript/step_words.h"

#include "core/text/text.h"

using namespace Qt::StringLiterals;

namespace fusion {

QString StepWords::call(const CallOutline& call, bool failed, const std::string& project) {
    const QString subject = withinProject(call.subject, project).simplified();
    const QString words = [&] {
        switch (call.action) {
        case ToolAction::Read: return tr("Read %1").arg(subject);
        case ToolAction::Search: return tr("Searched for %1").arg(subject);
        case ToolAction::Run: return tr("Ran %1").arg(subject);
        case ToolAction::Edit: return tr("Edited %1").arg(subject);
        case ToolAction::Write: return tr("Wrote %1").arg(subject);
        case ToolAction::Fetch: return tr("Fetched %1").arg(subject);
        case ToolAction::Delegate: return tr("Asked a sub-agent: %1").arg(subject);
        case ToolAction::Plan: return tr("Updated its plan");
        case ToolAction::Other: return tr("Called %1").arg(toQString(call.tool) + u' ' + subject).simplified();
        }
        std::unreachable();
    }();
    return failed ? tr("%1: failed").arg(words) : words;
}

QString StepWords::panel(const PanelOutline& panel) {
    if (panel.answered == 0)
        return tr("The panel was asked, and no worker answered");
    if (panel.sawDraft)
        return review(panel);
    if (panel.kind == RoundKind::Vote)
        return tr("The panel voted: %1 of %2 answered").arg(panel.answered).arg(panel.asked);
    return (panel.afterFailures ? tr("After repeated failures the panel advised: %1 of %2 answered")
                                : tr("The panel advised: %1 of %2 answered"))
        .arg(panel.answered)
        .arg(panel.asked);
}

QString StepWords::review(const PanelOutline& panel) {
    const QString met = panel.sawEdit ? tr("The panel reviewed the edit: %1") : tr("The panel reviewed the answer: %1");
    if (panel.kind != RoundKind::Review)
        return met.arg(panel.changed ? tr("it was changed") : tr("it was kept"));
    if (panel.objections == 0)
        return met.arg(tr("no objection"));
    return met.arg(
        (panel.changed ? tr("%1 of %2 objected, and it was changed") : tr("%1 of %2 objected, but it was kept"))
            .arg(panel.objections)
            .arg(panel.answered));
}

QString StepWords::sideJob(const std::string& name) {
    return name == "subagent" ? tr("Sub-agent") : name == "compaction" ? tr("Compaction") : toQString(name);
}

QString StepWords::withinProject(std::string_view text, const std::string& project) {
    // A project may also be a mere name.
    const bool isFolder = project.size() > 1 && project.find_first_of("/\\") != std::string::npos;
    const QString folder = toQString(project);
    return isFolder ? toQString(text).remove(folder + u'/').remove(folder + u'\\') : toQString(text);
}

} // namespace fusion
