/* x11.h, where there is no X11. */
#include "x11.h"

bool x11_in_use(void) {
    return false;
}

double x11_desktop_dpi(void) {
    return 0;
}

void x11_release_buttons(SDL_Window *handle) {
    (void)handle;
}

void x11_run_while_connected(void (*body)(void *context), void *context) {
    body(context);
}

size_t x11_clipboard_limit(void) {
    return 0;
}

char *x11_clipboard_read(const char **problem) {
    (void)problem;
    return NULL;
}
