#pragma once

#include "core/gateway/gateway_link.h"
#include "core/storage/private_files.h"
#include "tests/support/fake_provider.h"
#include "tests/ui/test_link.h"
#include "ui/theme/theme.h"
#include "ui/window/main_window.h"

#include <QAbstractButton>
#include <QLabel>
#include <QTemporaryDir>
#include <QTest>

namespace fusion {

/// One page of the real window, on a real gateway with a fake provider.
struct PageRig {
    void open(Page which, const std::string& moreSettings = {}) {
        start(which, std::format("providers: [{{name: fake, base_url: '{}', api_key: {}}}]\nhealth: {{probe: off}}\n{}",
                                 provider.baseUrl(), FakeProvider::key, moreSettings));
    }

    void start(Page which, const std::string& settings) {
        writePrivateFile(configFile(), settings).value();
        link = linkForTest(
            {.configFile = configFile(), .dataFolder = dataFolder(), .port = 0, .catalogueUrl = catalogueUrl}, host);
        window = std::make_unique<MainWindow>(*link);
        window->resize(1280, 720);
        window->show();
        window->activateWindow();
        page = window->showPage(which);
        QVERIFY(QTest::qWaitForWindowActive(window.get()));
    }

    QString configFile() const { return folder.filePath("config.yaml"); }
    QString dataFolder() const { return folder.filePath("data"); }

    template <typename Widget>
    Widget& find(const QString& accessibleName = {}) const {
        for (Widget* widget : page->findChildren<Widget*>()) {
            if (accessibleName.isEmpty() || widget->accessibleName() == accessibleName)
                return *widget;
        }
        qFatal("The page has no such widget.");
    }

    QAbstractButton& button(const QString& text) const {
        for (QAbstractButton* button : page->findChildren<QAbstractButton*>()) {
            if (button->isVisible() && button->text() == text)
                return *button;
        }
        qFatal("The page shows no button %s.", qPrintable(text));
    }

    void click(const QString& text) const { QTest::mouseClick(&button(text), Qt::LeftButton); }

    /// Whether a visible label holds these words as plain text.
    bool says(const QString& words) const {
        return std::ranges::any_of(page->findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->textFormat() == Qt::PlainText && label->text().contains(words);
        });
    }

    /// The names of the page's stops for the Tab key, in their order.
    QStringList tabStops() const {
        QWidgetList seen;
        QStringList names;
        window->setFocus();
        for (QTest::keyClick(window.get(), Qt::Key_Tab); !seen.contains(window->focusWidget());
             QTest::keyClick(window->focusWidget(), Qt::Key_Tab)) {
            seen.append(window->focusWidget());
            const auto* button = qobject_cast<QAbstractButton*>(seen.last());
            if (page->isAncestorOf(seen.last()))
                names.append(button ? button->text() : seen.last()->accessibleName());
        }
        return names;
    }

    Theme theme{ThemeChoice::Light};
    QTemporaryDir folder;
    FakeProvider provider;
    std::string catalogueUrl;
    std::unique_ptr<GatewayLink> host;
    std::unique_ptr<GatewayLink> link;
    std::unique_ptr<MainWindow> window;
    QWidget* page = nullptr;
};

} // namespace fusion
