#include "ui/theme/colours.h"

#include <QGuiApplication>

#include <utility>

namespace fusion {
namespace {

QColor colourIn(bool dark, Colour role) {
    const auto pick = [dark](QRgb inLight, QRgb inDark) { return QColor(dark ? inDark : inLight); };
    switch (role) {
    case Colour::Window: return pick(0xF4F5F7, 0x16181D);
    case Colour::Surface: return pick(0xFFFFFF, 0x1F2229);
    case Colour::Sunken: return pick(0xF1F3F6, 0x181A20);
    case Colour::Border: return pick(0xDCDFE5, 0x343944);
    case Colour::Text: return pick(0x1C2026, 0xE6E8EC);
    case Colour::Muted: return pick(0x59626E, 0x9BA4B1);
    case Colour::Accent: return pick(0x4B4FD6, 0x9EA2FF);
    case Colour::Architect: return pick(0x1F5FD0, 0x74A7FF);
    case Colour::Implementer: return pick(0x0B7180, 0x4FC6D4);
    case Colour::Critic: return pick(0xB02F7C, 0xF08BC4);
    case Colour::Judge: return pick(0x7443C9, 0xB99AF7);
    case Colour::FourthSeat: return pick(0xAD4A0A, 0xF5A266);
    case Colour::FifthSeat: return pick(0x5C6E00, 0xB8CC52);
    case Colour::SixthSeat: return pick(0x3F6480, 0x9CC0DB);
    case Colour::SeventhSeat: return pick(0x85563A, 0xD2AC92);
    case Colour::EighthSeat: return pick(0x9A2FB0, 0xE08CF0);
    case Colour::Ok: return pick(0x17753C, 0x5BC983);
    case Colour::Warn: return pick(0x8A5A00, 0xE2B04A);
    case Colour::Error: return pick(0xC0262D, 0xFF8580);
    }
    std::unreachable();
}

std::optional<Colour> fixedColourOf(std::string_view seat) {
    constexpr auto fixed = std::to_array<std::pair<std::string_view, Colour>>({{role::architect, Colour::Architect},
                                                                               {role::implementer, Colour::Implementer},
                                                                               {role::critic, Colour::Critic},
                                                                               {role::judge, Colour::Judge},
                                                                               {draftSeat, Colour::Judge},
                                                                               {role::single, Colour::Muted}});
    const auto* found = std::ranges::find(fixed, seat, &std::pair<std::string_view, Colour>::first);
    return found == fixed.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

QColor colour(Colour role) {
    return colourIn(isDarkTheme(), role);
}

QColor tint(Colour role, double opacity) {
    QColor thinned = colour(role);
    thinned.setAlphaF(static_cast<float>(opacity));
    return thinned;
}

Colour colourOf(std::string_view seat, const std::vector<std::string>& among) {
    if (const std::optional<Colour> fixed = fixedColourOf(seat))
        return *fixed;
    std::vector unused{Colour::Architect, Colour::Implementer, Colour::Critic,      Colour::FourthSeat,
                       Colour::FifthSeat, Colour::SixthSeat,   Colour::SeventhSeat, Colour::EighthSeat};
    std::size_t turn = 0;
    for (const std::string& other : among) {
        if (const std::optional<Colour> taken = fixedColourOf(other))
            std::erase(unused, *taken);
        else if (other < seat)
            ++turn;
    }
    return unused[turn % unused.size()];
}

Colour colourOf(std::string_view seat, const Assignment& among) {
    std::vector<std::string> seats;
    std::ranges::transform(among, std::back_inserter(seats), &RoleChoice::role);
    return colourOf(seat, seats);
}

bool isDarkTheme() {
    return QGuiApplication::palette().color(QPalette::Window).lightness() < 128;
}

QPalette themePalette(bool dark) {
    const auto of = [dark](Colour role) { return colourIn(dark, role); };
    QPalette palette(of(Colour::Surface), of(Colour::Window));
    const auto set = [&](Colour role, std::initializer_list<QPalette::ColorRole> uses) {
        for (const QPalette::ColorRole use : uses)
            palette.setColor(use, of(role));
    };
    set(Colour::Surface, {QPalette::Base, QPalette::ToolTipBase, QPalette::HighlightedText});
    set(Colour::Sunken, {QPalette::AlternateBase});
    set(Colour::Border, {QPalette::Mid, QPalette::Midlight, QPalette::Dark});
    set(Colour::Text, {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText});
    set(Colour::Muted, {QPalette::PlaceholderText});
    set(Colour::Accent, {QPalette::Highlight, QPalette::Accent, QPalette::Link, QPalette::LinkVisited});

    QColor faded = of(Colour::Muted);
    faded.setAlphaF(0.65F);
    for (const QPalette::ColorRole use : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, use, faded);
    return palette;
}

} // namespace fusion
