#include "ui/settings/provider_section.h"

#include "core/config/schema/presets.h"
#include "core/config/secrets/provider_secrets.h"
#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/settings/form.h"
#include "ui/settings/provider_check_banner.h"
#include "ui/theme/icons.h"
#include "ui/window/page.h"

#include <QMenu>

using namespace Qt::StringLiterals;

namespace fusion {

ProviderSection::ProviderSection(Draft& draft)
    : draft_(draft), check_(new ProviderCheckBanner(draft.link())), keyPlace_(new Banner) {
    QMenu* menu = makePresetMenu();
    auto* addButton = new QPushButton(tintedIcon(u"plus"_s), tr("Add a provider"));
    addButton->setMenu(menu);
    auto* empty = new EmptyState(u"key"_s, tr("No providers yet"),
                                 tr("A provider is a service or a local server that offers models. "
                                    "Questions go only to those that you add."));
    connect(empty->addButton(tr("Guided set-up")), &QPushButton::clicked, this,
            [this] { openPage(this, Page::FirstStart); });
    empty->addButton(tr("Add a provider"))->setMenu(menu);
    arrange(tr("Providers"), addButton, makeDetail(), empty);
    connect(&draft, &Draft::changed, this, &ProviderSection::follow);
    follow();
}

QWidget* ProviderSection::makeDetail() {
    const SettingDescriptions table = describeProviderSettings();
    const std::vector<std::string> essentials{"preset", "name", "base_url", "api_key"};
    std::vector<std::string> others;
    for (const SettingDescription& setting : table) {
        if (!std::ranges::contains(essentials, setting.key))
            others.push_back(setting.key);
    }
    Card* connection = makeSettingsCard(draft_, tr("Connection"), table, essentials, {"providers", "0"});
    auto* test = new QPushButton(tintedIcon(u"pulse"_s), tr("Test"));
    auto* remove = new QPushButton(tintedIcon(u"trash"_s), tr("Remove"));
    connection->addControl(test);
    connection->addControl(remove);
    connection->body()->insertWidget(1, check_);
    connection->body()->addWidget(keyPlace_);
    connect(remove, &QPushButton::clicked, this, &ProviderSection::removeCurrent);
    connect(test, &QPushButton::clicked, this, [this] {
        tested_ = draft_.value(currentPath());
        check_->start(tested_);
    });
    return new Form({{connection, makeSettingsCard(draft_, tr("Advanced"), table, others, {"providers", "0"})}});
}

QMenu* ProviderSection::makePresetMenu() {
    auto* menu = new QMenu(this);
    for (const bool local : {false, true}) {
        for (const Preset& preset : presets()) {
            if (preset.local == local)
                menu->addAction(toQString(preset.title), this, [this, name = preset.name] { add(name); });
        }
        menu->addSeparator();
    }
    menu->addAction(tr("Another compatible service"), this, [this] { add({}); });
    return menu;
}

void ProviderSection::add(const std::string& preset) {
    json::array providers = arrayAt(draft_.document(), "providers");
    providers.push_back(newProvider(preset, providers));
    draft_.set({"providers"}, providers);
    selectEntry(static_cast<int>(providers.size()) - 1);
    const Preset* known = findPreset(preset);
    focusOn(!known || known->local || stringAt(known->defaults, "base_url").empty() ? "base_url" : "api_key");
}

void ProviderSection::removeCurrent() {
    json::array providers = arrayAt(draft_.document(), "providers");
    providers.erase(providers.begin() + currentEntry());
    draft_.set({"providers"}, providers.empty() ? json::value() : json::value(providers));
}

void ProviderSection::selectOwnerOf(const std::string& key) {
    for (int index = 0; std::cmp_less(index, arrayAt(draft_.document(), "providers").size()); ++index) {
        if (key.starts_with(keyOf({"providers", std::to_string(index)})))
            selectEntry(index);
    }
}

void ProviderSection::follow() {
    QStringList names;
    for (const json::value& provider : arrayAt(draft_.document(), "providers")) {
        const std::string name = providerName(provider);
        names << (name.empty() ? tr("(no name)") : toQString(name));
    }
    setEntries(names);
    showEntry(currentEntry());
}

void ProviderSection::showEntry(int) {
    for (SettingRow* row : findChildren<SettingRow*>())
        row->setSection(currentPath());
    const json::value& provider = draft_.value(currentPath());
    if (provider != tested_) {
        tested_ = nullptr;
        check_->forget();
    }
    const auto isInFile = [this](const SettingPath& path) {
        const std::optional<SavedKey> saved = SavedKey::fromReference(scalarText(draft_.value(path)));
        return path[1] == currentPath()[1] && saved && saved->place == KeyPlace::PrivateFile;
    };
    const QString inFile = tr("No system keychain answered, so this key is in %1, which only you can read.")
                               .arg(secretsFile(draft_.link().status().dataFolder));
    keyPlace_->setMessage(Severity::Info,
                          std::ranges::any_of(providerKeyPaths(draft_.document()), isInFile) ? inFile : QString());
}

void ProviderSection::focusOn(const std::string& key) {
    for (SettingRow* row : findChildren<SettingRow*>()) {
        if (row->key() == keyOf(pathOf(key, currentPath())))
            row->editor().focusControl();
    }
}

SettingPath ProviderSection::currentPath() const {
    return {"providers", std::to_string(std::max(currentEntry(), 0))};
}

} // namespace fusion
