#include "x11.h"

#include <SDL_syswm.h>
#include <X11/Xlib.h>
#include <setjmp.h>
#include <string.h>

bool x11_in_use(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver != NULL && strcmp(driver, "x11") == 0;
}

double x11_desktop_dpi(void) {
    Display *display = x11_in_use() ? XOpenDisplay(NULL) : NULL;
    if (display == NULL) {
        return 0;
    }
    const char *setting = XGetDefault(display, "Xft", "dpi");
    const double dpi = setting != NULL ? SDL_strtod(setting, NULL) : 0;
    XCloseDisplay(display);
    return dpi;
}

void x11_release_buttons(SDL_Window *handle) {
    SDL_SysWMinfo system;
    SDL_VERSION(&system.version)
    if (!x11_in_use() || !SDL_GetWindowWMInfo(handle, &system)) {
        return;
    }
    const Window own = system.info.x11.window;
    const Uint32 held = SDL_GetMouseState(NULL, NULL);
    for (unsigned button = Button1; button <= Button3; button++) {
        XEvent release = {.xbutton = {.type = ButtonRelease, .window = own, .button = button}};
        if (held & (1U << (button - Button1))) {
            XSendEvent(system.info.x11.display, own, False, NoEventMask, &release);
        }
    }
}

/* NOLINTNEXTLINE(*-non-const-global-variables): Xlib gives its handler no context. */
static jmp_buf connection_lost;

/* Xlib exits if this returns. Only the main thread uses the display. */
static int leave_body(Display *display) {
    (void)display;
    longjmp(connection_lost, 1);
}

void x11_run_while_connected(void (*body)(void *context), void *context) {
    const XIOErrorHandler usual = XSetIOErrorHandler(leave_body);
    if (setjmp(connection_lost) == 0) {
        body(context);
    }
    XSetIOErrorHandler(usual);
}
