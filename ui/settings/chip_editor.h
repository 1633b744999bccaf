#pragma once

#include "ui/settings/chip_list.h"
#include "ui/settings/value_editor.h"

class QLineEdit;

namespace fusion {

/// Edits a list, or pairs such as keywords with their weights. Picking a pair puts it in the fields below,
/// where its value changes as it is typed.
class ChipEditor : public ValueEditor {
    Q_OBJECT

public:
    explicit ChipEditor(const SettingDescription& setting);

    void display(const json::value& written, const json::value& fallback) override;
    bool isWide() const override { return true; }

private:
    struct Entry {
        QString name;
        QString value;
    };

    QLineEdit* makeValueField(const SettingDescription& setting);
    void add();
    void pick(int index);
    /// Changes the value of the entry that the name field names, if there is one.
    bool changeValue();
    void announce();
    void showEntries();
    QString detailOf(const Entry& entry) const;

    SettingType type_;
    bool secret_;
    bool verbatim_; ///< An entry may hold commas, and may come twice.
    bool repeats_;  ///< An entry may come twice.
    std::vector<Entry> entries_;
    ChipList* chips_;
    QLineEdit* name_;
    QLineEdit* value_ = nullptr; ///< A list has none.
};

} // namespace fusion
