#include "x11.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <X11/Xlib.h>
#include <poll.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdlib.h>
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
static int abandon_body(Display *display) {
    (void)display;
    longjmp(connection_lost, 1);
}

void x11_run_while_connected(void (*body)(void *context), void *context) {
    const XIOErrorHandler usual = XSetIOErrorHandler(abandon_body);
    if (setjmp(connection_lost) == 0) {
        body(context);
    }
    XSetIOErrorHandler(usual);
}

/* The clipboard, for texts of any size. Other programs hand over a large text in pieces (the
 * ICCCM's INCR transfer; xclip does so from 1 MiB). SDL 2 does not know that protocol, and reads
 * such a text as empty. If the owner is slow to answer, SDL also empties the clipboard. So
 * reading is done here. Writing is left to SDL, which sends the text in one request: past the
 * server's limit of about 16 MiB, that is a fatal error. */

/* The largest map, with a separator after each cell, is half of this. */
enum { MAX_TEXT_BYTES = 256 << 20 };
enum { PATIENCE_MS = 2000, REQUEST_HEADER_BYTES = 64, REQUEST_UNIT_BYTES = 4 };

static const char no_answer[] = "The program that holds the clipboard does not answer.";

typedef struct transfer {
    Display *display; /* a connection of our own, whose events SDL does not take */
    Window receiver;
    Atom property;
    char *text;
    size_t length;
    const char *problem;
} transfer;

size_t x11_clipboard_limit(void) {
    Display *display = XOpenDisplay(NULL);
    if (display == NULL) {
        return 0;
    }
    const long units = SDL_max(XMaxRequestSize(display), XExtendedMaxRequestSize(display));
    XCloseDisplay(display);
    return (size_t)units * REQUEST_UNIT_BYTES - REQUEST_HEADER_BYTES;
}

/* SDL's events are pumped meanwhile, because the clipboard's owner may be this very program. */
static bool await_event(transfer *from, int type, XEvent *event) {
    const Uint64 deadline = SDL_GetTicks64() + PATIENCE_MS;
    for (;;) {
        while (XPending(from->display) > 0) {
            XNextEvent(from->display, event);
            if (event->type == type &&
                (type != PropertyNotify || event->xproperty.state == PropertyNewValue)) {
                return true;
            }
        }
        if (SDL_GetTicks64() > deadline) {
            from->problem = no_answer;
            return false;
        }
        SDL_PumpEvents();
        poll(&(struct pollfd){.fd = ConnectionNumber(from->display), .events = POLLIN}, 1, 5);
    }
}

/* Past the limit the pieces are still taken, or their sender would wait for ever. */
static void append(transfer *from, const unsigned char *bytes, size_t count) {
    const size_t length = from->length + count;
    char *grown =
        from->problem == NULL && length <= MAX_TEXT_BYTES ? realloc(from->text, length + 1) : NULL;
    if (grown != NULL) {
        memcpy(grown + from->length, bytes, count);
        grown[length] = '\0';
        from->text = grown;
    } else {
        from->problem = "The clipboard's text is too large to paste. Open it as a file.";
    }
    from->length = length;
}

/* Deleting the property asks for the next piece. False if this one was the last. */
static bool take_piece(transfer *from, bool is_first) {
    Atom type = None;
    int bits = 0;
    unsigned long count = 0;
    unsigned long left = 0;
    unsigned char *bytes = NULL;
    XGetWindowProperty(from->display, from->receiver, from->property, 0, INT32_MAX / 4, True,
                       AnyPropertyType, &type, &bits, &count, &left, &bytes);
    if (bits == 8 && count > 0) {
        append(from, bytes, count);
    }
    XFree(bytes);
    return is_first ? type == XInternAtom(from->display, "INCR", False)
                    : count > 0 && from->length <= 4 * (size_t)MAX_TEXT_BYTES;
}

static void receive(transfer *from, Atom selection) {
    Display *display = from->display;
    from->receiver = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    from->property = XInternAtom(display, "FOOTPATH_PASTE", False);
    XSelectInput(display, from->receiver, PropertyChangeMask);
    XConvertSelection(display, selection, XInternAtom(display, "UTF8_STRING", False),
                      from->property, from->receiver, CurrentTime);
    XEvent event;
    if (!await_event(from, SelectionNotify, &event)) {
        return;
    }
    if (event.xselection.property == None) {
        from->problem = "The clipboard holds something that is not text.";
        return;
    }
    for (bool more = take_piece(from, true); more && await_event(from, PropertyNotify, &event);) {
        more = take_piece(from, false);
    }
}

char *x11_clipboard_read(const char **problem) {
    transfer from = {.display = XOpenDisplay(NULL)};
    if (from.display == NULL) {
        *problem = "The display refused a connection to its clipboard.";
        return NULL;
    }
    const Atom selection = XInternAtom(from.display, "CLIPBOARD", False);
    if (XGetSelectionOwner(from.display, selection) != None) {
        receive(&from, selection);
    }
    XCloseDisplay(from.display);
    if (from.problem != NULL) {
        *problem = from.problem;
        free(from.text);
        return NULL;
    }
    return from.text;
}
