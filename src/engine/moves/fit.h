/* Where a unit fits and which edges it may cross, as bitmaps. They are private to moves/: no other
 * folder may use a member called `fit` or a name that begins with `fit_`, and a test checks that.
 *
 * Every bitmap of anchors has a border of one blocked cell, so a search never checks bounds. All of
 * them number their cells alike, so one index serves bits, bytes and the search's records. */
#ifndef ENGINE_MOVES_FIT_H
#define ENGINE_MOVES_FIT_H

#include "map/shape.h"
#include "moves/steps.h"

/* What is known of one stencil at every anchor. */
typedef struct fit_layer {
    stencil shape;
    uint64_t *fits;
    uint64_t *transposed; /* `fits` by columns; NULL unless jump point search can use it */
    uint8_t *max_ranks;   /* the highest cost rank under each pose; NULL if there is one rank */

    /* A bitmap for each side, one after the other: whether every cell under the pose may be left by
     * that side. NULL for a sweep, and until an edge is shut. */
    uint64_t *crossable;
} fit_layer;

/* A unit's rules for steps, as masks by the parity of the cell that they leave. */
typedef struct fit_steps {
    uint8_t legal[2][512]; /* by window */

    /* Enough steps to reach all that can be reached. Where corners are limited and the unit has no
     * facing, that leaves out the diagonals, since two straight steps can replace any legal one. */
    uint8_t connecting[2];
    int32_t sides_needed; /* how many of the poses beside a connecting diagonal must fit */

    uint8_t sides[2]
                 [STEP_COUNT]; /* the side of each cell by which a step leaves, unless diagonal */

    /* The steps that the unit's facing allows from a pose, or BACKWARD into it; and the
     * fp_move_kind of each step from it. By heading and parity. */
    uint8_t allowed[2][MAX_HEADINGS][2];
    uint8_t kinds[MAX_HEADINGS][2][STEP_COUNT];
    double factors[FP_MOVE_REVERSE + 1]; /* by kind; 0 if forbidden */
} fit_steps;

typedef struct fit_tables {
    size_t column_stride; /* of a transposed bitmap, in cells; a multiple of 64 */

    /* The map's cells as this unit sees them. The layers are worked out from these. */
    uint64_t *passable;  /* rows of bits, with FIT_MARGIN words either side */
    uint8_t *ranks;      /* each cell's cost rank; NULL if there is one rank */
    uint64_t *crossable; /* like `passable`, for each side; NULL until an edge is shut */
    size_t one_way_edges;

    /* Headings with the same stencil share a layer. */
    fit_layer layers[2 * MAX_HEADINGS];
    size_t layer_count;
    const fit_layer *poses[MAX_HEADINGS];
    const fit_layer *sweeps[MAX_HEADINGS]; /* of a turn clockwise; NULL unless the unit turns */

    fit_steps steps;
} fit_tables;

enum {
    FIT_MARGIN = 4,
    FIT_GUARD = 2 /* words either side of a layer's bitmap, since scans read from any byte */
};

/* A window is which of the 3x3 poses round one fit: nine bits, in reading order. */
static inline uint32_t fit_window(const uint64_t *fits, size_t stride, size_t at) {
    const ptrdiff_t byte = (ptrdiff_t)((at - 1) / 8);
    const ptrdiff_t row = (ptrdiff_t)(stride / 8);
    const size_t shift = (at - 1) % 8;
    return (uint32_t)((word_at_byte(fits, byte - row) >> shift & 7) |
                      (word_at_byte(fits, byte) >> shift & 7) << 3 |
                      (word_at_byte(fits, byte + row) >> shift & 7) << 6);
}

/* The bit of a window that each step leads to. */
static const uint32_t fit_window_bit[STEP_COUNT] = {5, 7, 3, 1, 8, 6, 0, 2};

/* Allocates and fills a unit's zeroed tables. `source` is NULL, or a unit whose edges it takes.
 * Given a `variation`, it takes that unit's passable cells too, in place of reading the map. False
 * when out of memory; free the tables in any case. */
struct unit_variation;
bool fp_fit_create(fp_unit *unit, const fp_unit *source, const struct unit_variation *variation);
void fp_fit_free(fp_unit *unit);

/* Brings the tables up to date with the map's cells in this box. */
void fp_fit_update(fp_unit *unit, cell_box changed);

/* fp_unit_shut_edge, but for the traits. False when out of memory. */
bool fp_fit_shut_edge(fp_unit *unit, fp_cell cell, int32_t side);

#endif
