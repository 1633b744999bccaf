#include "core/eval/tasks/task_row.h"

#include "core/eval/graders.h"
#include "core/eval/tasks/promptfoo_assertions.h"
#include "core/eval/tasks/task_prompt.h"
#include "core/fusion/agreement/final_answer.h"
#include "core/fusion/agreement/number_spelling.h"
#include "core/fusion/agreement/short_answer.h"
#include "core/fusion/agreement/stated_answer.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <cmath>

namespace fusion {
namespace {

/// In its plain spelling. Spreadsheets that separate cells with semicolons write 3.14 as 3,14.
std::optional<QString> numberInCell(QString cell, bool decimalComma) {
    static const QRegularExpression groupedByCommas(R"(\A[-+]?\d{1,3}(,\d{3})+(\.\d*)?\z)");
    static const QRegularExpression dressing(R"([\s\p{Sc}]|(?<=\d)['’](?=\d{3})|\.\z|(?<![\d.,'’ ])0+(?=\d))");
    cell = cell.normalized(QString::NormalizationForm_KC).remove(dressing).replace(u'−', u'-');
    const bool commaMayBeDecimal = decimalComma && cell.count(',') == 1 && !cell.contains('.');
    if (cell.contains(groupedByCommas) && !commaMayBeDecimal)
        cell.remove(',');
    else if (cell.contains(','))
        cell.remove('.').replace(',', '.');
    bool valid = false;
    const double number = cell.toDouble(&valid);
    return plainNumber(cell).or_else([&] {
        return valid && std::isfinite(number) ? std::optional(toQString(std::format("{}", number))) : std::nullopt;
    });
}

/// GSM8K ends a worked solution with "#### 18", and MATH boxes the result.
QString resultOfSolution(const QString& expected) {
    static const QRegularExpression marked(R"((?:\A#+ |#### ?) *([^\n#]+)\z)");
    const QRegularExpressionMatch found = marked.match(expected);
    return found.hasMatch() ? found.captured(1).trimmed() : lastBoxIn(expected).value_or(expected);
}

/// With no grader named, only a short answer can be told right or wrong.
std::optional<TaskFault> findUngradable(const json::value& written, const QString& expected) {
    const json::array* list = written.if_array();
    if (list && list->size() > 1 && std::ranges::all_of(*list, &json::value::is_string)) {
        return TaskFault{Text::tr("“expected” is a list, which could mean any one of its items or all. To compare the "
                                  "whole list, grade with answer (--grade-with).")};
    }
    if (plainShortAnswer(expected) || finalAnswerOf(std::string_view(expected.toStdString())))
        return std::nullopt;
    return TaskFault{
        Text::tr("“expected” is too long to compare word for word. Name a grader, such as rubric (--grade-with).")};
}

std::expected<void, TaskFault> readExpectation(Task& task, const TaskRecord& record, const TaskColumns& columns,
                                               const TaskPrompt& prompt, std::optional<Grader> grader) {
    const auto fault = [](std::string message) { return std::unexpected(TaskFault{std::move(message)}); };
    const json::value& written = columns.value(Column::Expected);
    const bool listOfOne = !grader && written.is_array() && written.as_array().size() == 1 && written.at(0).is_string();
    QString expected = listOfOne ? cellText(written.at(0)).trimmed() : columns.text(Column::Expected);
    bool decimalComma = record.decimalComma;
    if (expected.isEmpty())
        return fault(Text::tr("“%1” is missing or empty.").arg("expected"));
    task.entryPoint = columns.text(Column::EntryPoint).toStdString();
    task.grader = grader.value_or(task.entryPoint.empty() ? Grader::Answer : Grader::PythonTests);
    if (!grader && written.is_string() && isTypedAssertion(expected))
        task.grader = Grader::Assertions;
    if (task.grader == Grader::Assertions)
        return readAssertions(written.is_array() ? written.as_array() : json::array(1, written), task);
    if (task.grader == Grader::Answer && !prompt.choices.empty()) {
        expected = letterOfChoice(prompt, written);
        if (expected.isEmpty())
            return fault(Text::tr("“expected” is not the letter or the text of a choice."));
    } else if (task.grader == Grader::Answer || task.grader == Grader::Number) {
        // What a solution ends in is not a spreadsheet's number.
        decimalComma = decimalComma && resultOfSolution(expected) == expected;
        expected = resultOfSolution(expected);
        const auto ungradable = grader ? std::nullopt : findUngradable(written, expected);
        if (ungradable)
            return std::unexpected(*ungradable);
        // "007" is a code and "1,2" a list, unless the file says otherwise.
        const QString figures = expected.normalized(QString::NormalizationForm_KC).replace(u'−', u'-');
        if (plainNumber(figures) || (decimalComma && plainNumber(QString(figures).remove('.').replace(',', '.'))))
            task.grader = Grader::Number;
    }
    if (task.grader == Grader::Number) {
        const std::optional<QString> number = numberInCell(expected, decimalComma);
        if (!number)
            return fault(Text::tr("“%1” is not a number.").arg(expected.left(40)));
        expected = *number;
    }
    task.expected = expected.toStdString();
    return {};
}

} // namespace

std::expected<Task, TaskFault> taskOf(const TaskRecord& record, std::size_t place, const TaskOptions& chosen) {
    const auto fault = [](std::string message) { return std::unexpected(TaskFault{std::move(message)}); };
    if (!record.fault.empty())
        return std::unexpected(record.fault);
    const TaskOptions options = record.isComposed ? TaskOptions{.grader = chosen.grader} : chosen;
    const TaskColumns columns(record.fields, options);
    const auto prompt = promptOf(record.fields, options);
    if (!prompt)
        return std::unexpected(prompt.error());
    if ((prompt->system + prompt->question + columns.text(Column::Expected)).contains(u'\uFFFD'))
        return fault(Text::tr("The text is not UTF-8. Save the file as CSV UTF-8."));
    std::optional<Grader> grader = options.grader;
    if (const QString name = columns.text(Column::Grader); !grader && !name.isEmpty()) {
        const Result<Grader> named = graderNamed(name);
        if (!named)
            return fault(named.error().message);
        grader = *named;
    }
    const QString id = columns.text(Column::Id);
    Task task{.id = id.isEmpty() ? std::to_string(place) : id.toStdString(),
              .prompt = prompt->question.toStdString(),
              .system = prompt->system.toStdString()};
    if (const auto read = readExpectation(task, record, columns, *prompt, grader); !read)
        return std::unexpected(read.error());
    const auto figure = [&](Column role, double usual) {
        const QString cell = columns.text(role);
        return cell.isEmpty() ? usual : numberInCell(cell, record.decimalComma).transform(valueOfNumber).value_or(-1);
    };
    task.tolerance = figure(Column::Tolerance, 0);
    if (task.tolerance < 0)
        return fault(Text::tr("“tolerance” must be a number, 0 or more."));
    const double seconds = figure(Column::Timeout, std::chrono::duration<double>(task.timeout).count());
    if (seconds <= 0 || seconds > 3600)
        return fault(Text::tr("“timeout_s” must be a number of seconds, up to 3600."));
    task.timeout = Milliseconds(std::llround(seconds * 1000));
    if (std::optional<std::string> problem = findGraderFault(task))
        return fault(std::move(*problem));
    return task;
}

} // namespace fusion
