#include "core/eval/assertions.h"

#include "core/agents/contract/outputs.h"
#include "core/agents/contract/schema.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

bool assertionHolds(const Assertion& assertion, std::string_view answer) {
    const std::string& type = assertion.type;
    const std::string value = assertion.values.empty() ? "" : assertion.values.front();
    if (type == "equals")
        return answer == trimmed(value);
    if (type == "starts-with")
        return answer.starts_with(value);
    if (type == "regex")
        return toQString(answer).contains(QRegularExpression(toQString(value)));
    if (type.ends_with("-json")) {
        const json::value wanted = parseJson(value).value_or(nullptr);
        const auto fits = [&](const json::value& found) {
            return type == "equals-json" ? found == wanted : schemaViolations(wanted, found).empty();
        };
        return type == "contains-json" ? extractJson(answer, fits).transform(fits).value_or(false)
                                       : parseJson(answer).transform(fits).value_or(false);
    }
    const auto occurs = [&, text = toQString(answer)](const std::string& part) {
        return text.contains(toQString(part), type.starts_with('i') ? Qt::CaseInsensitive : Qt::CaseSensitive);
    };
    return type.ends_with("-any") ? std::ranges::any_of(assertion.values, occurs)
                                  : std::ranges::all_of(assertion.values, occurs);
}

} // namespace

bool isTextAssertion(std::string_view type) {
    static constexpr auto types = std::to_array<std::string_view>(
        {"equals", "starts-with", "regex", "is-json", "contains-json", "contains", "contains-any", "contains-all",
         "icontains", "icontains-any", "icontains-all"});
    return std::ranges::contains(types, type);
}

std::string describeAssertion(const Assertion& assertion) {
    return (assertion.negated ? "not-" : "") + assertion.type + (assertion.values.empty() ? "" : ": ") +
           joined(assertion.values, ", ");
}

Grade gradeAssertions(const std::vector<Assertion>& assertions, std::string_view answer) {
    for (const Assertion& assertion : assertions) {
        if (assertionHolds(assertion, trimmed(answer)) == assertion.negated)
            return {false, Text::tr("It fails “%1”.").arg(describeAssertion(assertion))};
    }
    return {true};
}

std::optional<std::string> findAssertionFault(const Assertion& assertion) {
    const bool hasSchema = assertion.type == "is-json" || assertion.type == "contains-json";
    if (assertion.values.empty() || (!hasSchema && assertion.type != "regex"))
        return std::nullopt;
    return findGraderFault(
        {.grader = hasSchema ? Grader::JsonSchema : Grader::Regex, .expected = assertion.values.front()});
}

} // namespace fusion
