#pragma once

#include <QActionGroup>
#include <QMenu>

namespace fusion {

/// Replaces a submenu's entries. One is checked: the one whose value `current()` gives when its parent opens.
template <typename Value>
void setChoices(QMenu& menu, const std::vector<std::pair<Value, QString>>& choices,
                const std::function<Value()>& current, const std::function<void(Value)>& choose) {
    menu.clear();
    delete menu.findChild<QActionGroup*>();
    auto* group = new QActionGroup(&menu);
    for (const auto& [value, name] : choices) {
        QAction* action = group->addAction(menu.addAction(name));
        action->setCheckable(true);
        const auto mark = [action, current, value] { action->setChecked(current() == value); };
        mark();
        QObject::connect(qobject_cast<QMenu*>(menu.parent()), &QMenu::aboutToShow, action, mark);
        QObject::connect(action, &QAction::triggered, action, [choose, value] { choose(value); });
    }
}

template <typename Value>
QMenu* addChoiceMenu(QMenu& parent, const QString& title, const std::vector<std::pair<Value, QString>>& choices,
                     const std::function<Value()>& current, const std::function<void(Value)>& choose) {
    QMenu* menu = parent.addMenu(title);
    setChoices(*menu, choices, current, choose);
    return menu;
}

} // namespace fusion
