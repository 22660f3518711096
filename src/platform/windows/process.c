/* The process, its console and its clock on Windows. */
#include <platform/process.h>

#include "windows/wide.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

/* NOLINTNEXTLINE(*-non-const-global-variables): atexit gives its function no context. */
static UINT console_code_page;

static void restore_console(void) {
    fflush(stdout);
    SetConsoleOutputCP(console_code_page);
}

static HANDLE handle_of(FILE *stream) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): so it is documented */
    return _fileno(stream) < 0 ? INVALID_HANDLE_VALUE : (HANDLE)_get_osfhandle(_fileno(stream));
}

static bool leads_nowhere(FILE *stream) {
    return GetFileType(handle_of(stream)) == FILE_TYPE_UNKNOWN;
}

/* A program with a window has no console, but can write to the one that it was started from. */
static void join_console(void) {
    const bool wants_out = leads_nowhere(stdout);
    const bool wants_error = leads_nowhere(stderr);
    if ((wants_out || wants_error) && AttachConsole(ATTACH_PARENT_PROCESS)) {
        if (wants_out) {
            freopen("CONOUT$", "w", stdout);
        }
        if (wants_error) {
            freopen("CONOUT$", "w", stderr);
        }
    }
}

/* The arguments are in UTF-8 already, because the program's manifest asks for that. */
void fp_process_prepare(void) {
    /* A drive with no disk in it gives an error, and not a dialog. */
    SetErrorMode(SEM_FAILCRITICALERRORS);
    join_console();
    console_code_page = GetConsoleOutputCP();
    if (console_code_page != 0 && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
    /* The same bytes come out as on other systems. */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
}

size_t fp_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

/* Not _isatty, which is true of NUL too. */
bool fp_stream_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != 0;
}

double fp_clock_seconds(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}
