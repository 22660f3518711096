/* Every key and gesture. The keys come from the table of commands. */
#ifndef VIEW_HELP_H
#define VIEW_HELP_H

#include "app_state.h"

void help_dialog(app *program);

#endif
