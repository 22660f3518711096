/* What stands for the signals on Windows: signing out or shutting down, and Ctrl+C in a console. */
#include "signals.h"

#include "files/recovery.h"

#define WIN32_LEAN_AND_MEAN
#include <stdatomic.h>
#include <windows.h>

/* NOLINTBEGIN(*-non-const-global-variables): Windows gives neither handler a context. */
static atomic_bool asked_to_end;
static editor *guarded;
/* NOLINTEND(*-non-const-global-variables) */

/* The process may be ended as soon as its window has answered this message. */
static LRESULT CALLBACK watch_messages(int code, WPARAM sender, LPARAM message) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): so it is documented */
    const CWPSTRUCT *sent = (const CWPSTRUCT *)message;
    if (code == HC_ACTION && sent->message == WM_ENDSESSION && sent->wParam) {
        update_recovery_copy(guarded);
        const char *folder = guarded->host.state_folder;
        if (folder != NULL && folder[0] != '\0') {
            preferences_save(&guarded->prefs, folder, &(fp_message){""});
        }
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

void signals_defer(editor *ed) {
    guarded = ed;
    SetWindowsHookExW(WH_CALLWNDPROC, watch_messages, NULL, GetCurrentThreadId());
    SetConsoleCtrlHandler(take_console_event, TRUE);
}

bool signals_ask_to_end(void) {
    return atomic_load(&asked_to_end);
}
