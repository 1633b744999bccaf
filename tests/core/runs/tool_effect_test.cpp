#include "core/runs/tool_effect.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {
namespace {

/// As in "edit a.cpp [a.cpp: -old +new]".
QString spelledOut(const ToolEffect& effect) {
    QString text = toQString(nameOf(effect.action)) + (effect.edits ? "! " : " ") + toQString(effect.subject);
    for (const FileChange& change : effect.changes) {
        text += " [" + toQString(change.path) + ':';
        for (const DiffLine& line : change.lines)
            text += QStringList{" =", " -", " +"}.at(std::to_underlying(line.kind)) + line.text;
        text += ']';
    }
    return text;
}

} // namespace

class ToolEffectTest : public QObject {
    Q_OBJECT

private slots:
    void readsEachClientsTools_data();
    void readsEachClientsTools();
    void aDiffHoldsBothTextsWhateverTheirSize();
};

#ifndef Q_MOC_RUN
void ToolEffectTest::readsEachClientsTools_data() {
    QTest::addColumn<QString>("tool");
    QTest::addColumn<QString>("arguments");
    QTest::addColumn<QString>("expected");
    const auto row = [](const char* name, const char* tool, const char* arguments, const char* expected) {
        QTest::newRow(name) << tool << arguments << expected;
    };
    row("Claude Code reads", "Read", R"({"file_path": "src/a.cpp"})", "read src/a.cpp");
    row("Claude Code searches", "Grep", R"({"path": "src", "pattern": "todo"})", "search todo");
    row("Claude Code runs", "Bash", R"({"command": "make", "description": "Build"})", "run make");
    row("Claude Code edits", "Edit", R"({"file_path": "a", "old_string": "1\n2\n3", "new_string": "1\n二\n3"})",
        "edit! a [a: =1 -2 +二 =3]");
    row("a deletion", "Edit", R"({"file_path": "a", "old_string": "1\r\n", "new_string": ""})", "edit! a [a: -1]");
    row("several edits", "MultiEdit",
        R"({"file_path": "a", "edits": [{"old_string": "1", "new_string": "2"}, {"old_string": "3", "new_string": "4"}]})",
        "edit! a [a: -1 +2] [a: -3 +4]");
    row("Claude Code writes", "Write", R"({"file_path": "a", "content": "1\n2\n"})", "write! a [a: +1 +2]");
    row("a plan", "TodoWrite", R"({"todos": []})", "plan ");
    row("Codex runs", "exec_command", R"({"cmd": "cat a"})", "run cat a");
    row("a command as words", "shell", R"({"command": ["bash", "-lc", "make"]})", "run bash -lc make");
    row("a raw patch", "apply_patch",
        "*** Begin Patch\n*** Update File: a\n@@ f\n 1\n-2\n+3\n@@\n+4\n*** Delete File: b\n*** Add File: c\n+5\n"
        "*** End Patch",
        "edit! a, b, c [a: =1 -2 +3] [a: +4] [b:] [c: +5]");
    row("a patch in a command", "exec_command",
        R"({"cmd": "apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: a\n-1\n+2\n*** End Patch\nEOF"})",
        "edit! a [a: -1 +2]");
    row("a here-document", "Bash", R"({"command": "cat > a.py <<'EOF'\nx = 1 << 2\nEOF\nmake"})",
        "edit! a.py [a.py: +x = 1 << 2]");
    row("an edit that states no lines", "bash", R"({"command": "sed -i s/1/2/ a"})", "run! sed -i s/1/2/ a");
    row("opencode edits", "edit", R"({"filePath": "a", "oldString": "1", "newString": "2"})", "edit! a [a: -1 +2]");
    row("a viewer that can edit", "str_replace_editor", R"({"command": "view", "path": "a"})", "read a");
    row("an unknown tool", "weather", R"({"city":"Oslo"})", R"(other {"city":"Oslo"})");
    row("arguments cut short", "Edit", R"({"file_path": "a)", R"(edit! {"file_path": "a)");
    row("arguments of other types", "Edit", R"({"file_path": 1, "edits": [2]})",
        R"(edit! {"file_path": 1, "edits": [2]})");
}

void ToolEffectTest::readsEachClientsTools() {
    QFETCH(QString, tool);
    QFETCH(QString, arguments);
    QFETCH(QString, expected);
    QCOMPARE(spelledOut(effectOf({tool.toStdString(), arguments.toStdString()})), expected);
}

void ToolEffectTest::aDiffHoldsBothTextsWhateverTheirSize() {
    for (const int size : {0, 1, 50, 5000}) {
        QStringList before{"top"};
        QStringList after{"top"};
        for (int line = 0; line < size; ++line) {
            before << QString::number(line % 7);
            after << QString::number(line % 5 + 1) << QString::number(line % 3);
        }
        QStringList old;
        QStringList now;
        for (const DiffLine& line : diffLines(before, after)) {
            if (line.kind != DiffLine::Kind::Added)
                old << line.text;
            if (line.kind != DiffLine::Kind::Removed)
                now << line.text;
        }
        QCOMPARE(old, before);
        QCOMPARE(now, after);
    }
}
#endif

FUSION_TEST(ToolEffectTest)

} // namespace fusion

#include "tool_effect_test.moc"
