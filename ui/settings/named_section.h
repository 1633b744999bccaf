#pragma once

#include "ui/settings/draft.h"
#include "ui/widgets/entry_section.h"

namespace fusion {

class SuggestingField;

/// A part of the draft whose entries go by name.
class NamedSection : public EntrySection {
    Q_OBJECT

public:
    /// The corrections to what is known about single models.
    static NamedSection* forModels(Draft& draft);
    static NamedSection* forMcpServers(Draft& draft);

    /// Selects the entry that a key such as "models.relay/x.price" belongs to.
    void selectOwnerOf(const std::string& key);

private:
    struct Wording {
        QString list;
        QString newName;
        QString placeholder;
        QString card;
        QString firstButton;
    };

    NamedSection(Draft& draft, std::string key, const SettingDescriptions& table, const Wording& words,
                 EmptyState* empty);
    void showEntry(int index) override;
    void add();
    void follow();

    Draft& draft_;
    std::string key_;
    SuggestingField* name_;
    QStringList names_;
    QString selected_; ///< It stays in the list while it has no value, which the document cannot hold.
};

} // namespace fusion
