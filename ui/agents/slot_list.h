#pragma once

#include "core/agents/contract/contract.h"
#include "core/text/json.h"
#include "ui/widgets/card.h"

#include <map>
#include <string>

namespace fusion {

class AgentEditor;

/// The open draft's inputs or outputs, each with its key, its type and what that type needs.
class SlotList : public Card {
    Q_OBJECT

public:
    enum class Kind { Inputs, Outputs };

    SlotList(AgentEditor& editor, Kind kind);

private:
    void rebuild();
    QWidget* makeRow(std::size_t index);
    void add();
    void setType(std::size_t index, SlotType type);
    /// Null takes the member out.
    void setMember(std::size_t index, std::string_view name, const json::value& value);
    json::array items() const;

    AgentEditor& editor_;
    Kind kind_;
    std::string list_;
    std::map<std::pair<std::string, std::string>, json::value> setAside_; ///< By key and type.
    QWidget* rows_ = nullptr;
};

} // namespace fusion
