#include "core/mcp/tools/panel_question.h"

#include "core/mcp/tools/git_changes.h"
#include "core/text/strings.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace fusion {
namespace {

std::string quotedAs(std::string_view tag, std::string_view name, std::string_view text) {
    return std::format("<{0}{1}>\n{2}\n</{0}>", tag, name.empty() ? "" : " path=" + writeJson(json::value(name)),
                       withTagsEscaped(text, std::format(R"(/\s*{}\s*>)", tag)));
}

Result<std::vector<ProjectFile>> readNamedFiles(const json::array& names, const Result<ProjectFolder>& project) {
    constexpr std::size_t mostFiles = 200;
    if (names.size() > mostFiles)
        return std::unexpected(invalidRequest(std::format("`files` takes at most {} paths.", mostFiles)));
    if (!names.empty() && !project)
        return std::unexpected(project.error());
    std::vector<ProjectFile> files;
    std::vector<std::string> faults;
    for (const json::value& name : names) {
        Result<ProjectFile> file = project->read(std::string(name.as_string()));
        if (!file)
            faults.push_back(file.error().message);
        else if (!std::ranges::contains(files, file->name, &ProjectFile::name))
            files.push_back(std::move(*file));
    }
    if (!faults.empty())
        return std::unexpected(invalidRequest(joined(faults, "\n")));
    return files;
}

Result<GitChanges> changesToReview(const json::value& arguments, const Result<ProjectFolder>& project) {
    const std::string_view diff = stringAt(arguments, "diff");
    if (trimmed(diff).empty()) {
        Result<GitChanges> changes = project.and_then(readGitChanges);
        // Named files can be reviewed outside a repository too.
        if (!changes && !arrayAt(arguments, "files").empty())
            return GitChanges{.leftOut = {changes.error().message}};
        return changes;
    }
    if (!trimmed(diff).contains('\n')) {
        return std::unexpected(invalidRequest("`diff` takes the text of a diff, not a path, a commit or a command. "
                                              "Leave it out to review the uncommitted changes."));
    }
    return GitChanges{.patches = {{"`diff`", std::string(diff)}}};
}

std::optional<Error> findSizeFault(std::vector<std::pair<std::size_t, std::string>> sizes) {
    std::size_t total = 0;
    for (const auto& [size, name] : sizes)
        total += size;
    if (total <= mostMaterialKilobytes << 10)
        return std::nullopt;
    std::ranges::sort(sizes, std::greater());
    std::vector<std::string> largest;
    for (const auto& [size, name] : sizes | std::views::take(5))
        largest.push_back(std::format("{} ({} KB)", name, size >> 10));
    return invalidRequest(std::format("This is {} KB in all, where {} KB can be sent. The largest are {}. Name fewer "
                                      "files, or pass a part of the changes to `review` as `diff`.",
                                      (total + 1023) >> 10, mostMaterialKilobytes, joined(largest, ", ")));
}

} // namespace

Result<PanelQuestion> readPanelQuestion(std::string_view tool, const json::value& arguments, const QString& folder) {
    const bool review = tool == "review";
    const Result<ProjectFolder> project = ProjectFolder::open(folder);
    Result<std::vector<ProjectFile>> files = readNamedFiles(arrayAt(arguments, "files"), project);
    if (!files)
        return std::unexpected(files.error());
    const Result<GitChanges> changes = review ? changesToReview(arguments, project) : GitChanges();
    if (!changes)
        return std::unexpected(changes.error());
    std::erase_if(*files, [&](const ProjectFile& file) {
        return std::ranges::contains(changes->newFiles, file.name, &ProjectFile::name);
    });

    PanelQuestion question{review, std::string(trimmed(stringAt(arguments, review ? "focus" : "question"))),
                           std::string(trimmed(stringAt(arguments, "panel")))};
    if (question.text.empty())
        question.text = "Review this change.";
    std::vector<std::pair<std::size_t, std::string>> sizes{{question.text.size(), "the question"}};
    const auto add = [&](std::string_view tag, const std::vector<ProjectFile>& items) {
        for (const auto& [name, text] : items) {
            question.material.push_back(quotedAs(tag, tag == "diff" ? "" : name, text));
            sizes.emplace_back(text.size(), name);
        }
    };
    add("diff", changes->patches);
    add("new_file", changes->newFiles);
    add("file", *files);
    if (const std::optional<Error> fault = findSizeFault(std::move(sizes)))
        return std::unexpected(*fault);

    question.leftOut = changes->leftOut;
    const std::string leftOut = joined(question.leftOut, "\n");
    if (review && question.material.empty()) {
        return std::unexpected(invalidRequest(
            std::format("There are no uncommitted changes to review in {}. Pass a commit's changes as `diff`, or name "
                        "`files` to have them reviewed whole.{}",
                        folder.toStdString(), leftOut.empty() ? "" : " These cannot be shown:\n" + leftOut)));
    }
    if (!leftOut.empty())
        question.material.push_back(quotedAs("changed_but_not_shown", "", leftOut));
    return question;
}

} // namespace fusion
