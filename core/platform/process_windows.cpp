#include "core/platform/process.h"

#include "core/platform/handle_windows.h"

#include <fcntl.h>
#include <io.h>

namespace fusion {
namespace {

HANDLE handleOf(std::FILE* stream) {
    const int descriptor = _fileno(stream);
    return descriptor < 0 ? INVALID_HANDLE_VALUE : reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

/// The console outlives this process, so it gets its code pages back.
void useUtf8InConsole() {
    static const UINT input = GetConsoleCP();
    static const UINT output = GetConsoleOutputCP();
    if (output == 0)
        return;
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        SetConsoleCP(input);
        SetConsoleOutputCP(output);
    });
    for (std::FILE* stream : {stdout, stderr}) {
        DWORD mode = 0;
        if (!GetConsoleMode(handleOf(stream), &mode))
            continue;
        SetConsoleMode(handleOf(stream), mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        // Or the C library would hand over each byte of a character alone, as one of another code page.
        constexpr std::size_t bufferBytes = 1 << 16;
        _setmode(_fileno(stream), _O_BINARY);
        std::setvbuf(stream, nullptr, _IOFBF, bufferBytes);
    }
}

} // namespace

// The programs' manifest makes the arguments, the environment and the C library's paths UTF-8.
void prepareProcess() {
    // The window's program has no console. Where it was given a terminal's streams, it joins that terminal.
    if (GetFileType(handleOf(stdout)) == FILE_TYPE_CHAR)
        AttachConsole(ATTACH_PARENT_PROCESS);
    useUtf8InConsole();
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        if (handleOf(stream) == INVALID_HANDLE_VALUE || isTerminal(stream))
            continue;
        _setmode(_fileno(stream), _O_BINARY);
        // Whoever waits for the stream to close must not wait for a gateway that this process started.
        SetHandleInformation(handleOf(stream), HANDLE_FLAG_INHERIT, 0);
    }
}

void releaseFreeMemory() {
    HeapCompact(GetProcessHeap(), 0);
}

bool hasDisplay() {
    // A service or a session of OpenSSH has a window station that nobody sees.
    USEROBJECTFLAGS station{};
    return !GetUserObjectInformationW(GetProcessWindowStation(), UOI_FLAGS, &station, sizeof station, nullptr) ||
           (station.dwFlags & WSF_VISIBLE) != 0;
}

bool isTerminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode) != 0;
}

bool hasPipedInput() {
    const DWORD type = GetFileType(handleOf(stdin));
    return type == FILE_TYPE_PIPE || type == FILE_TYPE_DISK;
}

} // namespace fusion
