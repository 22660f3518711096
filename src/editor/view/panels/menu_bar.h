/* The menus, and the name of the level. */
#ifndef VIEW_MENU_BAR_H
#define VIEW_MENU_BAR_H

#include "app_state.h"

void run_menu_bar(app *program, rect area);

#endif
