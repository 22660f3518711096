/* The engine's unit for a brute force's world. */
#ifndef TESTS_WORLD_UNIT_H
#define TESTS_WORLD_UNIT_H

#include "brute_force.h"
#include "fixtures.h"

static inline fp_unit *world_unit(const world *place) {
    const fp_unit_def def = world_def(place);
    return unit_on(place->map, &def);
}

#endif
