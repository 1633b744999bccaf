#include "ui/widgets/dialogs.h"

#include "core/platform/file_names.h"
#include "core/storage/private_files.h"
#include "core/text/text.h"
#include "core/time/background.h"
#include "ui/widgets/banner.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>

namespace fusion {

void askBefore(QWidget* parent, const QString& question, const QString& action, const std::function<void()>& proceed) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, action, question, QMessageBox::Cancel, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(box->addButton(action, QMessageBox::AcceptRole), &QPushButton::clicked, parent, proceed);
    box->open();
}

void chooseFiles(QWidget* parent, const QString& title, bool several, const QString& filter,
                 const std::function<void(const QStringList&)>& chosen) {
    auto* dialog = new QFileDialog(parent, title, QDir::homePath(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, chosen);
    dialog->open();
}

void offerToSave(QWidget& parent, const QString& title, const QString& filter, const QString& fileName,
                 std::string content, Banner& outcome) {
    const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    auto* dialog = new QFileDialog(&parent, title, documents.exists() ? documents.path() : QDir::homePath(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(fileName).suffix());
    dialog->selectFile(portableFileName(fileName));
    const auto save = [&outcome, content = std::move(content)](const QString& file) {
        inBackground([file, content] {
            return writePrivateFile(file, content);
        }).then(&outcome, [&outcome, file](const Result<void>& written) {
            if (written)
                outcome.setMessage(Severity::Success, Banner::tr("Saved as %1.").arg(QDir::toNativeSeparators(file)));
            else
                outcome.setMessage(
                    Severity::Error,
                    Banner::tr("It was not saved; choose another place. %1").arg(toQString(written.error().message)));
        });
    };
    QObject::connect(dialog, &QFileDialog::fileSelected, &outcome, save);
    dialog->open();
}

} // namespace fusion
