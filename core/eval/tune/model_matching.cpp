#include "core/eval/tune/model_matching.h"

#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/models/model_info.h"

namespace fusion {
namespace {

std::string someOf(const std::vector<std::string>& names) {
    constexpr std::ptrdiff_t mostNamed = 12;
    return joined({names.begin(), names.begin() + std::min(mostNamed, std::ssize(names))}, ", ") +
           (std::ssize(names) > mostNamed ? ", …" : "");
}

} // namespace

Result<std::string> matchModel(const std::string& wanted, const std::vector<std::string>& names, Matching matching) {
    const std::string spelling = modelSpelling(wanted);
    const std::string undated = plainModelName(wanted);
    // One provider's model must not stand in for another's that was asked for by name.
    const std::string provider = wanted.substr(0, wanted.find('/') + 1);
    const auto isOfProvider = [&](const std::string& name) { return name.starts_with(provider); };
    const bool namesProvider = std::ranges::any_of(names, isOfProvider);
    const std::array<std::function<bool(const std::string&)>, 4> closestFirst{
        [&](const std::string& name) { return name == wanted; },
        [&](const std::string& name) { return modelSpelling(name) == spelling; },
        [&](const std::string& name) { return plainModelName(name) == spelling || modelSpelling(name) == undated; },
        [&](const std::string& name) {
            return matching == Matching::AnyPart && modelSpelling(name).contains(spelling);
        }};
    for (const auto& fits : closestFirst) {
        std::vector<std::string> found;
        std::ranges::copy_if(names, std::back_inserter(found), [&](const std::string& name) {
            return (!namesProvider || isOfProvider(name)) && fits(name);
        });
        if (found.size() == 1)
            return found.front();
        if (!found.empty())
            return std::unexpected(invalidRequest(Text::tr("“%1” could be any of %2.").arg(wanted, someOf(found))));
    }
    return std::unexpected(
        invalidRequest(Text::tr("There is no model “%1”. %2")
                           .arg(wanted, names.empty() ? std::string(Text::tr("No provider offers any."))
                                                      : Text::tr("The models are %1.").arg(someOf(names)))));
}

Result<std::vector<std::string>> matchModels(const std::vector<std::string>& wanted,
                                             const std::vector<std::string>& names, Matching matching) {
    std::vector<std::string> models;
    for (const std::string& name : wanted) {
        const Result<std::string> model = matchModel(name, names, matching);
        if (!model)
            return std::unexpected(model.error());
        if (!std::ranges::contains(models, *model))
            models.push_back(*model);
    }
    return models;
}

} // namespace fusion
