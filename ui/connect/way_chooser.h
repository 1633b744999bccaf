#pragma once

#include "core/clients/client_setup.h"

#include <QWidget>

class QButtonGroup;
class QComboBox;

namespace fusion {

class Label;

/// The choice of how a client uses the gateway, and in which projects, with a line on whom each way suits.
class WayChooser : public QWidget {
    Q_OBJECT

public:
    explicit WayChooser(QString clientTitle);

    /// None for a single start, which changes no settings.
    std::optional<Way> way() const;
    /// Empty for all projects.
    QString project() const { return project_; }

    void setWay(Way way);
    /// Adds the folder to the choices, if it is new.
    void offerProject(const QString& folder);
    void setProject(const QString& folder);

signals:
    void changed();

private:
    void describe();
    void askForFolder();

    QString clientTitle_;
    QString project_;
    QButtonGroup* ways_;
    QComboBox* scope_;
    Label* description_;
};

} // namespace fusion
