/* The bars round the map: menus and tabs, tools, the switches for layers, and the status line. */
#ifndef VIEW_BARS_H
#define VIEW_BARS_H

#include "app_state.h"

void run_menu_bar(app *program, rect area);

enum { TOOLBAR_WIDTH = 46 };

void run_toolbar(app *program, rect area);

/* In a compact layout, these two stand for the toolbar and the tabs. */
void run_tool_row(app *program, rect area);
void run_sheet_tabs(app *program, rect area, sheet_kind shown, bool can_close);

/* In a compact layout, text that is too long for the area grows upward from it. */
void run_status_line(app *program, rect area);

void run_switches(app *program, rect area);

#endif
