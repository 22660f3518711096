/* Shapes and headings in words that need no manual. */
#ifndef LEVEL_PLAIN_H
#define LEVEL_PLAIN_H

#include <footpath/level.h>

/* "one cell", "2×2 cells", "a round unit 3 hexes across". */
fp_message fp_plain_shape(const fp_level *level, size_t unit);

/* Where a heading points on the screen: "right", "down and left". */
const char *fp_heading_name(fp_grid grid, int32_t heading);

#endif
