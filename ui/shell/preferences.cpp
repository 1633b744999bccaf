#include "ui/shell/preferences.h"

#include "core/text/text.h"

#include <QCoreApplication>
#include <QLibraryInfo>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

constexpr int preferencesFormat = 1;

template <typename Choice>
Choice choiceIn(const QVariant& value) {
    return fromName<Choice>(value.toString().toStdString()).value_or(Choice::System);
}

} // namespace

Preferences::Preferences(const QString& dataFolder)
    : file_(dataFolder + u"/window.ini"_s, QSettings::IniFormat),
      newerFormat_(file_.value("format").toInt() > preferencesFormat) {
    if (newerFormat_)
        qWarning("%s is from a newer version. It is neither read nor changed.", qPrintable(file_.fileName()));
    for (const QString& key : newerFormat_ ? QStringList() : file_.allKeys())
        values_[key] = file_.value(key);
    theme_.choose(theme());
    translate();
}

ThemeChoice Preferences::theme() const {
    return choiceIn<ThemeChoice>(values_[u"theme"_s]);
}

void Preferences::setTheme(ThemeChoice choice) {
    store("theme", toQString(nameOf(choice)));
    theme_.choose(choice);
}

Language Preferences::language() const {
    return choiceIn<Language>(values_[u"language"_s]);
}

void Preferences::setLanguage(Language choice) {
    if (choice == language())
        return;
    store("language", toQString(nameOf(choice)));
    translate();
    emit languageChanged();
}

QByteArray Preferences::geometry() const {
    return values_[u"geometry"_s].toByteArray();
}

void Preferences::setGeometry(const QByteArray& geometry) {
    store("geometry", geometry);
}

QVariant Preferences::layout(const QString& name) const {
    return values_[u"layout/"_s + name];
}

void Preferences::setLayout(const QString& name, const QVariant& state) {
    store(QString(u"layout/"_s + name), state);
}

bool Preferences::takeTrayHint() {
    const bool first = !values_[u"tray_hint_shown"_s].toBool();
    store("tray_hint_shown", true);
    return first;
}

void Preferences::store(QAnyStringView key, const QVariant& value) {
    values_[key.toString()] = value;
    if (newerFormat_)
        return;
    file_.setValue("format", preferencesFormat);
    file_.setValue(key, value);
}

void Preferences::translate() {
    QCoreApplication::removeTranslator(&ownWords_);
    QCoreApplication::removeTranslator(&qtWords_);
    const bool systemIsChinese = QLocale::system().uiLanguages().value(0).startsWith(u"zh");
    if (language() == Language::English || (language() == Language::System && !systemIsChinese))
        return;
    if (qtWords_.load(u"qtbase_zh_CN"_s, QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(&qtWords_);
    if (ownWords_.load(u":/translations/zh_CN.qm"_s))
        QCoreApplication::installTranslator(&ownWords_);
}

} // namespace fusion
