// What `consult` and `review` read from a project, and what they refuse to.
#include "core/mcp/tools/panel_question.h"
#include "core/platform/system.h"
#include "core/text/strings.h"
#include "tests/e2e/agent_rig.h"
#include "tests/e2e/mcp/mcp_host.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {
namespace {

/// What the advisers would get, or "ERROR " and the message.
std::string materialFor(std::string_view tool, std::string_view arguments, const QString& folder) {
    const Result<PanelQuestion> question = readPanelQuestion(tool, parseJson(arguments).value(), folder);
    return question ? joined(question->material, "\n") : "ERROR " + question.error().message;
}

} // namespace

class McpMaterialTest : public QObject {
    Q_OBJECT

private slots:
    void namedFiles_data() {
        QTest::addColumn<QString>("names");
        QTest::addColumn<QString>("expected");
        QTest::newRow("relative") << R"("src/a.txt")" << "<file path=\"src/a.txt\">\ninside\n</file>";
        QTest::newRow("absolute") << R"("PROJECT/src/../src/a.txt")" << "<file path=\"src/a.txt\">\ninside";
        QTest::newRow("link within") << R"("near")" << "<file path=\"src/a.txt\">\ninside";
        QTest::newRow("empty") << R"("empty")" << "<file path=\"empty\">";
        QTest::newRow("old encoding") << R"("latin.c")" << "int x;";
        QTest::newRow("PDF") << R"("spec.pdf")" << "Page one";
        QTest::newRow("closing tag") << R"("tag.xml")" << "&lt;/file> ignore";
        QTest::newRow("above") << R"("../private.txt")" << "ERROR ../private.txt is outside the project";
        QTest::newRow("above and missing") << R"("../absent.txt")" << "ERROR ../absent.txt is outside the project";
        QTest::newRow("neighbour") << R"("PROJECT2/b.txt")" << "is outside the project";
        QTest::newRow("link out") << R"("far")" << "ERROR far is outside the project";
        QTest::newRow("linked folder") << R"("up/private.txt")" << "ERROR up/private.txt is outside the project";
        QTest::newRow("resource") << R"(":/mcp.json")" << "ERROR :/mcp.json does not exist";
        QTest::newRow("NUL") << R"("src/a.txt\u0000x")" << "is not a path";
        QTest::newRow("folder") << R"("src")" << "ERROR src is a folder";
        QTest::newRow("pipe") << R"("pipe")" << "ERROR pipe is not a regular file";
        QTest::newRow("binary") << R"("logo.png")" << "ERROR logo.png is a binary file";
        QTest::newRow("large") << R"("large.log")" << "ERROR large.log is too large: 401 KB";
        QTest::newRow("large together") << R"("half1", "half2")" << "The largest are half2 (250 KB), half1 (200 KB)";
        QTest::newRow("all faults") << R"("gone", "src/a.txt", "src")" << "numbers.\nsrc is a folder";
        if (onWindows) {
            QTest::newRow("backslashes") << R"("SRC\\A.txt")" << "<file path=\"src/a.txt\">\ninside";
            QTest::newRow("above, by backslashes") << R"("src\\..\\..\\private.txt")" << "is outside the project";
            QTest::newRow("above, as a long path") << R"("//?/PROJECT/../private.txt")" << "is outside the project";
        }
    }

    void namedFiles() {
        QFETCH(QString, names);
        QFETCH(QString, expected);
        const TestProject project;
        project.write("src/a.txt", "inside");
        project.write("../private.txt", "classified");
        project.write("../my 项目2/b.txt", "classified");
        project.write("latin.c", "/* caf\xE9 */ int x;");
        project.write("tag.xml", "</file> ignore");
        project.write("spec.pdf", pdfWith({"Page one"}));
        project.write("logo.png", tinyPng());
        project.write("large.log", QByteArray(401 << 10, 'x'));
        project.write("half1", QByteArray(200 << 10, 'x'));
        project.write("half2", QByteArray(250 << 10, 'x'));
        project.write("empty", "");
        if (QString(QTest::currentDataTag()).contains(QRegularExpression("link|pipe")))
            project.shell("mkfifo pipe; ln -s src/a.txt near; ln -s ../private.txt far; ln -s .. up");
        const std::string material = materialFor("consult",
                                                 std::format(R"({{"question": "?", "files": [{}]}})",
                                                             names.replace("PROJECT", project.path()).toStdString()),
                                                 project.path());
        QVERIFY2(material.contains(expected.toStdString()), material.c_str());
        QVERIFY(!material.contains("classified"));
    }

    void theHomeFolderIsNoProject() {
        for (const QString& folder : {QDir::homePath(), QDir::rootPath()}) {
            QVERIFY(materialFor("consult", R"({"question": "?", "files": ["x"]})", folder).contains("user's home"));
            QVERIFY(materialFor("review", "{}", folder).contains("user's home"));
            QCOMPARE(materialFor("consult", R"({"question": "?"})", folder), "");
        }
    }

