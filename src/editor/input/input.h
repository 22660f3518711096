/* Input as plain events, so that a test can replay what a window would send. */
#ifndef INPUT_INPUT_H
#define INPUT_INPUT_H

#include <stdbool.h>
#include <stddef.h>

/* A key that prints is its character, in lower case. A digit or a sign is what the keyboard typed,
 * and comes without the Shift or AltGr that typing it took. */
typedef enum input_key {
    KEY_LEFT = 256,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_ENTER,
    KEY_ESCAPE,
    KEY_TAB,
    KEY_BACKSPACE,
    KEY_DELETE,
    KEY_F1,
    KEY_F10,
    KEY_F11,
    KEY_LIMIT
} input_key;

enum { WITH_CTRL = 1, WITH_SHIFT = 2, WITH_ALT = 4 };

typedef enum input_button { BUTTON_LEFT, BUTTON_RIGHT, BUTTON_MIDDLE } input_button;

typedef enum input_kind {
    INPUT_NONE,
    INPUT_MOVE,
    INPUT_PRESS,
    INPUT_RELEASE,
    INPUT_WHEEL,
    INPUT_LEAVE,
    INPUT_KEY,
    INPUT_TEXT,
    INPUT_COMPOSE /* what an input method has so far; empty when it is done */
} input_kind;

typedef struct input {
    input_kind kind;
    double x, y; /* the pointer, in pixels */
    input_button button;
    int clicks;
    bool by_finger;
    bool swipes;      /* a press by a finger that has begun to move */
    bool cancels;     /* an interrupted release that takes back what the drag did */
    bool interrupted; /* a release that the user did not make: it ends a drag, but is no click */
    double wheel;     /* notches away from the user */
    int key;          /* also of INPUT_TEXT: the key, sent just before, that typed it; or 0 */
    unsigned modifiers;
    char text[128];
    int caret;           /* in a composition, counted in characters */
    double pan_x, pan_y; /* of a wheel that moves the map and does not zoom it, in pixels */
} input;

/* The system's clipboard. The caller frees what `read` returns, which may be NULL. */
typedef struct clipboard {
    char *(*read)(void *context);
    void (*write)(void *context, const char *text);
    void *context;
    const char *(*problem)(void *context); /* may be NULL */
} clipboard;

/* A sentence about what went wrong in the last read or write, or "". */
static inline const char *clipboard_problem(const clipboard *board) {
    return board->problem != NULL ? board->problem(board->context) : "";
}

#endif
