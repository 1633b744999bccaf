#pragma once

namespace fusion {

/// For the start of main(). If readInChildProcess() started the program, it does that work, and does not return.
void runIfDocumentReader(int argc, char** argv);

} // namespace fusion
