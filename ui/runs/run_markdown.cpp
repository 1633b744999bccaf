#include "ui/runs/run_markdown.h"

#include "core/runs/progress.h"
#include "core/runs/run_summary.h"
#include "core/text/json.h"
#include "core/text/strings.h"
#include "core/time/calendar.h"
#include "ui/pipeline/seat_columns.h"
#include "ui/pipeline/stage.h"
#include "ui/run_list/turn_words.h"
#include "ui/transcript/step_words.h"
#include "ui/widgets/figures.h"

#include <format>

namespace fusion {

std::string RunMarkdown::document(const Run& run) {
    std::string text = std::format("# {}\n\n", summarise(run).title);
    const auto fact = [&](const QString& name, const std::string& value) {
        text += std::format("- {}: {}\n", name.toStdString(), value);
    };
    const auto section = [&](const QString& title, std::string_view content) {
        if (!trimmed(content).empty())
            text += std::format("\n## {}\n\n{}\n", title.toStdString(), trimmed(content));
    };
    fact(tr("Run"), std::format("{}, {}", run.id, isoTime(run.origin.startedAt)));
    fact(tr("Outcome"),
         QStringList{Stages::word(run.status), Figures::duration(run.duration), Figures::cost(run.cost())}
             .join(u", ")
             .toStdString());
    if (run.decision)
        fact(tr("Route"), std::format("{}. {}", run.route, explain(*run.decision)));
    for (const std::string& name : run.seatOrder()) {
        const Seat& seat = *run.seat(name);
        if (roundOf(run, name))
            fact(Stages::seatTitle(run, name), seat.stance ? seat.model + ". " + describeStance(seat) : seat.model);
    }
    if (run.agreement) {
        fact(tr("Agreement"), run.agreement->text());
        fact(tr("Reply from"), Stages::seatTitle(run, run.actingSeat()).toStdString());
    }
    for (const std::string& warning : run.warnings)
        fact(tr("Warning"), warning);
    if (run.error)
        fact(tr("Error"), run.error->message);

    section(tr("Question"), run.origin.question);
    section(tr("Answer"), run.answer);
    section(tr("Tool calls"), toolCalls(run.toolCalls));
    section(tr("Analysis"), run.analysis);
    for (const std::string& name : paneSeats(run))
        section(Stages::seatTitle(run, name), written(*run.seat(name)));
    return text;
}

std::string RunMarkdown::transcript(const std::vector<Run>& runs) {
    std::vector<RunSummary> summaries;
    std::map<std::string, RecordedToolResult> results;
    for (const Run& run : runs) {
        summaries.push_back(summarise(run));
        for (const RecordedToolResult& result : run.toolResults)
            results.try_emplace(result.callId, result);
    }
    const TurnSummary turn = summariseTurn(summaries);
    std::string text = std::format("# {}\n\n- {}, {}\n- {}\n\n## {}\n\n{}\n", turn.first.title,
                                   Stages::word(turn.status).toStdString(), isoTime(turn.first.startedAt),
                                   TurnWords::totals(turn).toStdString(), tr("Question").toStdString(),
                                   trimmed(runs.front().origin.question));
    for (int number = 0; const Run& run : runs) {
        text += std::format("\n## {}\n\n{}, {}\n{}", tr("Step %1").arg(++number).toStdString(), run.id,
                            describeCost(run.cost()), step(run, results));
    }
    return text;
}

std::string RunMarkdown::step(const Run& run, const std::map<std::string, RecordedToolResult>& results) {
    std::string text;
    const auto section = [&](const QString& title, std::string_view content) {
        text += std::format("\n### {}\n\n{}\n", title.toStdString(), trimmed(content));
    };
    const StepOutline outline = outlineOf(run);
    if (outline.panel) {
        text += '\n' + StepWords::panel(*outline.panel).toStdString() + '\n';
        for (const std::string& name : paneSeats(run))
            section(Stages::seatTitle(run, name), run.seat(name)->text + "\n\n" + effects(run.seat(name)->toolCalls));
    }
    if (!trimmed(run.answer).empty())
        section(run.toolCalls.empty() ? tr("Answer") : tr("Remark"), run.answer);
    for (std::size_t index = 0; index < run.toolCalls.size(); ++index) {
        const auto result = results.find(run.toolCalls[index].id);
        const bool known = result != results.end();
        // As code, because a command or a path is no Markdown.
        section(u'`' +
                    StepWords::call(outline.calls[index], known && result->second.failed, run.origin.project)
                        .replace(u'`', u'\'') +
                    u'`',
                effects({run.toolCalls[index]}) + (known ? '\n' + fenced(result->second.text, {}) : ""));
    }
    if (run.error)
        section(tr("Error"), run.error->message);
    return text;
}

std::string RunMarkdown::effects(const std::vector<RecordedToolCall>& calls) {
    std::string text;
    for (const RecordedToolCall& call : calls) {
        std::string diff;
        for (const FileChange& change : effectOf(call).changes) {
            diff += "@@ " + change.path + '\n';
            for (const DiffLine& line : change.lines)
                diff += std::string_view(" -+").at(std::to_underlying(line.kind)) + line.text.toStdString() + '\n';
        }
        text += diff.empty() ? fenced(call.arguments, "json") : fenced(diff, "diff");
    }
    return text;
}

std::string RunMarkdown::written(const Seat& seat) {
    return seat.text + (seat.text.empty() || seat.toolCalls.empty() ? "" : "\n\n") + toolCalls(seat.toolCalls);
}

std::string RunMarkdown::toolCalls(const std::vector<RecordedToolCall>& calls) {
    std::string text;
    for (const RecordedToolCall& call : calls) {
        const auto arguments = parseJson(call.arguments);
        text += std::format("### `{}`\n\n{}\n", replaced(call.name, "`", "'"),
                            arguments ? fenced(writeIndentedJson(*arguments), "json") : fenced(call.arguments, {}));
    }
    return text;
}

std::string RunMarkdown::fenced(std::string_view text, std::string_view language) {
    std::size_t longest = 2;
    for (std::size_t run = 0; const char byte : text) {
        run = byte == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    return std::format("{0}{1}\n{2}{3}{0}\n", std::string(longest + 1, '`'), language, text,
                       text.ends_with('\n') ? "" : "\n");
}

} // namespace fusion
