#pragma once

#include "core/config/schema/setting_description.h"
#include "core/config/settings_store.h"

namespace fusion {

class GatewayLink;

/// The edits that the Settings page has not applied yet. What others change meanwhile is merged in.
/// The page owns it, on the window's thread.
class Draft : public QObject {
    Q_OBJECT

public:
    Draft(GatewayLink& link, QObject* parent);

    GatewayLink& link() const { return link_; }
    const json::value& document() const { return edits_.document; }
    const json::value& value(const SettingPath& path) const { return valueAt(document(), path); }
    /// What a key comes to when it is not written: its preset's value, the built-in prompt, or its default.
    json::value fallback(const SettingDescription& setting, const SettingPath& path) const;

    /// Null takes the key out.
    void set(const SettingPath& path, json::value value);
    /// Like set(), but a value that only spells out the fallback is not added to the file.
    void edit(const SettingDescription& setting, const SettingPath& path, json::value value);

    bool isEdited() const;
    std::vector<SettingChange> changes() const { return differences(edits_.base, edits_.document); }
    /// What the draft gave when it was last sound. Saved keys are not looked up.
    const Settings& settings() const { return settings_; }
    /// The same, with the providers in use, whose models are the ones known. The demo keeps to its own.
    Settings settingsForModelsAtHand() const;
    const std::optional<Error>& fault() const { return fault_; }
    /// Whether the file is broken or gone, so that applying is of use even with no edits.
    bool fileIsUnusable() const { return fileIsUnusable_; }
    bool isApplying() const { return applying_; }

    void apply(OtherChanges others);
    void discard();

signals:
    void changed();
    /// Follows changed() when the user was the cause.
    void edited();
    void applied(const fusion::Result<fusion::Publication>& outcome);

private:
    /// `sent` is the document that was just published, if one was.
    void fetch(std::optional<json::value> sent = {});
    void resolve();

    GatewayLink& link_;
    SettingsDraft edits_{json::object(), json::object()};
    json::value running_ = json::object(); ///< Differs from the base only while it clashes with the edits.
    Settings settings_ = defaultSettings();
    std::optional<Error> fault_;
    bool fileIsUnusable_ = false;
    bool applying_ = false;
};

} // namespace fusion
