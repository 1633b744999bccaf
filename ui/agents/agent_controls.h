#pragma once

#include "core/chat/error.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTreeWidget>

#include <functional>

// The plain controls that the Agents page is made of, each with its accessible name.
namespace fusion {

QLineEdit* makeLineField(const QString& name, const QString& placeholder = {});
/// With `lines` it has that height, and else it grows.
QPlainTextEdit* makeTextField(const QString& name, const QString& placeholder, int lines = 0);
/// A flat list whose first column takes the spare width.
QTreeWidget* makeColumnList(const QString& name, const QStringList& columns);
/// Makes it hold this many rows, and keeps the selection where it can.
void setRowCount(QTreeWidget& list, int count);

/// It refuses a file that is too large before it reads it.
Result<QByteArray> readChosenFile(const QString& path, int mostMegabytes);

} // namespace fusion
