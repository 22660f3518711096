/* A level as rows of digits. */
#ifndef FORMATS_DIGIT_MAP_H
#define FORMATS_DIGIT_MAP_H

#include <footpath/level.h>
#include <stdio.h>

/* Writes the map as the route's unit sees it, with that unit at its start and the goal. `route`
 * may be NULL. `passed` is NULL or a byte for each cell, set where a 7 is to go. */
void fp_digit_map_put(FILE *out, const fp_level *level, const fp_route *route,
                      const uint8_t *passed, char separator);

#endif
