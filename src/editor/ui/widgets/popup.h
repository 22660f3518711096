/* Menus and drop-down lists. The widget that opened a list handles its events. */
#ifndef UI_POPUP_H
#define UI_POPUP_H

#include "../state.h"

/* Each returns whether the user has just chosen an item. */
bool ui_dropdown(ui *gui, rect area, ui_item_fn *items, const void *context, size_t *chosen);
/* `by_key` opens it, with its first item lit. */
bool ui_menu(ui *gui, rect area, const char *title, bool by_key, ui_item_fn *items,
             const void *context, size_t *chosen);

/* For a `context` that is a NULL-terminated array of strings. */
ui_item_fn ui_string_items;

/* For ui_end: draws the open list over everything else. */
void ui_end_popup(ui *gui);

#endif
