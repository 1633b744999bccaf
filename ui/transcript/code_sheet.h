#pragma once

#include "core/runs/tool_effect.h"
#include "ui/markdown/code_highlighter.h"

#include <QTextEdit>
#include <QTimer>

namespace fusion {

/// Diffs and a tool's output, as inert text in the code font. A long text is laid out a few lines at a time.
class CodeSheet : public QTextEdit {
    Q_OBJECT

public:
    explicit CodeSheet(const QString& name, QWidget* parent = nullptr);

    /// A `caption` that is empty continues the file before it.
    void addChange(const FileChange& change, const QString& caption);
    /// Without a terminal's colour codes.
    void addText(std::string_view text);

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Line {
        QString text;
        Colour ink = Colour::Text;
        std::optional<DiffLine::Kind> change;
        std::optional<QString> language; ///< Begins with this line.
    };

    void writeSome();
    void write(QTextCursor& cursor, const Line& line);

    std::vector<Line> lines_;
    std::size_t written_ = 0;
    CodeHighlighter highlighter_;
    QTimer writer_;
    bool dark_ = isDarkTheme();
};

} // namespace fusion
