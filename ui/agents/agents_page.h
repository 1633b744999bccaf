#pragma once

#include "ui/widgets/banner.h"
#include "ui/widgets/entry_section.h"

#include <QTimer>

class QTabWidget;

namespace fusion {

class AgentEditor;
class GatewayLink;

/// The list of agents beside the one that is open. It is built when it is first shown.
class AgentsPage : public QWidget {
    Q_OBJECT

public:
    explicit AgentsPage(GatewayLink& link, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    class List;

    QWidget* makeHeader();
    QWidget* makeDetail();
    void fitList();
    void create();
    void publish();
    void checkDraft();

    GatewayLink& link_;
    AgentEditor* editor_ = nullptr;
    EntrySection* list_ = nullptr;
    QWidget* listStandIn_ = nullptr; ///< In the header, while the window is too narrow for the list.
    QTabWidget* tabs_ = nullptr;
    Banner* outcome_ = nullptr;
    Banner* faults_ = nullptr;
    QTimer pause_;
};

} // namespace fusion
