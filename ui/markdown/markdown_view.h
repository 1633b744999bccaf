#pragma once

#include "ui/markdown/segmenter.h"

#include <QTextBrowser>
#include <QTimer>

#include <memory>

namespace fusion {

class BlockWriter;
class CodeButtons;

/// Shows a model's Markdown as it streams. The text is inert: it loads nothing, and only web links open.
/// Rendering goes in small steps, about 30 a second, and only while the view is visible.
class MarkdownView : public QTextBrowser {
    Q_OBJECT

public:
    explicit MarkdownView(QWidget* parent = nullptr);
    ~MarkdownView() override;

    /// Starts again with this text, at its top.
    void setSourceText(std::string text);
    /// Takes whatever the text has beyond the length that the view already holds.
    void extendTo(std::string_view text);
    const std::string& sourceText() const { return source_; }

    /// Shows the source as it is.
    void setRaw(bool raw);
    /// Keeps the end in sight as text arrives. Scrolling away from the end turns it off, and back turns it on.
    void setFollowing(bool following) { following_ = following; }
    /// Whether all of the text is on show.
    bool isSettled() const { return rendered_ == source_.size(); }

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void restart();
    void schedule(std::chrono::milliseconds delay);
    void renderStep();
    void write(const Segment& segment, bool finished);
    void paintBehindText();

    std::string source_;
    std::size_t rendered_ = 0;
    int frozenEnd_ = 0;
    Segmenter segmenter_;
    std::unique_ptr<BlockWriter> writer_;
    CodeButtons* codeButtons_;
    QTimer timer_;
    bool raw_ = false;
    bool dark_ = false;
    bool following_ = false;
    bool editing_ = false;
};

} // namespace fusion
