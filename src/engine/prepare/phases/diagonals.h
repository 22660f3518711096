/* Marks the poses at which a diagonal run of jump point search has anything to do. */
#ifndef ENGINE_PREPARE_PHASES_DIAGONALS_H
#define ENGINE_PREPARE_PHASES_DIAGONALS_H

#include "prepare/phases/build.h"

build_fn fp_mark_diagonals;

#endif