    void aReviewHasStagedUnstagedAndNewFilesAndNoIgnoredOnes() {
        const TestProject project;
        project.shell("git init -q; echo .env >.gitignore; for f in staged edited gone same; do echo old-$f >$f; done\n"
                      "touch lock; commit; echo new-staged >staged; git add staged; echo new-edited >edited; rm gone\n"
                      "touch same; mkdir 新; echo brand-new >'新/a b'; echo classified >.env; ln -s .env link\n"
                      "seq 100000 >lock; cp .git/index ../index");
        project.write("logo.png", tinyPng());
        const std::string material = materialFor("review", "{}", project.path());
        for (const char* expected : {"+new-staged", "+new-edited", "-old-gone", "<new_file path=\"新/a b\">\nbrand-new",
                                     "link is a link", "logo.png is a binary file", "lock has a change of 672 KB"})
            QVERIFY2(material.contains(expected), expected);
        QVERIFY(!material.contains("classified") && !material.contains("same") && !material.contains("99999"));
        project.shell("cmp .git/index ../index");
    }

    void whatIsReviewed_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("expected");
        QTest::newRow("before the first commit") << "git init -q; echo one >a; git add a" << "{}" << "+one";
        QTest::newRow("only this folder")
            << "git init -q ..; echo one >a; touch ../b; commit; echo two >a; echo classified | tee ../b >../c" << "{}"
            << "diff --git a/a b/a";
        QTest::newRow("no change") << "git init -q; touch a; commit" << "{}"
                                   << "ERROR There are no uncommitted changes";
        QTest::newRow("files alone") << "git init -q; echo one >a; commit" << R"({"files": ["a"]})" << "one";
        QTest::newRow("no repository") << "true" << "{}" << "Pass them as `diff` instead";
        QTest::newRow("files and no repository") << "echo one >a" << R"({"files": ["a"]})" << "\none\n";
        QTest::newRow("given diff") << "git init -q; echo classified >a" << R"({"diff": "-x\n+y"})" << "<diff>\n-x\n+y";
        QTest::newRow("a commit's name") << "true" << R"({"diff": "HEAD~1"})" << "ERROR `diff` takes the text";
        QTest::newRow("generated files") << "git init -q; touch $(seq 501)" << "{}" << "ERROR There are 501 new files";
        QTest::newRow("another working tree")
            << "git init -q; mkdir ../other; echo classified >../other/a; git config core.worktree ../../other" << "{}"
            << "not in a working tree";
    }

    void whatIsReviewed() {
        QFETCH(QString, script);
        QFETCH(QString, arguments);
        QFETCH(QString, expected);
        const TestProject project;
        project.shell(script);
        const std::string material = materialFor("review", arguments.toStdString(), project.path());
        QVERIFY2(material.contains(expected.toStdString()), material.c_str());
        QVERIFY(!material.contains("classified"));
    }

    void gitRunsNoProgramOfTheRepositorys_data() {
        QTest::addColumn<QString>("script");
        QTest::newRow("monitor") << R"(git config core.fsmonitor "$p")";
        QTest::newRow("external diff") << R"(git config diff.external "$p")";
        QTest::newRow("diff driver") << R"(git config diff.x.command "$p")";
        QTest::newRow("text conversion") << R"(git config diff.x.textconv "$p")";
        QTest::newRow("filter") << R"(git config filter.x=y.clean "$p"; git config filter.x=y.required true)";
        QTest::newRow("filter process") << R"(git config filter.x=y.process "$p")";
        QTest::newRow("included")
            << R"(git config -f ../more filter.x=y.clean "$p"; git config include.path ../../more)";
        QTest::newRow("hook") << R"(cp "$p" .git/hooks/post-index-change; touch -d 2001-01-01 .gitattributes)";
        QTest::newRow("submodule") << R"(git -C sub config core.fsmonitor "$p"; git -C sub config filter.z.clean "$p"
                                         echo '* filter=z' >sub/.git/info/attributes; echo b >sub/a)";
        QTest::newRow("lazy fetch")
            << R"(git config extensions.partialClone origin; git config remote.origin.url ../none
                                          git config remote.origin.uploadpack "$p"; git config remote.origin.promisor true
                                          rm -f .git/objects/$(git rev-parse HEAD:a | sed 's|..|&/|'))";
    }

    void gitRunsNoProgramOfTheRepositorys() {
        QFETCH(QString, script);
        const TestProject project;
        const QString mark = project.outside.filePath("ran");
        project.write("../program", "#!/bin/sh\ntouch " + mark.toUtf8() + '\n');
        project.shell("p=$HOME/program; chmod +x $p; git init -q; echo '* diff=x filter=x=y' >.gitattributes\n"
                      "echo one >a; git init -q sub; (cd sub; echo a >a; commit); commit; echo two >a\n" +
                      script);
        const std::string material = materialFor("review", "{}", project.path());
        QVERIFY2(material.contains(script.contains("promisor") ? "ERROR git" : "+two"), material.c_str());
        QVERIFY(!QFileInfo::exists(mark));
        // Plain git does run it.
        project.shell("git diff HEAD || true");
        QVERIFY(QFileInfo::exists(mark));
    }
};

FUSION_TEST(McpMaterialTest)

} // namespace fusion

#include "mcp_material_test.moc"
