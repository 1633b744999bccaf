#pragma once

#include "ui/theme/theme.h"

#include <QSettings>
#include <QTranslator>

namespace fusion {

enum class Language { System, English, Chinese };
constexpr auto enumNames(Language) {
    return std::to_array<std::string_view>({"system", "en", "zh_CN"});
}

/// The choices that concern only the window, kept in window.ini in the data folder.
/// While it lives, the application has its theme and its language.
class Preferences : public QObject {
    Q_OBJECT

public:
    explicit Preferences(const QString& dataFolder);

    ThemeChoice theme() const;
    void setTheme(ThemeChoice choice);
    Language language() const;
    void setLanguage(Language choice);

    QByteArray geometry() const;
    void setGeometry(const QByteArray& geometry);
    /// Of a splitter or a pane. Invalid until it is set.
    QVariant layout(const QString& name) const;
    void setLayout(const QString& name, const QVariant& state);
    /// True the first time that it is asked, and never again.
    bool takeTrayHint();

signals:
    /// Widgets that exist keep their old words.
    void languageChanged();

private:
    void store(QAnyStringView key, const QVariant& value);
    void translate();

    QSettings file_;
    bool newerFormat_;
    QVariantHash values_;
    Theme theme_;
    QTranslator ownWords_;
    QTranslator qtWords_;
};

} // namespace fusion
