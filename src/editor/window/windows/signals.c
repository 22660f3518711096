/* What stands for the signals on Windows: signing out or shutting down, and Ctrl+C in a console. */
#include "signals.h"

#define WIN32_LEAN_AND_MEAN
#include <stdatomic.h>
#include <windows.h>

/* NOLINTNEXTLINE(*-non-const-global-variables): Windows gives neither handler a context. */
static atomic_bool asked_to_end;

/* Windows waits some seconds for a program that it has asked, which is time to keep the work. */
static LRESULT CALLBACK watch_messages(int code, WPARAM sender, LPARAM message) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): so it is documented */
    if (code == HC_ACTION && ((const CWPSTRUCT *)message)->message == WM_QUERYENDSESSION) {
        atomic_store(&asked_to_end, true);
    }
    return CallNextHookEx(NULL, code, sender, message);
}

static BOOL WINAPI take_console_event(DWORD event) {
    atomic_store(&asked_to_end, true);
    /* When its console closes, the program ends as soon as this returns. */
    if (event == CTRL_CLOSE_EVENT) {
        Sleep(INFINITE);
    }
    return TRUE;
}

void signals_defer(void) {
    SetWindowsHookExW(WH_CALLWNDPROC, watch_messages, NULL, GetCurrentThreadId());
    SetConsoleCtrlHandler(take_console_event, TRUE);
}

bool signals_ask_to_end(void) {
    return atomic_load(&asked_to_end);
}
