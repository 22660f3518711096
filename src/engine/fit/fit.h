/* Working out where a unit fits, and the highest cost under it there. */
#ifndef ENGINE_FIT_FIT_H
#define ENGINE_FIT_FIT_H

#include "fit/unit.h"

/* Brings every plane up to date with the map's cells in this box. */
void fp_fit_update(fp_unit *unit, cell_box changed);

/* The same, taking the unit's `passable` and `ranks` as they are. */
void fp_fit_layers(fp_unit *unit, cell_box changed);

#endif
