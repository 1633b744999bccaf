#pragma once

#include <QString>
#include <QStringList>

#include <functional>
#include <string>

class QWidget;

namespace fusion {

class Banner;

/// Asks before something that cannot be taken back, without blocking the window.
void askBefore(QWidget* parent, const QString& question, const QString& action, const std::function<void()>& proceed);
void chooseFiles(QWidget* parent, const QString& title, bool several, const QString& filter,
                 const std::function<void(const QStringList&)>& chosen);

/// Asks where to save the content, writes it, and says in the banner how that went.
void offerToSave(QWidget& parent, const QString& title, const QString& filter, const QString& fileName,
                 std::string content, Banner& outcome);

} // namespace fusion
