#include "core/eval/tune/replay.h"

#include "core/config/loading.h"

namespace fusion {

PanelReplay::PanelReplay(std::span<const SheetRow> rows) : rows_(rows), settings_(defaultSettings()) {
    for (const SheetRow& row : rows_) {
        std::vector<std::size_t>& alike = alike_.emplace_back();
        for (const std::optional<SheetAnswer>& answer : row.answers) {
            const std::string& key = answer->compared.key;
            std::size_t first = key.empty() ? alike.size() : 0;
            while (row.answers[first]->compared.key != key)
                ++first;
            alike.push_back(first);
        }
    }
}

PanelReplay::Course PanelReplay::follow(const Lineup& lineup, const SheetRow& row) const {
    const std::size_t workers = lineup.models.size() - (lineup.hasJudge() ? 1 : 0);
    const PanelSpec panel{.strategy = *std::ranges::find(strategySpecs, lineup.strategy, &StrategySpec::name),
                          .workers = std::vector<std::string>(workers, autoSeat),
                          .judge = lineup.hasJudge() ? role::judge : ""};
    const Request request{};
    const Reply anyText{.parts = {{TextPart{"recorded"}}}};
    std::vector<RoundResult> rounds;
    Course course;
    const auto ask = [&](RoundKind kind, std::size_t first, std::size_t end) {
        RoundResult& round = rounds.emplace_back(kind, end - first);
        for (std::size_t place = first; place < end; ++place) {
            course.asked.push_back(place);
            if (const SheetAnswer& answer = *row.answers[lineup.models[place]]; !answer.empty)
                round.answers.push_back({.seat = std::to_string(place), .reply = anyText, .compared = answer.compared});
        }
    };
    for (;;) {
        const Step step = nextStep({.settings = settings_, .panel = panel, .request = request, .rounds = rounds});
        if (const auto* next = std::get_if<AskWorkers>(&step.action)) {
            ask(next->kind, next->first, std::min(workers, next->first + next->count));
        } else if (const auto* acting = std::get_if<AskActingModel>(&step.action)) {
            ask(acting->kind, workers, workers + 1);
        } else {
            if (const Result<SeatAnswer>& answer = std::get<Deliver>(step.action).answer)
                course.winner = std::stoul(answer->seat);
            return course;
        }
    }
}

Showing PanelReplay::play(const Lineup& lineup) {
    std::map<std::uint64_t, Course>& courses = courses_[lineup.strategy];
    Showing showing;
    showing.right.reserve(rows_.size());
    for (std::size_t task = 0; task < rows_.size(); ++task) {
        const SheetRow& row = rows_[task];
        const std::vector<std::size_t>& alike = alike_[task];
        // The leading 1 keeps line-ups of different sizes apart.
        std::uint64_t pattern = 1;
        for (const std::size_t model : lineup.models) {
            std::size_t first = 0;
            while (alike[lineup.models[first]] != alike[model])
                ++first;
            const SheetAnswer& answer = *row.answers[model];
            pattern = pattern * 64 + first * 4 + (answer.empty ? 2 : 0) + (answer.compared.final ? 1 : 0);
        }
        auto known = courses.find(pattern);
        if (known == courses.end())
            known = courses.emplace(pattern, follow(lineup, row)).first;
        const Course& course = known->second;
        const bool right = course.winner && row.answers[lineup.models[*course.winner]]->correct;
        showing.right.push_back(right ? 1 : 0);
        showing.correct += right ? 1 : 0;
        showing.calls += static_cast<int>(course.asked.size());
        for (const std::size_t place : course.asked)
            showing.cost += row.answers[lineup.models[place]]->cost;
    }
    return showing;
}

} // namespace fusion
