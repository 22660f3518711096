/* The row above the map: a switch for each layer, the shading, and the buttons that frame the map.
 */
#ifndef VIEW_SWITCHES_H
#define VIEW_SWITCHES_H

#include "app_state.h"

/* Cuts as many rows off the top of the area as it needs. */
void run_switches(app *program, rect *area);

#endif
