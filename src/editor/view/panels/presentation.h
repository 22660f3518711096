/* Presenting: under the map, only this step's sentence and the transport. */
#ifndef VIEW_PRESENTATION_H
#define VIEW_PRESENTATION_H

#include "app_state.h"

/* Cuts what it needs off the bottom of the area. */
void run_presentation_bar(app *program, rect *area);

#endif
