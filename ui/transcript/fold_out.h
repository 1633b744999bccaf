#pragma once

#include "ui/transcript/turn_transcript.h"

#include <QBoxLayout>
#include <QTextEdit>

namespace fusion {

class MarkdownView;

/// What lies beneath a line of a transcript: a text, a diff, a tool's result, or a review. It is as tall as that needs.
class FoldOut : public QWidget {
    Q_OBJECT

public:
    FoldOut(TranscriptLine line, std::string project, QWidget* parent = nullptr);

    /// Fills it, once. `resultRun` is null while a call has no result.
    void fill(const Run& run, const Run* resultRun);
    void fillWithError(const Error& error);
    /// Follows a run that is still writing.
    void catchUp(const Run& run);

signals:
    void heightChanged();

protected:
    bool event(QEvent* event) override;

private:
    void showCall(const Run& run, const Run* resultRun);
    void showPanel(const Run& run);
    void addWorker(QBoxLayout& column, const Run& run, const std::string& name);
    void addReply(QBoxLayout& column, const QString& title, const std::string& text,
                  const std::vector<RecordedToolCall>& calls);
    /// Their diffs, or else a line each.
    void addCalls(QBoxLayout& column, const QString& name, const std::vector<RecordedToolCall>& calls, bool namesFiles);
    MarkdownView* addProse(QBoxLayout& column, const QString& name, const std::string& text, int mostLines);
    void addPlain(QBoxLayout& column, const QString& name, std::string_view text);

    TranscriptLine line_;
    std::string project_;
    QVBoxLayout* column_;
    MarkdownView* stream_ = nullptr;
};

} // namespace fusion
