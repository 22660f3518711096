/* Copying a flood's distances into their column, and choosing the next landmarks. */
#ifndef ENGINE_PREPARE_PHASES_LANDMARKS_H
#define ENGINE_PREPARE_PHASES_LANDMARKS_H

#include "prepare/phases/build.h"

build_fn fp_fill_column;

#endif
