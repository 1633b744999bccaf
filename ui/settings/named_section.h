#pragma once

#include "ui/settings/draft.h"
#include "ui/widgets/entry_section.h"

namespace fusion {

class Banner;
class SuggestingField;

/// A part of the draft whose entries go by name.
class NamedSection : public EntrySection {
    Q_OBJECT

public:
    /// The corrections to what is known about single models.
    static NamedSection* forModels(Draft& draft);
    static NamedSection* forMcpServers(Draft& draft);
    static NamedSection* forPanels(Draft& draft);
    static NamedSection* forClientKeys(Draft& draft);
    /// Those of the user's own.
    static NamedSection* forRoles(Draft& draft);

    /// Selects the entry that a key such as "models.relay/x.price" belongs to.
    void selectOwnerOf(const std::string& key);

signals:
    /// Empty if there is none.
    void entryShown(const QString& name);
    void added(const QString& name);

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
    SettingPath pathOfEntry(const QString& name) const;
    bool isBuiltIn(const QString& name) const;
    /// Says what is wrong with the entry, unless one of its rows does.
    void showFault();

    Draft& draft_;
    std::string key_;
    SuggestingField* name_;
    Banner* fault_;
    QStringList names_;
    QString selected_; ///< It stays in the list while it has no value, which the document cannot hold.
};

} // namespace fusion
