/* Where the start's side ends, and how far that is from the goal's side. It serves a unit whose
 * only moves are steps any way, so that every way out of a side begins on its border. */
#ifndef ENGINE_EXPLAIN_BORDER_H
#define ENGINE_EXPLAIN_BORDER_H

#include "moves/spread.h"

/* A tile is a word of the bitmap wide, and as many rows high. */
enum { TILE_SIDE = 64, MOST_TILES = FP_MAX_SIDE / TILE_SIDE + 1, ANY_DISTANCE = UINT8_MAX };

typedef struct border {
    const spread *sides; /* by direction, both run to their ends */
    uint8_t distances[MOST_TILES]
                     [MOST_TILES]; /* in tiles, to one that has some of the goal's side */
    uint8_t least_distance;        /* over the tiles that have some of the start's */
} border;

void fp_border_measure(const spread *sides, border *made);

/* Goes in order through the poses of the start's side that lie next to a cell that is not in it,
 * in the tiles `within` a distance. The rest starts zeroed. */
typedef struct border_cursor {
    int32_t within;
    size_t row, column; /* of the next word */
    size_t word;
    uint64_t left;
} border_cursor;

bool fp_border_next(const border *line, border_cursor *cursor, uint32_t *index);

#endif
