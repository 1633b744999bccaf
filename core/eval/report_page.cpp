#include "core/eval/report_page.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <ranges>

namespace fusion {
namespace {

std::string escapedForPage(const std::string& text) {
    return toQString(text).toHtmlEscaped().toStdString();
}

std::string element(std::string_view tag, const std::string& text) {
    return std::format("<{0}>{1}</{0}>", tag, escapedForPage(text));
}

std::string tableOnPage(const ReportTable& table) {
    std::string html = element("h2", table.title) + "<table>\n";
    for (const std::vector<std::string>& row : table.rows) {
        html += "<tr>";
        for (const std::string& cell : row)
            html += element(&row == &table.rows.front() ? "th" : "td", cell);
        html += "</tr>\n";
    }
    return html + "</table>\n" + (table.note.empty() ? "" : element("p", table.note));
}

std::string answersOnPage(const Results& results) {
    std::string html = element("h2", Text::tr("Answers"));
    for (const auto& [task, row] : std::views::zip(results.tasks, results.cells)) {
        std::string marks;
        std::string answers;
        for (const auto& [arm, cell] : std::views::zip(results.resolved.arms, row)) {
            const std::string mark = std::format(R"(<span class="{}" title="{}">{}</span>)", nameOf(cell.mark),
                                                 escapedForPage(arm.name), escapedForPage(markWord(cell.mark)));
            marks += mark;
            answers += "<h3>" + mark + escapedForPage(arm.name) + "</h3>" + element("pre", cell.outcome.answer) +
                       element("p", std::string(trimmed(cell.note + " " + cell.outcome.runId)));
        }
        html += std::format("<details><summary>{}{}. {}</summary>{}{}{}</details>\n", marks, escapedForPage(task.id),
                            escapedForPage(std::string(firstBytes(task.prompt, 200))), element("pre", task.prompt),
                            element("p", std::format("{}: {}", nameOf(task.grader), task.expected)), answers);
    }
    return html;
}

std::string plotOnPage(const ReportSummary& summary) {
    const std::vector<PlotPoint>& points = summary.points;
    constexpr double left = 56;
    constexpr double width = 600;
    constexpr double bottom = 280;
    constexpr double height = 260;
    constexpr int ticks = 4;
    const double reach = summary.costReach();

    std::string svg = std::format(R"(<svg viewBox="0 0 700 330" role="img" aria-label="{}">)",
                                  escapedForPage(Text::tr("Score against cost")));
    for (int tick = 0; tick <= ticks; ++tick) {
        const double share = static_cast<double>(tick) / ticks;
        svg += std::format(R"(<path class="grid" d="M{0} {1}h{2}"/><text x="{3}" y="{4}" text-anchor="end">{5}%</text>)"
                           R"(<text x="{6}" y="{7}" text-anchor="middle">{8}</text>)",
                           left, bottom - share * height, width, left - 8, bottom - share * height + 4, share * 100,
                           left + share * width, bottom + 20,
                           summary.priced ? writtenDollars(share * reach) : std::format("{}", share * reach));
    }
    svg += std::format(R"(<text x="{}" y="{}" text-anchor="middle">{}</text>)", left + width / 2, bottom + 44,
                       escapedForPage(summary.costTitle));
    std::string legend = "<ul>";
    constexpr std::size_t colours = 6;
    for (std::size_t arm = 0; arm < points.size(); ++arm) {
        const PlotPoint& point = points[arm];
        legend += std::format(R"(<li><b class="arm{}">{} {}</b> {}</li>)", arm % colours, arm + 1,
                              escapedForPage(point.name), escapedForPage(point.detail));
        if (!point.score)
            continue;
        // Arms of one cost would hide each other.
        const auto alike = std::ranges::count(points | std::views::take(arm), point.cost, &PlotPoint::cost);
        const double x = left + point.cost / reach * width + 20.0 * static_cast<double>(alike);
        const double y = bottom - *point.score * height;
        svg += std::format(
            R"(<g class="arm{0}"><path d="M{1:.1f} {2:.1f}V{3:.1f}"/><circle cx="{1:.1f}" cy="{4:.1f}" r="9"/>)"
            R"(<text x="{1:.1f}" y="{5:.1f}" text-anchor="middle">{6}</text></g>)",
            arm % colours, x, bottom - point.interval.low * height, bottom - point.interval.high * height, y, y + 4,
            arm + 1);
    }
    return element("h2", Text::tr("Score against cost")) + svg + "</svg>\n" + legend + "</ul>\n";
}

} // namespace

std::string reportPage(const ReportSummary& summary, const Results& results) {
    std::string page = resourceText("eval/report_head.html") + element("title", summary.title) +
                       element("h1", summary.title) + element("h2", summary.verdict) +
                       element("div", joined(summary.remarks, " ")) + plotOnPage(summary);
    for (const ReportTable& table : summary.tables)
        page += tableOnPage(table);
    return results.tasks.empty() ? page : page + answersOnPage(maskedResults(results));
}

} // namespace fusion
