#pragma once

#include "core/text/text.h"
#include "tests/support/waiting.h"
#include "tests/ui/models/page_rig.h"
#include "ui/settings/setting_row.h"
#include "ui/settings/settings_page.h"

#include <QLineEdit>
#include <QTabWidget>

namespace fusion {

/// The Settings page of the real window, worked as a person would.
struct SettingsRig : PageRig {
    explicit SettingsRig(const std::string& moreSettings = {}) {
        provider.setModels({"claude-opus-4-6", "claude-sonnet", "deepseek-v4-pro", "MiniMax-M2.7"});
        open(Page::Settings, moreSettings);
        waitUntil([this] { return !link->models()->empty() && !draft().value({"providers"}).is_null(); });
    }

    Draft& draft() const { return *page->findChild<Draft*>(); }
    std::string file() const { return readFile(configFile()).value(); }

    /// Brings a setting into sight, with the focus in its control.
    SettingRow& row(const std::string& key) const {
        qobject_cast<SettingsPage*>(page)->reveal(key);
        for (SettingRow* each : page->findChildren<SettingRow*>()) {
            if (each->key() == key && each->isVisible())
                return *each;
        }
        qFatal("The page shows no control for %s.", key.c_str());
    }

    QLineEdit& field(const std::string& key) const { return *row(key).findChild<QLineEdit*>(); }

    /// Types over what the focused control holds.
    void type(const QString& text) const {
        QTest::keyClick(window->focusWidget(), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(window->focusWidget(), Qt::Key_Delete);
        QTest::keyClicks(window->focusWidget(), text);
    }

    void enter(const std::string& key, const QString& text) const {
        row(key);
        type(text);
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::keyClick(window->focusWidget(), key, modifiers);
    }

    void apply() const {
        click("Apply");
        waitUntil([this] { return !draft().isApplying(); });
    }

    void openTab(const QString& title) const {
        for (QTabWidget* tabs : page->findChildren<QTabWidget*>()) {
            for (int index = 0; index < tabs->count(); ++index) {
                if (tabs->tabText(index) == title)
                    return tabs->setCurrentIndex(index);
            }
        }
        qFatal("The page has no tab %s.", qPrintable(title));
    }

    QString label(const QString& objectName) const { return page->findChild<QLabel*>(objectName)->text(); }
};

} // namespace fusion
