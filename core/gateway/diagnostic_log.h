#pragma once

namespace fusion {

class Gateway;

/// Writes what the gateway's parts announce to the diagnostic log, for as long as the gateway lives.
void keepDiagnosticLog(Gateway& gateway);

} // namespace fusion
