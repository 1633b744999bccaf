#include "ui/transcript/fold_out.h"

#include "core/runs/progress.h"
#include "core/text/json.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/markdown/markdown_view.h"
#include "ui/pipeline/seat_columns.h"
#include "ui/pipeline/stage.h"
#include "ui/transcript/code_sheet.h"
#include "ui/transcript/step_words.h"
#include "ui/widgets/label.h"

#include <QAbstractTextDocumentLayout>
#include <QEvent>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

constexpr int linesOfAnExcerpt = 14;
constexpr int linesOfAWholeText = 40;

/// Makes the view as tall as its text, which scrolls beyond that many lines.
void addFitted(QBoxLayout& column, QTextEdit* view, int mostLines) {
    // A bar that came and went would change the width, and with it the height.
    view->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    view->setFixedHeight(view->fontMetrics().height());
    QObject::connect(view->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, view,
                     [view, mostLines](const QSizeF& size) {
                         const int most = mostLines * view->fontMetrics().lineSpacing();
                         const bool tooWide = size.width() > view->viewport()->width() + 1;
                         const int frame =
                             2 * view->frameWidth() + (tooWide ? view->horizontalScrollBar()->sizeHint().height() : 0);
                         view->setFixedHeight(std::min(qCeil(size.height()), most) + frame);
                     });
    column.addWidget(view);
}

Label* makeCaption(const QString& text, Colour ink = Colour::Muted) {
    auto* caption = new Label(text, TextStyle::SmallStrong, ink);
    caption->setElided(true);
    return caption;
}

} // namespace

FoldOut::FoldOut(TranscriptLine line, std::string project, QWidget* parent)
    : QWidget(parent), line_(std::move(line)), project_(std::move(project)), column_(new QVBoxLayout(this)) {
    setAccessibleName(line_.text);
    column_->setContentsMargins(48, 0, 8, 8);
    column_->setSpacing(4);
}

bool FoldOut::event(QEvent* event) {
    const bool handled = QWidget::event(event);
    if (event->type() == QEvent::LayoutRequest)
        emit heightChanged();
    return handled;
}

void FoldOut::fill(const Run& run, const Run* resultRun) {
    using enum TranscriptLine::Kind;
    switch (line_.kind) {
    case Question: return addPlain(*column_, tr("The question"), run.origin.question);
    case Panel: return showPanel(run);
    case Call: return showCall(run, resultRun);
    case Failure: return fillWithError(run.error.value_or(Error{.message = tr("The gateway stopped.").toStdString()}));
    case Remark:
    case Writing:
    case Answer: stream_ = addProse(*column_, tr("What the model wrote"), run.answer, linesOfAWholeText);
    }
}

void FoldOut::fillWithError(const Error& error) {
    addPlain(*column_, tr("Error"), error.message);
}

void FoldOut::catchUp(const Run& run) {
    if (stream_ && run.id == line_.runId)
        stream_->extendTo(run.answer);
}

void FoldOut::showCall(const Run& run, const Run* resultRun) {
    if (std::cmp_greater_equal(line_.call, run.toolCalls.size()))
        return;
    const RecordedToolCall& call = run.toolCalls[line_.call];
    const ToolEffect effect = effectOf(call);
    constexpr std::size_t fitsItsLine = 60;
    const bool known = effect.action != ToolAction::Other && effect.action != ToolAction::Plan;
    if (!effect.changes.empty()) {
        addCalls(*column_, tr("The change"), {call}, effect.subject != effect.changes.front().path);
    } else if (!known || effect.edits || effect.subject.size() > fitsItsLine) {
        auto* sheet = new CodeSheet(tr("The call"));
        sheet->addText(known ? effect.subject
                             : parseJson(call.arguments).transform(writeIndentedJson).value_or(call.arguments));
        addFitted(*column_, sheet, linesOfAnExcerpt);
    }
    if (effect.edits && !line_.failed)
        return;
    const std::vector<RecordedToolResult> none;
    const std::vector<RecordedToolResult>& results = resultRun ? resultRun->toolResults : none;
    const auto result = std::ranges::find(results, call.id, &RecordedToolResult::callId);
    if (result == results.end() || trimmed(result->text).empty()) {
        column_->addWidget(
            new Label(result == results.end() ? tr("No result is recorded.") : tr("The result has no text."),
                      TextStyle::Small, Colour::Muted));
        return;
    }
    auto* sheet = new CodeSheet(tr("The result"));
    sheet->addText(result->text);
    addFitted(*column_, sheet, linesOfAnExcerpt);
}

