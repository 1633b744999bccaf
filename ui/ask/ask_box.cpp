#include "ui/ask/ask_box.h"

#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/ask/attachment_bar.h"
#include "ui/ask/model_choice.h"
#include "ui/ask/question_field.h"
#include "ui/theme/icons.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/dialogs.h"

#include <QBuffer>
#include <QFileInfo>
#include <QMimeData>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace fusion {

AskBox::AskBox(GatewayLink& link, QWidget* parent)
    : QWidget(parent), link_(link), session_(ChatSession::of(link)), trouble_(new Banner), files_(new AttachmentBar),
      send_(makePrimaryButton(tr("Send"))), stop_(new QPushButton(tintedIcon(u"stop"_s), tr("Stop"))),
      restart_(new QPushButton(tintedIcon(u"plus"_s), tr("New"))), text_(new QuestionField(send_->sizeHint().height())),
      model_(new ModelChoice(link)) {
    QToolButton* pick = makeIconButton(u"attach"_s, tr("Attach files or images"));
    pick->setShortcut(Qt::CTRL | Qt::Key_O);
    pick->setFixedHeight(send_->sizeHint().height());
    restart_->setAccessibleName(tr("New conversation"));
    restart_->setToolTip(tr("Start a new conversation (Ctrl+N)"));
    restart_->setShortcut(Qt::CTRL | Qt::Key_N);
    stop_->setToolTip(tr("Stop the answer (Esc)"));
    trouble_->makeDismissible();
    setFocusProxy(text_);

    auto* row = new QHBoxLayout;
    row->addWidget(text_, 1);
    for (QWidget* control : std::initializer_list<QWidget*>{pick, restart_, model_, send_, stop_})
        row->addWidget(control, 0, Qt::AlignBottom);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(trouble_);
    column->addWidget(files_);
    column->addLayout(row);

    connect(pick, &QToolButton::clicked, this, [this] {
        chooseFiles(this, tr("Attach files or images"), true, {},
                    [this](const QStringList& paths) { attachFiles(paths); });
    });
    connect(send_, &QPushButton::clicked, this, &AskBox::send);
    connect(stop_, &QPushButton::clicked, &session_, &ChatSession::stop);
    connect(restart_, &QPushButton::clicked, &session_, &ChatSession::restart);
    for (const QPushButton* button : {send_, stop_, restart_})
        connect(button, &QPushButton::clicked, text_, [this] { text_->setFocus(); });
    connect(text_, &QuestionField::entered, this, &AskBox::send);
    connect(text_, &QuestionField::escaped, &session_, &ChatSession::stop);
    connect(text_, &QuestionField::attachmentsGiven, this, &AskBox::attach);
    connect(text_, &QuestionField::textChanged, this, &AskBox::refresh);
    connect(files_, &AttachmentBar::changed, this, &AskBox::refresh);
    connect(files_, &AttachmentBar::troubled, this, [this](const QString& message) {
        constexpr qsizetype mostLines = 4;
        const QStringList lines = trouble_->message().split(u'\n', Qt::SkipEmptyParts) << message;
        trouble_->setMessage(Severity::Warning, lines.last(std::min(lines.size(), mostLines)).join(u'\n'));
    });
    connect(&session_, &ChatSession::changed, this, &AskBox::refresh);
    connect(&session_, &ChatSession::unanswered, this, &AskBox::takeBack);
    refresh();
}

ChatQuestion AskBox::draft() const {
    return {text_->toPlainText().trimmed(), files_->attachments()};
}

void AskBox::setDraft(const ChatQuestion& question) {
    text_->setPlainText(question.text);
    for (const Attachment& file : question.attachments)
        files_->add(file.name, QtFuture::makeReadyValueFuture(Result<Attachment>(file)));
}

QString AskBox::model() const {
    return model_->currentText();
}

void AskBox::setModel(const QString& model) {
    model_->setCurrentText(model);
}

void AskBox::attach(const QMimeData& data) {
    if (const QList<QUrl> urls = data.urls(); !urls.isEmpty() && std::ranges::all_of(urls, &QUrl::isLocalFile)) {
        QStringList paths;
        std::ranges::transform(urls, std::back_inserter(paths), &QUrl::toLocalFile);
        return attachFiles(paths);
    }
    const QString name = tr("Pasted image");
    files_->add(name, QtConcurrent::run([name, image = data.imageData().value<QImage>()] {
                    QBuffer png;
                    image.save(&png, "PNG");
                    return attachmentFrom(name, png.data());
                }));
}

void AskBox::attachFiles(const QStringList& paths) {
    trouble_->clear();
    for (const QString& path : paths)
        files_->add(QFileInfo(path).fileName(),
                    QtConcurrent::run(attachmentFromFile, path, link_.settings()->server.maxBodyMb));
    text_->setFocus();
}

void AskBox::askAfresh(const QString& text, const QString& model) {
    session_.restart();
    submit({text}, model);
}

void AskBox::send() {
    if (!send_->isEnabled() || !submit(draft(), model()))
        return;
    files_->clear();
    // As an edit, so that Undo brings the question back.
    text_->selectAll();
    text_->textCursor().removeSelectedText();
}

bool AskBox::submit(ChatQuestion question, const QString& model) {
    trouble_->clear();
    const Result<void> sent = session_.send(std::move(question), model.toStdString());
    if (sent)
        emit asked();
    else
        trouble_->setMessage(Severity::Error, toQString(sent.error().message));
    return sent.has_value();
}

void AskBox::takeBack(const ChatQuestion& question, const std::optional<Error>& error) {
    if (error)
        trouble_->setMessage(Severity::Error, toQString(error->message));
    if (!text_->document()->isEmpty() || !files_->isEmpty())
        return;
    setDraft(question);
    // Enter sends it again, and typing replaces it.
    text_->selectAll();
}

void AskBox::refresh() {
    const bool answering = session_.isAnswering();
    const bool begun = answering || session_.turns() > 0;
    const bool hasQuestion = !text_->toPlainText().trimmed().isEmpty() || !files_->isEmpty();
    send_->setEnabled(hasQuestion && !answering && !files_->isReading());
    send_->setVisible(!answering);
    stop_->setVisible(answering);
    restart_->setVisible(begun);
    text_->setAnswering(answering);
    text_->setPlaceholderText(begun ? tr("Ask a follow-up (turn %1)…").arg(session_.turns() + (answering ? 2 : 1))
                                    : tr("Ask anything…"));
}

} // namespace fusion
