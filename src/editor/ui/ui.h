/* An immediate-mode widget kit. A pass over the widgets either handles one event, drawing nothing,
 * or draws. Sizes are in points, which `scale` turns into pixels. */
#ifndef UI_UI_H
#define UI_UI_H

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
    MAX_FIELDS = 128,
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
    bool is_menu, was_open, seen;
    size_t first, count, highlighted;
    rect area;
    ui_item rows[MAX_POPUP_ROWS];
    size_t row_count;
} ui_popup;

typedef struct ui_editing {
    ui_id focus, wanted, left_by_tab;
    bool seen, blurring;
    rect area;
    char text[FIELD_SIZE], original[FIELD_SIZE];
    size_t caret, anchor;
    int shift; /* pixels scrolled */
    ui_id order[MAX_FIELDS];
    size_t order_count;
} ui_editing;

typedef struct ui_scroll {
    ui_id id;
    int offset, content;
    rect outer_clip;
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
    bool used;      /* a widget has taken the event */
    bool inert;     /* the widgets being laid out lie under a dialog */
    bool rejected;  /* a field's text was refused in this pass */
    bool unsettled; /* this pass has changed what it had already drawn */
    ui_id active;   /* what the pointer holds */
    int grab;

    ui_popup popup;
    ui_editing editing;
    ui_scroll scrolls[MAX_SCROLLS];

    ui_id tip_owner, last_tip_owner;
    double tip_since;
    rect tip_area;
    char tip[256];
} ui;

/* Passes. `target` has no pixels for an event. The end returns how soon to draw again. */
void ui_begin(ui *gui, const surface *target, const input *event);
double ui_end(ui *gui);

/* Layout: each cuts a strip off the area and returns it. */
rect cut_top(rect *area, int height);
rect cut_bottom(rect *area, int height);
rect cut_left(rect *area, int width);
rect cut_right(rect *area, int width);
rect cut_row(rect *area); /* a control's height, and the gap below it */
rect inset(rect area, int across, int down);
rect column_of(rect area, size_t index, size_t count);

/* Drawing. */
typedef enum text_style { TEXT_BODY, TEXT_BOLD, TEXT_SMALL, TEXT_HEADING, TEXT_TITLE } text_style;
typedef enum text_align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } text_align;
typedef enum ui_icon { ICON_DOWN, ICON_TICK, ICON_CROSS, ICON_DOT, ICON_FOLDER } ui_icon;

int ui_pixels(const ui *gui, double points);
rect ui_pixel_rect(const ui *gui, rect area);
lettering ui_lettering(const ui *gui, text_style style);
void ui_set_clip(ui *gui, rect area);
void ui_fill(ui *gui, rect area, rgb color);
void ui_box(ui *gui, rect area, rgb color);
void ui_card(ui *gui, rect area); /* a box that floats */
void ui_draw_icon(ui *gui, rect area, ui_icon icon, rgb color);
int ui_text_width(ui *gui, text_style style, const char *text);

/* One line, cut short with an ellipsis, and then shown whole in a tooltip. */
void ui_text(ui *gui, rect area, text_style style, text_align align, rgb color, const char *text);

/* Wraps the text and cuts its lines off the top of the area. */
void ui_paragraph(ui *gui, rect *area, text_style style, rgb color, const char *text);
int ui_paragraph_height(ui *gui, int width, text_style style, const char *text);

/* Input. */
ui_id ui_id_at(rect area);
ui_id ui_id_named(const char *name);
bool ui_hovered(const ui *gui, rect area);

/* Takes a left press in the area, and from then until the release says that it is held. */
bool ui_held(ui *gui, ui_id id, rect area);
bool ui_clicked(ui *gui, rect area);

/* Takes this key if it was pressed with no modifier. */
bool ui_key(ui *gui, int key);
void ui_tip(ui *gui, rect area, const char *text);

/* Widgets. Each says whether the user has just used it. */
typedef enum ui_look { LOOK_PLAIN, LOOK_CHOSEN, LOOK_QUIET, LOOK_DISABLED } ui_look;

bool ui_button(ui *gui, rect area, const char *label, ui_look look);
bool ui_row(ui *gui, rect area, bool selected);
bool ui_checkbox(ui *gui, rect area, const char *label, bool checked);
bool ui_segments(ui *gui, rect area, const char *const *labels, size_t count, size_t *chosen);
bool ui_slider(ui *gui, rect area, double *share);
bool ui_dropdown(ui *gui, rect area, ui_item_fn *items, const void *context, size_t *chosen);
bool ui_menu(ui *gui, rect area, const char *title, ui_item_fn *items, const void *context,
             size_t *chosen);

/* For a `context` that is a NULL-terminated array of strings. */
ui_item_fn ui_string_items;

/* Edits `text` in place. True when the user has finished with it and it has changed. */
bool ui_field(ui *gui, const char *name, rect area, char *text, size_t size);
void ui_focus(ui *gui, const char *name);

/* Whether this event ends the editing of a field. If so, run a pass after ui_blur first. */
bool ui_event_blurs(const ui *gui, const input *event);
void ui_blur(ui *gui);

/* Returns an area of any height for the content; give the end what is left of it. */
rect ui_scroll_begin(ui *gui, const char *name, rect view);
void ui_scroll_end(ui *gui, const char *name, rect view, rect rest);
void ui_scroll_to(ui *gui, const char *name, rect view, int top, int height);

/* A long list lays out only the rows that show. */
typedef struct row_range {
    size_t first, end;
} row_range;

row_range ui_rows_in_view(const ui *gui, rect content, int height, size_t count);
rect nth_row(rect content, int height, size_t index);

/* For the kit alone. */
void ui_end_popup(ui *gui);
void ui_end_editing(ui *gui);

#endif
