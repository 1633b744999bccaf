#include "core/gateway/demo_script.h"

#include "core/fusion/judge/answer_splitter.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

using namespace std::chrono_literals;

constexpr std::array advisers{role::architect, role::implementer, role::critic};

/// The files that make up a reply, and how many seats of its round come before its own.
struct Cue {
    std::vector<std::string> parts;
    std::size_t place = 0;
};

/// One of the first round, and not the model that may then put it right as the judge.
bool votesWrongly(const Run& run, const std::string& seat) {
    const std::vector<std::string>& voters = run.rounds.front().seats;
    const Seat* judge = run.seat(role::judge);
    const bool lastIsJudge = judge && run.seat(voters.back())->model == judge->model;
    return seat == (lastIsJudge ? voters.front() : voters.back());
}

/// One voter is wrong, and a third reply settles it. The last reviewer objects.
std::optional<Cue> cueOfSeat(const Run& run, const std::string& seat) {
    const Round& round = run.rounds.back();
    const std::size_t place = std::ranges::find(round.seats, seat) - round.seats.begin();
    const auto cue = [place](std::string part) { return Cue{{std::move(part)}, place}; };
    switch (round.kind) {
    case RoundKind::Advise:
        return cue(std::ranges::contains(advisers, seat) ? seat : advisers.at(place % advisers.size()));
    case RoundKind::Vote:
        return cue(run.rounds.size() > 1 ? "vote_third" : votesWrongly(run, seat) ? "vote_wrong" : "vote_right");
    case RoundKind::Pick: return cue("pick");
    case RoundKind::Review:
        return cue(seat == round.seats.back() ? "objection" : place % 2 == 0 ? "approval" : "second_approval");
    case RoundKind::Draft:
        if (std::ranges::any_of(run.seats | std::views::keys, isWorker))
            return cue("draft");
        break;
    case RoundKind::Answer:
        if (run.hasRound(RoundKind::Review) || run.hasRound(RoundKind::Vote))
            return cue(run.hasRound(RoundKind::Review) ? "revision" : "vote_third");
    }
    return std::nullopt;
}

std::optional<Cue> cueFromRuns(const Request& request, const std::map<std::string, Run>& liveRuns) {
    for (const Run& run : liveRuns | std::views::values) {
        const auto asksIt = [&](const Message& message) { return textOf(message.parts).contains(run.origin.question); };
        if (run.rounds.empty() || std::ranges::none_of(request.messages, asksIt))
            continue;
        for (const std::string& name : run.rounds.back().seats) {
            const Seat* seat = run.seat(name);
            if (seat && seat->model.ends_with('/' + request.model) && !seat->firstTokenAt && !seat->endedAt)
                return cueOfSeat(run, name);
        }
    }
    return std::nullopt;
}

Cue cueFromText(const Request& request) {
    const std::string first = textOf(request.messages.front().parts);
    const std::string last = textOf(request.messages.back().parts);
    for (std::size_t place = 0; place < advisers.size(); ++place) {
        if (first.contains(std::string("Your role: ") + advisers.at(place)))
            return {{advisers.at(place)}, place};
    }
    if (last.contains(answerHeading.english) || last.contains(answerHeading.chinese))
        return {{"analysis", "answer"}};
    return {{last.contains("<panel_advice>") ? "answer" : "single"}};
}

} // namespace

std::string demoQuestion(std::string_view route) {
    if (route == route::vote || route == route::cascade)
        return Text::tr("How many seconds does a 300 MB update take at 20 Mbit/s?");
    if (route == route::review)
        return Text::tr("Write a shell script that installs a downloaded update");
    return Text::tr("Design an OTA update scheme for a fleet of Yocto devices");
}

DemoScript demoScript(const Request& request, const std::map<std::string, Run>& liveRuns) {
    // Advice and drafts are quoted in the last message, and are in the language of the question.
    const std::string folder = isChinese(textOf(request.messages.back().parts)) ? "demo/zh/" : "demo/en/";
    const Cue cue = cueFromRuns(request, liveRuns).value_or(cueFromText(request));
    std::vector<std::string> texts;
    texts.reserve(cue.parts.size());
    for (const std::string& part : cue.parts)
        texts.emplace_back(resourceText(folder + part + ".md"));
    return {joined(texts, "\n"), 500ms + 350ms * static_cast<int>(cue.place)};
}

} // namespace fusion
