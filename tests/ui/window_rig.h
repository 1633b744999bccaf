#pragma once

#include "core/gateway/gateway_link.h"
#include "tests/support/gateway_rig.h"
#include "tests/ui/test_link.h"
#include "ui/shell/shell.h"

namespace fusion {

/// The real window and tray on a real gateway, whose provider is the fake one of rigConfiguration().
class WindowRig {
public:
    /// Returns once the window is on show and the models are known.
    explicit WindowRig(std::string_view changes = "{}", bool attached = testsAttach());
    ~WindowRig() { stop(); }

    GatewayOptions options() const;
    void start();
    void stop();
    MainWindow& window() const { return shell->window(); }

    /// The visible widget of this type with this accessible name, or null.
    template <typename Widget>
    Widget* find(const QString& name) const {
        const QList<Widget*> all = window().findChildren<Widget*>();
        const auto found =
            std::ranges::find_if(all, [&](Widget* each) { return each->isVisible() && spokenName(*each) == name; });
        return found == all.end() ? nullptr : *found;
    }
    /// Waits for the button with this name, and clicks it.
    void click(const QString& name, std::source_location caller = std::source_location::current()) const;
    /// Types the question into the ask box and presses Enter.
    void ask(const QString& question) const;
    /// The text of the visible labels and documents in the widget with this name, or in the whole window.
    QString shownText(const QString& name = {}) const;

    /// Sends a Chat Completions request as a client would.
    ClientCall& chat(std::string_view body, Headers headers = {});
    /// Plays a coding client for this many requests. The judge must answer each with one call of the tool "read".
    void runToolLoop(std::string_view task, int requests);
    /// Waits until the provider has had this many calls to the model, and gives the last of them.
    FakeCall& callTo(std::string_view model, std::size_t count = 1,
                     std::source_location caller = std::source_location::current()) const;

    /// What a screen reader calls the widget.
    static QString spokenName(QWidget& widget);

    FakeProvider provider{roleModels()};
    QTemporaryDir folder;
    bool trayExists = true;
    std::unique_ptr<Preferences> preferences;
    std::unique_ptr<GatewayLink> host; ///< Runs the gateway, if the window is attached.
    std::unique_ptr<GatewayLink> link;
    std::unique_ptr<Shell> shell;

private:
    bool attached_;
    std::list<ClientCall> calls_;
};

} // namespace fusion
