#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Filters for a model's text as it streams. Each holds back only what may be the start of a marker.
namespace fusion {

/// Separates a leading <think> block from the answer.
class ThinkTagFilter {
public:
    struct Split {
        std::string reasoning;
        std::string text;
    };

    Split read(std::string_view piece);
    /// Gives up what was held back.
    Split flush();
    /// From here on every piece would pass unchanged.
    bool isOver() const { return place_ == Place::Answer; }
    /// The name of the tag that opened the text, or empty.
    std::string_view tag() const { return tag_; }

private:
    enum class Place { Start, Inside, JustAfter, Answer };

    void readStart();
    std::string readInside();

    Place place_ = Place::Start;
    std::string held_;
    std::size_t blanks_ = 0;
    std::string_view tag_;
};

/// For a whole text whose <think> was in the prompt's template. None if it has no </think>, or only mentions one.
std::optional<ThinkTagFilter::Split> splitAtUnopenedThinkTag(std::string_view text);

/// Ends the text at the client's stop sequences, for providers that take none or too few.
class StopFilter {
public:
    explicit StopFilter(std::vector<std::string> sequences) : sequences_(std::move(sequences)) {}

    std::string read(std::string_view piece);
    std::string flush();
    /// The sequence that ended the text, or empty.
    const std::string& reached() const { return reached_; }

private:
    std::vector<std::string> sequences_;
    std::string held_;
    std::string reached_;
};

} // namespace fusion
