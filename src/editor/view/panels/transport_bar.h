/* The buttons and the timeline that play the search. */
#ifndef VIEW_TRANSPORT_BAR_H
#define VIEW_TRANSPORT_BAR_H

#include "app_state.h"

void run_transport(app *program, rect area);

#endif
