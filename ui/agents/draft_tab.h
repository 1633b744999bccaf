#pragma once

#include <QWidget>

namespace fusion {

class AgentEditor;

/// The open agent's name, instructions, inputs and outputs.
class DraftTab : public QWidget {
    Q_OBJECT

public:
    explicit DraftTab(AgentEditor& editor);
};

} // namespace fusion
