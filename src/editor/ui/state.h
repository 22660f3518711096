/* What the widgets keep from one pass to the next. Sizes are in points, which `scale` turns into
 * pixels. */
#ifndef UI_STATE_H
#define UI_STATE_H

#include "fonts.h"
#include "input.h"

typedef uint32_t ui_id;

typedef struct ui_colors {
    rgb panel, well, control, control_hover, popup, border;
    rgb text, dim, accent, on_accent, good, bad;
} ui_colors;

enum {
    ROW_HEIGHT = 26,
    ROW_GAP = 4,
    LINE_HEIGHT = 18,
    SCROLL_BAR_WIDTH = 10,
    FIELD_SIZE = 4096,
    MAX_STOPS = 512,
    MAX_SCROLLS = 32,
    MAX_POPUP_ROWS = 40
};

typedef struct ui_item {
    char label[160], shortcut[64];
    bool checked, disabled, starts_group;
} ui_item;

/* False past the last item. */
typedef bool ui_item_fn(const void *context, size_t index, ui_item *item);

typedef struct ui_popup {
    ui_id owner; /* 0 if none is open */
    bool is_menu;
    bool was_open;                    /* when this pass began */
    bool seen;                        /* its owner was laid out in this pass */
    size_t first, count, highlighted; /* the first item shown, all items, and the lit one */
    rect area;
    ui_item rows[MAX_POPUP_ROWS];
    size_t row_count;
} ui_popup;

typedef struct ui_editing {
    ui_id focus, focus_request;
    bool seen;     /* the field with the focus was laid out in this pass */
    bool blurring; /* it loses the focus in this pass */
    rect area;
    char text[FIELD_SIZE], original[FIELD_SIZE];
    size_t caret, anchor;
    int scroll_x;   /* in pixels */
    rect caret_box; /* in pixels */
    bool heard_key; /* a key has been pressed since the field got the focus */
    input composition;
    const char *problem; /* with the last copy or paste, or NULL */
} ui_editing;

/* A widget that the keyboard can reach. */
typedef struct ui_stop {
    ui_id id;
    size_t group; /* the index of the first stop in its group */
} ui_stop;

typedef struct ui_keyboard {
    ui_id focus;     /* 0 if keys go to the program's commands */
    size_t place;    /* 1 + the index at which the focus was last seen, or 0 */
    bool seen;       /* in this pass */
    bool just_moved; /* so it must be scrolled into view */
    int step;        /* asked for by an arrow key in this pass */
    rect area, clip;
    ui_stop stops[MAX_STOPS];
    size_t count;
    size_t open_group; /* 1 + the index at which it began, or 0 */
} ui_keyboard;

typedef struct ui_scroll {
    ui_id id;
    int offset, content;
    rect outer_clip;
    bool focus_seen_before;
} ui_scroll;

typedef struct ui {
    fonts *letters;
    clipboard board;
    ui_colors colors;
    double scale, now;

    surface target;
    rect window, clip;
    input event;
    vertex pointer;
    bool pointer_idle; /* a key has been pressed since it was last used */
    bool used;         /* a widget has taken the event */
    bool inert;        /* widgets take no input, as under a dialog */
    bool rejected;     /* a field's text was refused in this pass */
    bool needs_redraw; /* this pass changed something that it had already drawn */
    ui_id active;      /* the widget on which the left button went down */
    int thumb_offset;  /* from the top of a dragged scroll thumb to the pointer */

    ui_popup popup;
    ui_editing editing;
    ui_keyboard keyboard;
    int scrolled; /* how far the scrolling regions round the current widget have moved it */
    ui_scroll scrolls[MAX_SCROLLS];

    ui_id tip_owner, last_tip_owner;
    double tip_since;
    rect tip_area;
    char tip[256];
} ui;

#endif
