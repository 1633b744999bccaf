#pragma once

#include "core/config/schema/setting_description.h"
#include "ui/widgets/card.h"

namespace fusion {

class AgentEditor;
class ValueEditor;

/// What the open draft may use: its model, documents, tools, files and an image model.
class BindingsTab : public QWidget {
    Q_OBJECT

public:
    explicit BindingsTab(AgentEditor& editor);

private:
    struct Field {
        std::string key;
        SettingType type = SettingType::Line;
        json::value fallback;
        QString label;
        QString help;
        QString whenEmpty;
    };

    QWidget* makeModelCard();
    QWidget* makeDocumentsCard();
    QWidget* makeToolsCard();
    QWidget* makeFilesCard();
    QWidget* makeImagesCard();
    /// Gives the place for its fields, which is hidden while the binding is off.
    QVBoxLayout* addSwitch(Card& card, const std::string& binding, const QString& label);
    ValueEditor* addField(QVBoxLayout& column, const std::string& binding, const Field& field);
    void addOwnerChoice(QVBoxLayout& column, const std::string& binding, const QString& label);
    void addServerChoice(QVBoxLayout& column);

    AgentEditor& editor_;
};

} // namespace fusion
