#include "core/config/secrets/secret_shapes.h"

#include "core/config/secrets/secret_patterns.h"

#include <algorithm>
#include <array>

namespace fusion {
namespace {

using Anchor = SecretPatterns::Anchor;

struct TriggerIndex {
    struct Trigger {
        std::string_view text;
        std::size_t rule = 0;
    };

    TriggerIndex() {
        for (std::size_t rule = 0; rule < secretPatterns().rules.size(); ++rule) {
            for (const std::string& trigger : secretPatterns().rules[rule].triggers) {
                std::uint8_t& group = groupOfSlot[trigramSlot(trigger.c_str())];
                if (group == 0) {
                    group = static_cast<std::uint8_t>(groups.size());
                    groups.emplace_back();
                }
                groups[group].push_back({trigger, rule});
            }
        }
    }

    std::array<std::uint8_t, trigramSlots> groupOfSlot{};
    std::vector<std::vector<Trigger>> groups{1}; ///< The first is empty, for the slots that have no trigger.
};

constexpr auto isSameLetter = [](char lower, char any) {
    return lower == any || (lower >= 'a' && lower == (any | ' '));
};

bool isNameByte(char byte) {
    return isLetterOrDigit(byte) || byte == '_' || byte == '-' || byte == '.';
}

class ShapeSearch {
public:
    explicit ShapeSearch(std::string_view text) : text_(text) {}

    std::vector<SecretSpan> run() && {
        static const TriggerIndex index;
        const std::uint8_t* groupOfSlot = index.groupOfSlot.data();
        const char* bytes = text_.data();
        const std::size_t size = text_.size();
        const auto groupAt = [=](std::size_t at) { return groupOfSlot[trigramSlot(bytes + at)]; };
        // Each trigger is followed by a secret of four bytes or more, so the last places need no look.
        for (std::size_t block = 0; block + 7 <= size; block += 4) {
            if ((groupAt(block) | groupAt(block + 1) | groupAt(block + 2) | groupAt(block + 3)) == 0) [[likely]]
                continue;
            for (std::size_t at = block; at < block + 4; ++at) {
                for (const auto& [trigger, rule] : index.groups[groupAt(at)]) {
                    if (trigger.size() <= size - at &&
                        std::equal(trigger.rbegin(), trigger.rend(), std::reverse_iterator(bytes + at + trigger.size()),
                                   isSameLetter))
                        tryRule(rule, at);
                }
            }
        }
        return std::move(found_);
    }

private:
    void tryRule(std::size_t number, std::size_t at) {
        const SecretPatterns::Rule& rule = secretPatterns().rules[number];
        triedUpTo_.resize(secretPatterns().rules.size());
        std::size_t& triedUpTo = triedUpTo_[number];
        if (at < triedUpTo || (!found_.empty() && at >= found_.back().begin && at < found_.back().end))
            return;
        if (rule.anchor == Anchor::Word && !beginsWord(text_, at))
            return;
        // One try for each word keeps the time linear, however many triggers the word holds.
        const std::size_t lastTry = std::exchange(triedUpTo, wordEnd(at));
        if (rule.anchor == Anchor::Name) {
            const std::size_t sign = text_.substr(triedUpTo, 60).find_first_not_of("\\\"'] \t");
            if (sign == std::string_view::npos || !std::string_view(":=>").contains(text_[triedUpTo + sign]))
                return;
            at = nameStart(at);
        }
        const std::optional<SecretSpan> span = match(rule.pattern, at, at + rule.reach);
        if (!span)
            return;
        if (rule.anchor == Anchor::Begin)
            readKeyFrom(span->end);
        else if (rule.anchor == Anchor::End)
            readKeyUpTo(*span, std::max(lastTry, at - std::min(at, rule.reach)));
        else
            found_.push_back(*span);
    }

    std::size_t wordEnd(std::size_t at) const {
        while (at < text_.size() && isNameByte(text_[at]) && text_[at] != '.')
            ++at;
        return at;
    }

    std::size_t nameStart(std::size_t at) const {
        const std::size_t earliest = at - std::min<std::size_t>(at, 80);
        while (at > earliest && isNameByte(text_[at - 1]) && text_[at - 1] != '.' &&
               !(isLetterOrDigit(text_[at - 1]) && beginsWord(text_, at)))
            --at;
        while (text_[at] == '-')
            ++at;
        return at;
    }

    /// As Latin-1, each byte is one character, so the match's places are the text's.
    std::optional<SecretSpan> match(const QRegularExpression& pattern, std::size_t begin, std::size_t end) const {
        const QString window = QString::fromLatin1(QByteArrayView(text_.substr(begin, end - begin)));
        const QRegularExpressionMatch hit = pattern.matchView(window, 0, QRegularExpression::NormalMatch,
                                                              QRegularExpression::DontCheckSubjectStringMatchOption);
        if (!hit.hasMatch())
            return std::nullopt;
        return SecretSpan{begin + static_cast<std::size_t>(hit.capturedStart()),
                          begin + static_cast<std::size_t>(hit.capturedEnd())};
    }

    void readKeyFrom(std::size_t at) {
        constexpr std::size_t longestLine = 8000;
        while (const auto line = match(secretPatterns().nextKeyLine, at, at + longestLine)) {
            found_.push_back(*line);
            at = line->end;
        }
    }

    /// For a key whose start was cut off: the lines that follow closely on each other, up to its last words.
    void readKeyUpTo(SecretSpan lastWords, std::size_t at) {
        constexpr std::size_t widestGap = 160;
        if (!found_.empty())
            at = std::max(at, found_.back().end);
        std::vector<SecretSpan> lines;
        while (at < lastWords.begin) {
            const auto line = match(secretPatterns().keyLine, at, lastWords.end);
            if (!line)
                break;
            if (line->begin - at > widestGap)
                lines.clear();
            lines.push_back(*line);
            at = line->end;
        }
        if (at + widestGap >= lastWords.begin)
            found_.insert(found_.end(), lines.begin(), lines.end());
    }

    std::string_view text_;
    std::vector<std::size_t> triedUpTo_; ///< For each rule.
    std::vector<SecretSpan> found_;
};

} // namespace

std::vector<SecretSpan> findSecretShapes(std::string_view text) {
    return ShapeSearch(text).run();
}

} // namespace fusion