void FoldOut::showPanel(const Run& run) {
    std::vector<std::string> workers = run.seatOrder();
    std::erase_if(workers, [&](const std::string& name) { return !isWorker(name) || !roundOf(run, name); });
    // Objections first: they are what changed the effect.
    std::ranges::stable_partition(workers,
                                  [&](const std::string& name) { return run.seat(name)->stance == Stance::Objects; });
    const Seat* held = heldReply(run);
    const std::size_t count = held ? 2 : std::clamp<std::size_t>(workers.size(), 1, 3);
    auto* row = new QHBoxLayout;
    row->setSpacing(12);
    column_->addLayout(row);
    std::vector<QVBoxLayout*> columns;
    while (columns.size() < count) {
        row->addLayout(columns.emplace_back(new QVBoxLayout), 1);
        columns.back()->setSpacing(4);
    }
    for (std::size_t index = 0; index < workers.size(); ++index)
        addWorker(*columns[held ? 0 : index % count], run, workers[index]);
    if (held) {
        row->setStretch(0, 2);
        row->setStretch(1, 3);
        const bool changed = outlineOf(run).panel.value_or(PanelOutline()).changed;
        addReply(*columns[1], changed ? tr("Before the review") : tr("What was reviewed"), held->text, held->toolCalls);
        if (changed)
            addReply(*columns[1], tr("After the review"), run.answer, run.toolCalls);
    }
    for (QVBoxLayout* column : columns)
        column->addStretch();
}

void FoldOut::addWorker(QBoxLayout& column, const Run& run, const std::string& name) {
    const Seat& seat = *run.seat(name);
    const QString title = Stages::seatTitle(run, name);
    const QString state = seat.stance ? toQString(describeStance(seat)).simplified() : Stages::word(seat.state);
    const bool justAdvised = !seat.stance && seat.state == StageState::Done;
    column.addWidget(makeCaption(justAdvised ? title : title + u" · "_s + state, colourOf(name, run.assignment)));
    // The caption has the verdict, with which a reviewer is asked to begin.
    constexpr std::string_view verdict = "OBJECT\n";
    const std::string text = seat.text.substr(seat.stance && seat.text.starts_with(verdict) ? verdict.size() : 0);
    if (seat.error)
        addPlain(column, title, seat.error->message);
    else if (seat.stance != Stance::Approves && !text.empty())
        addProse(column, title, text, linesOfAnExcerpt);
    if (!seat.toolCalls.empty())
        addCalls(column, title, seat.toolCalls, true);
}

void FoldOut::addReply(QBoxLayout& column, const QString& title, const std::string& text,
                       const std::vector<RecordedToolCall>& calls) {
    column.addWidget(makeCaption(title));
    if (calls.empty())
        addProse(column, title, text, linesOfAnExcerpt);
    else
        addCalls(column, title, calls, true);
}

void FoldOut::addCalls(QBoxLayout& column, const QString& name, const std::vector<RecordedToolCall>& calls,
                       bool namesFiles) {
    auto* sheet = new CodeSheet(name);
    std::string path;
    for (const RecordedToolCall& call : calls) {
        const ToolEffect effect = effectOf(call);
        if (effect.changes.empty())
            sheet->addText(
                StepWords::call({call.id, call.name, effect.action, effect.subject}, false, project_).toStdString());
        for (const FileChange& change : effect.changes) {
            const QString file = StepWords::withinProject(change.path, project_);
            const bool another = std::exchange(path, change.path) != change.path;
            sheet->addChange(change, change.lines.empty()    ? tr("%1 (no lines given)").arg(file)
                                     : namesFiles && another ? file
                                                             : QString());
        }
    }
    addFitted(column, sheet, linesOfAWholeText);
}

MarkdownView* FoldOut::addProse(QBoxLayout& column, const QString& name, const std::string& text, int mostLines) {
    auto* view = new MarkdownView;
    view->setAccessibleName(name);
    view->document()->setDocumentMargin(0);
    view->setSourceText(text);
    view->setFollowing(line_.kind == TranscriptLine::Kind::Writing);
    addFitted(column, view, mostLines);
    return view;
}

void FoldOut::addPlain(QBoxLayout& column, const QString& name, std::string_view text) {
    constexpr std::size_t longest = 20'000;
    auto* view = new QTextEdit;
    view->setAccessibleName(name);
    view->setReadOnly(true);
    view->setFrameShape(QFrame::NoFrame);
    view->document()->setDocumentMargin(0);
    addFitted(column, view, linesOfAnExcerpt);
    view->setPlainText(toQString(firstBytes(text, longest)) + (text.size() > longest ? u"…"_s : QString()));
}

} // namespace fusion
