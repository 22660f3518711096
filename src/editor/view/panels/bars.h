/* The bars round the window's edge: menus and tabs, tools, and the status line. */
#ifndef VIEW_BARS_H
#define VIEW_BARS_H

#include "app_state.h"

void run_menu_bar(app *program, rect area);

enum { TOOLBAR_WIDTH = 46 };

void run_toolbar(app *program, rect area);

void run_status_line(app *program, rect area);

#endif
