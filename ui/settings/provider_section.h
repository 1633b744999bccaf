#pragma once

#include "ui/settings/draft.h"
#include "ui/widgets/entry_section.h"

namespace fusion {

class Banner;
class ProviderCheckBanner;

/// The draft's providers: adding one from a preset, its keys, and testing it.
class ProviderSection : public EntrySection {
    Q_OBJECT

public:
    explicit ProviderSection(Draft& draft);

    /// Selects the provider that a key such as "providers[1].name" belongs to.
    void selectOwnerOf(const std::string& key);

private:
    void showEntry(int index) override;
    QWidget* makeDetail();
    QMenu* makePresetMenu();
    void add(const std::string& preset);
    void removeCurrent();
    void follow();
    void focusOn(const std::string& key);
    SettingPath currentPath() const;

    Draft& draft_;
    ProviderCheckBanner* check_;
    Banner* keyPlace_;
    json::value tested_; ///< What the check's outcome is about.
};

} // namespace fusion
