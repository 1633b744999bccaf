#pragma once

#include "core/runs/step_outline.h"

#include <QCoreApplication>

namespace fusion {

/// What a step did, in words.
class StepWords {
    Q_DECLARE_TR_FUNCTIONS(fusion::StepWords)

public:
    /// As in "Read src/a.cpp" or "Ran make: failed".
    static QString call(const CallOutline& call, bool failed, const std::string& project);
    static QString panel(const PanelOutline& panel);
    /// Such as "Sub-agent". Empty for a step of the turn itself.
    static QString sideJob(const std::string& name);
    /// With the paths in it counted from the project's folder.
    static QString withinProject(std::string_view text, const std::string& project);

private:
    static QString review(const PanelOutline& panel);
};

} // namespace fusion
