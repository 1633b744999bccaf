#pragma once

#include "core/storage/private_files.h"

#include <QCoreApplication>
#include <QDir>

namespace fusion {

/// Writes a Windows script such as npm installs, which passes its arguments on to tests/windows/stand_in_windows.cpp.
inline void writeStandIn(const QString& file, const QString& mode) {
    const QString program = QDir::toNativeSeparators(QCoreApplication::applicationDirPath() + "/stand_in.exe");
    writeRecordFile(file, QString("@echo off\r\n\"%1\" %2 %*\r\n").arg(program, mode).toStdString()).value();
}

} // namespace fusion
