/* What every widget is made of: the state that lasts from one pass to the next, layout, the
 * pointer and keys, the focus, and painting. Sizes are in points, which `scale` turns into
 * pixels. */
#ifndef UI_CORE_H
#define UI_CORE_H

#include "fonts.h"
#include "input.h"

typedef uint32_t ui_id;

typedef struct ui_colors {
    rgb panel, well, control, control_hover, popup, border;
    rgb text, dim, accent, on_accent, good, bad;
} ui_colors;

enum {
    ROW_HEIGHT = 26, /* with a mouse; lay out by `row` of the ui */
    FINGER_SIZE = 40,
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
    double swiped;                    /* by a finger, in points that make less than a row */
    int widest;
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
    bool under_finger; /* when it began to swipe */
} ui_scroll;

typedef struct ui {
    fonts *letters;
    clipboard board;
    ui_colors colors;
    double scale, now;
    bool touch; /* widgets are sized for fingers */
    int row;    /* the height of a control */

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
    bool swiping;      /* a finger went down to move, so it scrolls and clicks nothing */
    int swiped;        /* how far down it moved in this pass, less what has been scrolled */
    int least_target;  /* the shortest side of any widget that took input in this pass */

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

/* This size, or more if a finger needs it. */
static inline int finger_size(const ui *gui, int size) {
    return gui->touch && size < FINGER_SIZE ? FINGER_SIZE : size;
}

static inline int list_row(const ui *gui) {
    return finger_size(gui, ROW_HEIGHT - 3);
}

/* Each cuts a strip off the area and returns it. */
rect cut_top(rect *area, int height);
rect cut_bottom(rect *area, int height);
rect cut_left(rect *area, int width);
rect cut_right(rect *area, int width);
rect cut_row(const ui *gui, rect *area); /* a control's height, and the gap below it */
rect inset(rect area, int across, int down);
rect column_of(rect area, size_t index, size_t count);
rect nth_row(rect content, int height, size_t index);

/* A widget is known by its place or by a name. An id is never 0. */
ui_id ui_id_at(rect area);
ui_id ui_id_named(const char *name);
bool ui_hovered(const ui *gui, rect area);

/* True from a left press in the area until its release, wherever the pointer goes. */
bool ui_held(ui *gui, ui_id id, rect area);

/* The same for a widget that is dragged, which a finger's swipe holds too. */
bool ui_dragged(ui *gui, ui_id id, rect area);
bool ui_clicked(ui *gui, rect area);

/* Takes this key if it was pressed with no modifier. */
bool ui_key(ui *gui, int key);

/* Shows the text as a tooltip while the area has the keyboard, or the pointer rests on it. After a
 * key press, the pointer must move before it shows another. */
void ui_tip(ui *gui, rect area, const char *text);

typedef enum text_style { TEXT_BODY, TEXT_BOLD, TEXT_SMALL, TEXT_HEADING, TEXT_TITLE } text_style;
typedef enum text_align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } text_align;
typedef enum ui_icon { ICON_DOWN, ICON_TICK, ICON_CROSS, ICON_DOT, ICON_FOLDER } ui_icon;

int ui_pixels(const ui *gui, double points);
rect ui_pixel_rect(const ui *gui, rect area);
lettering ui_lettering(const ui *gui, text_style style);
void ui_set_clip(ui *gui, rect area);
void ui_fill(ui *gui, rect area, rgb color);
void ui_box(ui *gui, rect area, rgb color);
void ui_card(ui *gui, rect area); /* a box with a border and a shadow */
void ui_draw_icon(ui *gui, rect area, ui_icon icon, rgb color);
void ui_glyph(ui *gui, rect area, const char *icon, int size, rgb color); /* one of icons.h */
int ui_text_width(ui *gui, text_style style, const char *text);

/* One line, cut short with an ellipsis, and then shown whole in a tooltip. */
void ui_text(ui *gui, rect area, text_style style, text_align align, rgb color, const char *text);

/* Wraps the text and cuts its lines off the top of the area. */
void ui_paragraph(ui *gui, rect *area, text_style style, rgb color, const char *text);
int ui_paragraph_height(ui *gui, int width, text_style style, const char *text);

/* The same wherever the widget is scrolled to. */
ui_id ui_stop_id(const ui *gui, rect area);

/* Adds the widget to the order, and says whether it has the focus. */
bool ui_add_stop(ui *gui, ui_id id, rect area);

/* The stops between these, such as a list's rows, are one stop for Tab. */
void ui_begin_group(ui *gui);
void ui_end_group(ui *gui);

/* False if nothing had the focus. */
bool ui_drop_focus(ui *gui);

/* For the end of a pass: moves the focus if asked to, and draws its ring. */
void ui_end_focus(ui *gui);

#endif
