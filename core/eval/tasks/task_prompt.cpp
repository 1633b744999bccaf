#include "core/eval/tasks/task_prompt.h"

#include "core/text/text.h"

namespace fusion {
namespace {

bool isChat(const json::value& prompt) {
    return prompt.is_array() && !prompt.as_array().empty() && !stringAt(prompt.as_array().front(), "role").empty();
}

std::expected<TaskPrompt, TaskFault> promptOfChat(const json::array& messages) {
    TaskPrompt prompt;
    for (const json::value& message : messages) {
        const std::string_view speaker = stringAt(message, "role");
        const json::value& content = member(message, "content");
        QString& text = speaker == "user" ? prompt.question : prompt.system;
        if (!content.is_string() || !text.isEmpty() ||
            (speaker != "user" && speaker != "system" && speaker != "developer")) {
            return std::unexpected(TaskFault{
                Text::tr(
                    "A conversation or an image is not supported: a task is one system and one user message of text."),
                true});
        }
        text = cellText(content).trimmed();
    }
    return prompt;
}

/// A list, an object by letter, ARC's two lists, or the columns A, B and so on.
std::vector<std::pair<QString, QString>> choicesIn(const json::value& written, const json::object& fields) {
    const json::value listed = written.is_string() ? parseJson(written.as_string()).value_or(nullptr) : written;
    const json::value& texts = member(listed, "text").is_array() ? member(listed, "text") : listed;
    const json::array& labels = arrayAt(listed, "label");
    std::vector<std::pair<QString, QString>> choices;
    const auto letter = [&] { return QString(QChar(u'A' + static_cast<int>(choices.size()))); };
    if (const json::array* list = texts.if_array()) {
        for (const json::value& text : *list)
            choices.emplace_back(choices.size() < labels.size() ? cellText(labels[choices.size()]) : letter(),
                                 cellText(text));
    } else if (const json::object* lettered = texts.if_object()) {
        for (const auto& choice : *lettered)
            choices.emplace_back(toQString(choice.key()), cellText(choice.value()));
    } else if (fields.contains("A") && fields.contains("B")) {
        while (fields.contains(letter().toStdString()) && !cellText(fields.at(letter().toStdString())).isEmpty())
            choices.emplace_back(letter(), cellText(fields.at(letter().toStdString())));
    }
    return choices;
}

} // namespace

std::expected<TaskPrompt, TaskFault> promptOf(const json::object& fields, const TaskOptions& options) {
    const TaskColumns columns(fields, options);
    auto prompt = isChat(columns.value(Column::Prompt)) ? promptOfChat(columns.value(Column::Prompt).as_array())
                                                        : TaskPrompt{.question = columns.text(Column::Prompt)};
    if (!prompt)
        return prompt;
    if (prompt->question.isEmpty())
        return std::unexpected(TaskFault{Text::tr("“%1” is missing or empty.").arg("prompt")});
    if (prompt->system.isEmpty())
        prompt->system = columns.text(Column::System);
    const auto adds = [&](Column role) {
        return columns.text(Column::Grader).isEmpty() ||
               std::ranges::contains(options.columns, role, [](const auto& chosen) { return chosen.first; });
    };
    // Some sets have a prompt that already holds the passage or the choices.
    if (const QString passage = columns.text(Column::Context);
        adds(Column::Context) && !prompt->question.contains(passage))
        prompt->question.prepend(passage + "\n\n");
    if (!adds(Column::Choices))
        return prompt;
    prompt->choices = choicesIn(columns.value(Column::Choices), fields);
    QStringList lines;
    for (const auto& [letter, text] : prompt->choices)
        lines << letter + ") " + text.trimmed();
    if (const QString list = lines.isEmpty() ? columns.text(Column::Choices) : lines.join('\n');
        !prompt->question.contains(list))
        prompt->question += "\n\n" + list;
    return prompt;
}

QString letterOfChoice(const TaskPrompt& prompt, const json::value& expected) {
    // As in MMLU, a number that is not text counts from 0.
    if (expected.is_int64())
        return std::cmp_less(expected.as_int64(), prompt.choices.size()) && expected.as_int64() >= 0
                   ? prompt.choices[expected.as_int64()].first
                   : QString();
    const QString wanted = cellText(expected).trimmed();
    for (const auto& [letter, text] : prompt.choices) {
        if (wanted == letter || wanted == '(' + letter + ')')
            return letter;
    }
    for (const auto& [letter, text] : prompt.choices) {
        if (wanted == text.trimmed())
            return letter;
    }
    return {};
}

} // namespace fusion
