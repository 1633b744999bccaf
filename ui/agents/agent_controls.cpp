#include "ui/agents/agent_controls.h"

#include "core/storage/private_files.h"
#include "core/text/text.h"

#include <QFileInfo>
#include <QHeaderView>

namespace fusion {

QLineEdit* makeLineField(const QString& name, const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(placeholder);
    return field;
}

QPlainTextEdit* makeTextField(const QString& name, const QString& placeholder, int lines) {
    auto* field = new QPlainTextEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(placeholder);
    field->setTabChangesFocus(true);
    if (lines > 0)
        field->setFixedHeight(field->fontMetrics().lineSpacing() * lines + 12);
    return field;
}

QTreeWidget* makeColumnList(const QString& name, const QStringList& columns) {
    auto* list = new QTreeWidget;
    list->setAccessibleName(name);
    list->setHeaderLabels(columns);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->setFrameShape(QFrame::NoFrame);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    return list;
}

void setRowCount(QTreeWidget& list, int count) {
    while (list.topLevelItemCount() > count)
        delete list.takeTopLevelItem(list.topLevelItemCount() - 1);
    while (list.topLevelItemCount() < count)
        list.addTopLevelItem(new QTreeWidgetItem);
}

Result<QByteArray> readChosenFile(const QString& path, int mostMegabytes) {
    if (QFileInfo(path).size() > qint64{mostMegabytes} << 20) {
        return std::unexpected(invalidRequest(
            Text::tr("%1 is larger than %2 MB. Split it, or raise server.max_body_mb.").arg(path, mostMegabytes)));
    }
    return readFile(path).transform(QByteArray::fromStdString);
}

} // namespace fusion
