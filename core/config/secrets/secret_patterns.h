#pragma once

#include <QRegularExpression>

#include <string>
#include <vector>

namespace fusion {

/// resources/secret_patterns.yaml, which explains the fields. It is compiled once, and any thread may use it.
struct SecretPatterns {
    enum class Anchor { Word, Name, Trigger, Begin, End };

    struct Rule {
        Anchor anchor = Anchor::Word;
        std::vector<std::string> triggers; ///< In lower case, and of three bytes or more.
        std::size_t reach = 0;
        QRegularExpression pattern;
    };

    std::vector<Rule> rules;
    QRegularExpression keyLine;
    QRegularExpression nextKeyLine; ///< The same, only at the start of the text.
    QRegularExpression secretName;
    QRegularExpression relatedName;
    QRegularExpression randomValue;
    QRegularExpression ordinaryValue;
};

const SecretPatterns& secretPatterns();

} // namespace fusion
