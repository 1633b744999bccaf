#pragma once

#include "core/chat/error.h"
#include "core/text/json.h"

#include <QString>

#include <vector>

namespace fusion {

/// A call of `consult` or `review`, with all that it names read from the project.
struct PanelQuestion {
    bool review = false;
    std::string text;
    std::string panel;
    std::vector<std::string> material; ///< The diff and the files, each quoted in a tag.
    std::vector<std::string> leftOut;  ///< A sentence for each change that the reviewers are not shown.
};

/// The arguments fit the tool's schema. An error names every file at fault. It can take seconds.
Result<PanelQuestion> readPanelQuestion(std::string_view tool, const json::value& arguments, const QString& folder);

} // namespace fusion
