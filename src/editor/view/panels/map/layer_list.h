/* The legend as a list: the map's layers from the top down, and the labels of the one that is open.
 */
#ifndef VIEW_LAYER_LIST_H
#define VIEW_LAYER_LIST_H

#include "app_state.h"

void run_layer_list(app *program, rect *area);

#endif
