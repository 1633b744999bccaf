#include "ui/theme/fonts.h"

#include "core/platform/system.h"

#include <QFontDatabase>
#include <QFontInfo>
#include <QGuiApplication>

#include <utility>

namespace fusion {
namespace {

QFont fixedFont() {
    static const QStringList families = [] -> QStringList {
        const QFont system = QFontDatabase::systemFont(QFontDatabase::FixedFont);
        // Qt's choice on Windows is Courier New, which is too thin to read.
        if constexpr (onWindows)
            return {"Consolas", "DejaVu Sans Mono", system.family()};
        // Under a Chinese locale, the system's "monospace" can be a proportional Chinese font.
        if (!QFontInfo(system).fixedPitch())
            return {"DejaVu Sans Mono", system.family()};
        return {system.family()};
    }();
    return QFont(families);
}

} // namespace

QFont fontFor(TextStyle style) {
    const auto scaled = [](double factor, QFont::Weight weight, QFont font = QGuiApplication::font()) {
        font.setPointSizeF(QGuiApplication::font().pointSizeF() * factor);
        font.setWeight(weight);
        return font;
    };
    switch (style) {
    case TextStyle::Body: return QGuiApplication::font();
    case TextStyle::Strong: return scaled(1, QFont::DemiBold);
    case TextStyle::Small: return scaled(0.9, QFont::Normal);
    case TextStyle::SmallStrong: return scaled(0.9, QFont::DemiBold);
    case TextStyle::Heading: return scaled(1.15, QFont::DemiBold);
    case TextStyle::Title: return scaled(1.5, QFont::DemiBold);
    case TextStyle::Code: return scaled(0.94, QFont::Normal, fixedFont());
    }
    std::unreachable();
}

void addBundledChineseFont() {
    if (QFontDatabase::families(QFontDatabase::SimplifiedChinese).isEmpty())
        QFontDatabase::addApplicationFont(QGuiApplication::applicationDirPath() + "/fonts/wqy-microhei.ttc");
}

} // namespace fusion
