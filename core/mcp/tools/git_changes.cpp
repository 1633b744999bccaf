#include "core/mcp/tools/git_changes.h"

#include "core/platform/child_process.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QFileInfo>

#include <format>

namespace fusion {
namespace {

/// A change above this is generated, as a lock file is, and would crowd out the rest.
constexpr std::size_t largestChangeKilobytes = 200;
constexpr qsizetype mostNewFiles = 500;

/// Git in a repository that may have come from anyone, with its configuration.
class Git {
public:
    explicit Git(QString folder) : folder_(std::move(folder)) {
        if (qEnvironmentVariableIsSet("XDG_CONFIG_HOME"))
            environment_.insert("XDG_CONFIG_HOME", qEnvironmentVariable("XDG_CONFIG_HOME"));
        environment_.insert("GIT_OPTIONAL_LOCKS", "0");
        // A partial clone would fetch what it lacks, with the commands that its remotes name.
        environment_.insert("GIT_ALLOW_PROTOCOL", "");
        environment_.insert("GIT_NO_LAZY_FETCH", "1");
        environment_.insert("FUSION_NOTHING", "");
    }

    /// Filters run whenever git reads a working file, and no option turns them all off.
    Result<void> disableFilters() {
        return run({"config", "--list", "--name-only", "-z"}).transform([this](const QString& keys) {
            for (const QString& key : keys.split(QChar::Null)) {
                if (key.startsWith("filter."))
                    options_.append("--config-env=" + key + "=FUSION_NOTHING");
            }
        });
    }

    Result<QString> run(const QStringList& arguments) const {
        constexpr int patienceMs = 30'000;
        QProcess process;
        process.setProcessEnvironment(environment_);
        process.setWorkingDirectory(folder_);
        process.setStandardInputFile(QProcess::nullDevice());
        if (const auto started = startProgram(process, "git", options_ + arguments); !started)
            return std::unexpected(failure(started.error().toStdString()));
        const bool ended = process.waitForFinished(patienceMs);
        if (ended && process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0)
            return QString::fromUtf8(process.readAllStandardOutput());
        const QString why = ended ? QString::fromUtf8(process.readAllStandardError()) : process.errorString();
        return std::unexpected(failure(firstBytes(why.simplified().toStdString(), 400)));
    }

    Error failure(std::string_view why) const {
        return invalidRequest(std::format("git cannot show the changes in {} ({}). Pass them as `diff` instead.",
                                          folder_.toStdString(), why));
    }

private:
    QString folder_;
    QProcessEnvironment environment_ = inheritedEnvironment();
    QStringList options_{"-c", "core.fsmonitor=",      "-c", "core.hooksPath=" + QProcess::nullDevice(),
                         "-c", "core.quotePath=false", "-c", "core.bigFileThreshold=8m"};
};

Result<QString> trackedChanges(Git& git) {
    const Result<QString> inside = git.run({"rev-parse", "--is-inside-work-tree"});
    // With core.worktree a repository can name any other folder as its own.
    if (inside.value_or("").trimmed() != u"true")
        return std::unexpected(inside ? git.failure("it is not in a working tree") : inside.error());
    return git.disableFilters()
        .and_then([&] {
            // Before the first commit, everything is compared with the empty tree.
            return git.run({"rev-parse", "--verify", "--quiet", "HEAD"}).or_else([&](const Error&) {
                return git.run({"hash-object", "-t", "tree", "--stdin"});
            });
        })
        .and_then([&](const QString& base) {
            // To look inside a submodule, git would start itself again under that one's configuration.
            return git.run({"diff-index", "--patch", "--unified=8", "--find-renames", "--relative", "--no-ext-diff",
                            "--no-textconv", "--ignore-submodules=dirty", base.trimmed(), "--", "."});
        });
}

void keepUnlessLarge(ProjectFile change, std::vector<ProjectFile>& kept, GitChanges& changes) {
    if (change.text.size() > largestChangeKilobytes << 10)
        changes.leftOut.push_back(std::format("{} has a change of {} KB.", change.name, change.text.size() >> 10));
    else
        kept.push_back(std::move(change));
}

} // namespace

Result<GitChanges> readGitChanges(const ProjectFolder& project) {
    Git git(project.path());
    const Result<QString> diff = trackedChanges(git);
    const Result<QString> others =
        diff.and_then([&](const QString&) { return git.run({"ls-files", "--others", "--exclude-standard", "-z"}); });
    if (!others)
        return std::unexpected(others.error());
    const QStringList names = others->split(QChar::Null, Qt::SkipEmptyParts);
    if (names.size() > mostNewFiles) {
        return std::unexpected(invalidRequest(
            std::format("There are {} new files, such as {}. If they are generated, add them to .gitignore. Otherwise "
                        "pass a part of the changes as `diff`.",
                        names.size(), names.at(names.size() / 2).toStdString())));
    }

    GitChanges changes;
    const QString start = "\ndiff --git ";
    for (const QString& patch : ('\n' + *diff).split(start).sliced(1)) {
        const QString name = patch.section('\n', 0, 0).section(" b/", -1);
        keepUnlessLarge({name.toStdString(), (start.sliced(1) + patch).toStdString()}, changes.patches, changes);
    }
    for (const QString& name : names) {
        // A link may lead to a file that is ignored.
        if (QFileInfo(project.path() + '/' + name).isSymLink())
            changes.leftOut.push_back(name.toStdString() + " is a link.");
        else if (Result<ProjectFile> file = project.read(name.toStdString()))
            keepUnlessLarge(std::move(*file), changes.newFiles, changes);
        else
            changes.leftOut.push_back(file.error().message);
    }
    return changes;
}

} // namespace fusion
