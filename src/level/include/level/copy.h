/* Units and routes own memory, so `=` on one only borrows. These copy, free and measure it. */
#ifndef LEVEL_COPY_H
#define LEVEL_COPY_H

#include <footpath/level.h>

/* Copies everything but the map, which is NULL in the copy. fp_level_destroy takes it. */
fp_error fp_level_copy_settings(const fp_level *source, fp_level **level);

/* About how much memory such a copy takes. */
size_t fp_level_settings_bytes(const fp_level *level);

/* Makes the item a copy of `wanted`, which may borrow from it or from anything else. The item may
 * be all zeros. False, and no change, when out of memory. */
bool fp_level_unit_assign(fp_level_unit *unit, const fp_level_unit *wanted);
bool fp_route_assign(fp_route *route, const fp_route *wanted);

/* For an item that was assigned to and is in no level. */
void fp_level_unit_free(fp_level_unit *unit);
void fp_route_free(fp_route *route);

#endif
