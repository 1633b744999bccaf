#include "core/eval/tune/tuning_report.h"
#include "core/text/strings.h"

#include <cmath>

namespace fusion {

std::string tuningPlot(const Tuning& tuning) {
    constexpr int height = 10;
    constexpr int width = 60;
    double lowest = 100;
    double highest = 0;
    double dearest = 0;
    for (const Finalist& entry : tuning.finalists) {
        lowest = std::min(lowest, 100 * entry.reported.score());
        highest = std::max(highest, 100 * entry.reported.score());
        dearest = std::max(dearest, costOfThousand(entry.reported));
    }
    const double top = std::max<double>(height, std::ceil(highest));
    const double step = std::max(1.0, std::ceil((top - lowest) / height));

    std::vector<std::string> lines(std::lround((top - lowest) / step) + 1);
    for (int number = 1; const Finalist& entry : tuning.finalists) {
        const Showing& shown = entry.reported;
        const std::string label = std::format("{}{}", number++, shown.isPriced() ? "" : "?");
        std::string& line = lines.at(std::lround((top - 100 * shown.score()) / step));
        std::size_t column = dearest > 0 ? std::lround(costOfThousand(shown) / dearest * width) : 0;
        // Points that would hide each other stand side by side.
        const std::string room(label.size() + 2, ' ');
        line.resize(std::max(line.size(), column) + room.size(), ' ');
        column = line.find(room, column);
        line.replace(column + 1, label.size(), label);
    }
    std::string plot = "Score against the cost of 1,000 tasks\n";
    for (double score = top; std::string & line : lines) {
        plot += std::format("{:4.0f}% |{}\n", std::max(0.0, score), line.erase(line.find_last_not_of(' ') + 1));
        score -= step;
    }
    return plot + std::format("      +{}\n        $0{:>{}}\n", std::string(width + 2, '-'), writtenDollars(dearest),
                              width - 1);
}

} // namespace fusion
