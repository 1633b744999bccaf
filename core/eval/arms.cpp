#include "core/eval/arms.h"

#include "core/eval/model_grading.h"
#include "core/fusion/routing/model_names.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <span>

namespace fusion {
namespace {

const std::string fastPanel(route::fast);

Result<Contestant> contestantNamed(const std::string& name, const std::string& judge) {
    static const QRegularExpression saved(R"(\Asettings:([1-9]\d{0,14})(?::(.+))?\z)");
    if (name == judgeAloneArm)
        return Contestant{judge};
    if (name == judgeEverywhereArm)
        return Contestant{.model = fastPanel, .allSeats = judge};
    if (!name.starts_with("settings:"))
        return Contestant{name};
    const QRegularExpressionMatch parts = saved.match(toQString(name));
    if (!parts.hasMatch()) {
        return std::unexpected(invalidRequest(
            Text::tr("“%1” must be settings:N or settings:N:MODEL, where N is a version in the history of settings.")
                .arg(name)));
    }
    return Contestant{parts.hasCaptured(2) ? parts.captured(2).toStdString() : std::string(autoModel),
                      parts.captured(1).toLongLong()};
}

/// Takes the arms one after another, and then the grader.
struct ArmResolver : std::enable_shared_from_this<ArmResolver> {
    TrialClient* client = nullptr;
    std::vector<std::string> names;
    std::vector<std::string> prompts;
    std::string grader;
    std::string gradingPrompt;
    TrialClient::Taker<ResolvedArms> done;
    std::string judge;
    bool askedForJudge = false;
    ResolvedArms found;

    void ask(const std::string& name, const std::vector<std::string>& asked, std::function<void(Arm)> take) {
        const Result<Contestant> contestant = contestantNamed(name, judge);
        if (!contestant)
            return done(std::unexpected(contestant.error()));
        client->forecast(*contestant, asked,
                         [self = shared_from_this(), arm = Arm{name, *contestant},
                          take = std::move(take)](Result<TrialForecast> forecast) mutable {
                             if (!forecast)
                                 return self->done(std::unexpected(forecast.error()));
                             // Settings that change in mid-evaluation must not change its arms.
                             arm.contestant.settingsVersion = forecast->settingsVersion;
                             arm.forecast = std::move(*forecast);
                             take(std::move(arm));
                             self->goOn();
                         });
    }

    void goOn() {
        const bool gradingIsOpen = !gradingPrompt.empty() && found.grader.name.empty();
        if (found.arms.size() == names.size() && !gradingIsOpen)
            return done(std::move(found));
        const bool armsAreOpen = found.arms.size() < names.size();
        const std::string name = armsAreOpen ? names[found.arms.size()] : grader;
        if (judge.empty() && (name == judgeAloneArm || name == judgeEverywhereArm)) {
            if (std::exchange(askedForJudge, true)) {
                return done(std::unexpected(
                    invalidRequest(Text::tr("%1 has no judge now, so there is no arm “%2”. Name a model instead.")
                                       .arg(fastPanel, name))));
            }
            ask(fastPanel, {prompts.front()}, [this](Arm panel) { judge = panel.forecast.models[role::judge]; });
        } else if (armsAreOpen) {
            ask(name, prompts, [this](Arm arm) {
                if (judge.empty() && arm.forecast.models.contains(role::judge))
                    judge = arm.forecast.models.at(role::judge);
                found.arms.push_back(std::move(arm));
            });
        } else {
            ask(name, {gradingPrompt}, [this](Arm arm) { found.grader = std::move(arm); });
        }
    }
};

void addSeatedModels(TrialClient& client, std::span<const char* const> panels, std::vector<std::string> seated,
                     std::function<void(std::vector<std::string>)> done) {
    constexpr std::size_t handful = 6;
    if (panels.empty())
        return done(std::move(seated));
    client.forecast({panels.front()}, {"?"},
                    [&client, panels, seated = std::move(seated),
                     done = std::move(done)](const Result<TrialForecast>& forecast) mutable {
                        for (const auto& [seat, model] : forecast.value_or(TrialForecast()).models) {
                            if (seated.size() < handful && !std::ranges::contains(seated, model))
                                seated.push_back(model);
                        }
                        addSeatedModels(client, panels.subspan(1), std::move(seated), std::move(done));
                    });
}

} // namespace

void findSeatedModels(TrialClient& client, std::function<void(std::vector<std::string>)> done) {
    static constexpr std::array panels{route::vote, route::cascade, route::single, route::fast};
    addSeatedModels(client, panels, {}, std::move(done));
}

std::vector<std::string> defaultArms() {
    return {fastPanel, std::string(judgeAloneArm), std::string(judgeEverywhereArm)};
}

std::vector<std::string> armsInList(const QString& list) {
    std::vector<std::string> names;
    for (const QString& written : QString(list).replace(u'，', u',').split(',')) {
        const std::string name = written.trimmed().toStdString();
        if (!name.empty() && !std::ranges::contains(names, name))
            names.push_back(name);
    }
    return names;
}

void resolveArms(TrialClient& client, const std::vector<Task>& tasks, std::vector<std::string> arms, std::string grader,
                 TrialClient::Taker<ResolvedArms> done) {
    constexpr std::size_t typicalAnswerBytes = 2400;
    const auto resolver = std::make_shared<ArmResolver>();
    resolver->client = &client;
    resolver->names = std::move(arms);
    resolver->grader = grader.empty() ? std::string(judgeAloneArm) : std::move(grader);
    resolver->done = std::move(done);
    std::ranges::transform(tasks, std::back_inserter(resolver->prompts), &Task::prompt);
    if (const auto graded = std::ranges::find(tasks, Grader::Rubric, &Task::grader); graded != tasks.end()) {
        const std::string answer(typicalAnswerBytes, 'x');
        resolver->gradingPrompt = preferenceQuestion(*graded, answer, answer);
    }
    resolver->goOn();
}

} // namespace fusion
