/* Buttons, sliders, menus and scrolling regions. A widget that returns a bool says whether the
 * user has just used it. */
#ifndef UI_WIDGETS_H
#define UI_WIDGETS_H

#include "core.h"

typedef enum ui_look { LOOK_PLAIN, LOOK_CHOSEN, LOOK_QUIET, LOOK_DISABLED } ui_look;

/* For a widget that draws itself: by a click, or by Enter or Space while it has the focus. */
bool ui_pressed(ui *gui, rect area);

/* `icon` is one of icons.h. */
bool ui_icon_button(ui *gui, rect area, const char *icon, ui_look look);

int ui_switch_width(ui *gui, const char *label);
bool ui_switch(ui *gui, rect area, const char *label, bool on);

bool ui_button(ui *gui, rect area, const char *label, ui_look look);
bool ui_row(ui *gui, rect area, bool selected);
bool ui_checkbox(ui *gui, rect area, const char *label, bool checked);
bool ui_segments(ui *gui, rect area, const char *const *labels, size_t count, size_t *chosen);
bool ui_slider(ui *gui, rect area, double *share);

bool ui_dropdown(ui *gui, rect area, ui_item_fn *items, const void *context, size_t *chosen);
/* `by_key` opens it, with its first item lit. */
bool ui_menu(ui *gui, rect area, const char *title, bool by_key, ui_item_fn *items,
             const void *context, size_t *chosen);
/* A menu outside the menu bar. With an empty title, the caller draws an icon on it. */
bool ui_menu_button(ui *gui, rect area, const char *title, ui_item_fn *items, const void *context,
                    size_t *chosen);

/* For a `context` that is a NULL-terminated array of strings. */
ui_item_fn ui_string_items;

/* For ui_end: draws the open list over everything else. */
void ui_end_popup(ui *gui);

/* Returns an area of unlimited height. Cut the content off its top, and pass what remains to
 * ui_scroll_end as `rest`. */
rect ui_scroll_begin(ui *gui, const char *name, rect view);
void ui_scroll_end(ui *gui, const char *name, rect view, rect rest);

/* Scrolls just far enough to show this part of the content. */
void ui_scroll_to(ui *gui, const char *name, rect view, int top, int height);

/* A long list lays out only the rows that show, and one more at each end for the focus to move to.
 */
typedef struct row_range {
    size_t first, end;
} row_range;

row_range ui_rows_in_view(const ui *gui, rect content, int height, size_t count);

/* For a region with nothing in it that can take the focus. Call it before the region begins. */
void ui_scroll_by_keys(ui *gui, const char *name, rect view);

#endif
