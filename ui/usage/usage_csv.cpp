#include "ui/usage/usage_csv.h"

#include "core/text/text.h"

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

/// Providers choose their models' names. An apostrophe makes a spreadsheet take what follows as text. It also
/// goes after each separator, since a spreadsheet that expects another one ignores our quotes and splits there.
std::string csvText(std::string_view text) {
    static const QRegularExpression formula(u"(^|[,;\t\r\n])(?=[\\s\"]*[-=+@－＝＋＠])"_s,
                                            QRegularExpression::UseUnicodePropertiesOption);
    return '"' + toQString(text).replace(formula, u"\\1'"_s).replace(u'"', u"\"\""_s).toStdString() + '"';
}

} // namespace

std::string usageCsv(const std::vector<UsageRow>& rows) {
    // Without the byte-order mark, Excel reads the file in the system's old encoding.
    std::string csv =
        "\uFEFFday,model,role,calls,input_tokens,cached_input_tokens,output_tokens,cost_usd,unpriced_calls,"
        "project,key\r\n";
    for (const UsageRow& row : rows) {
        csv += std::format("{},{},{},{},{},{},{},{:.8f},{},{},{}\r\n", csvText(row.day), csvText(row.model),
                           csvText(row.role), row.calls, row.usage.input, row.usage.cachedInput, row.usage.output,
                           row.cost.dollars, row.cost.unpricedCalls, csvText(row.project), csvText(row.keyName));
    }
    return csv;
}

} // namespace fusion
