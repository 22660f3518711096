/* The engine's unit for a brute force's world. */
#ifndef TESTS_WORLD_UNIT_H
#define TESTS_WORLD_UNIT_H

#include "brute_force.h"
#include "fit/unit.h"
#include "fixtures.h"

/* Only the engine's internal constructor takes links, and its unit does not follow edits. */
static inline fp_unit *world_unit(const world *place) {
    if (place->link_count == 0) {
        return unit_on(place->map, &place->def);
    }
    map_link links[MOST_LINKS];
    for (size_t i = 0; i < place->link_count; i++) {
        links[i] = (map_link){place->links[i].from, place->links[i].to, place->links[i].cost};
    }
    fp_unit *unit = NULL;
    assert_int_equal(fp_unit_build(place->map, &place->def, links, place->link_count, &unit),
                     FP_OK);
    return unit;
}

#endif
