#pragma once

#include "core/config/schema/unknown_keys.h"
#include "core/config/settings.h"

// What makes a role's or a panel's definition sound, and the panels that need none.
namespace fusion {

/// From the keys under `routes`.
std::vector<PanelSpec> builtInPanels(const Settings& settings);

/// The entries of `roles` that define a role of the user's own.
std::vector<std::string> ownRoleNames(const json::value& document);
std::optional<Remark> findRoleNameFault(const std::string& name);

/// Fills in what `panels.NAME` leaves out, and gives the first fault in it. A limit below zero was not written.
std::optional<Remark> completePanel(PanelSpec& panel, const std::string& name, const Settings& settings);

} // namespace fusion
