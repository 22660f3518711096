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
    double *max_costs;    /* the highest cost under each pose; NULL unless the unit has `costs` */

    /* See edges.h. `straddles` is for a unit of several cells, and the rest are for a pose's layer.
     * `crossable` and `tolled` have a bitmap for each side, one after the other. */
    uint64_t *straddles;   /* an edge between two of the cells keeps it from fitting */
    uint64_t *crossable;   /* the edges allow the step by that side */
    uint64_t *tolled;      /* that step has a toll; NULL without `has_tolls` */
    uint8_t *exits;        /* the steps that the edges allow, if the poses beside them fit */
    uint8_t *tolled_exits; /* those that may have a toll; NULL without `has_tolls` */
} fit_layer;

/* A unit's rules for steps, as masks by the parity of the cell that they leave. */
typedef struct fit_steps {
    uint8_t legal[2][512]; /* by window */

    /* Enough steps to reach all that can be reached. Where corners are limited and the unit has no
     * facing, that leaves out the diagonals, since two straight steps can replace any legal one. */
    uint8_t connecting[2];
    int32_t sides_needed; /* how many of the poses beside a connecting diagonal must fit */
    bool either_way;      /* a diagonal needs one of its ways, and the pose on that way must fit */

    uint8_t sides[2]
                 [STEP_COUNT]; /* the side of each cell by which a step leaves, unless diagonal */

    /* The steps that the unit's facing allows from a pose, or BACKWARD into it; and the
     * fp_move_kind of each step from it. By heading and parity. */
    uint8_t allowed[2][MAX_HEADINGS][2];
    uint8_t kinds[MAX_HEADINGS][2][STEP_COUNT];
    double factors[FP_MOVE_REVERSE + 1]; /* by kind; 0 if forbidden */
} fit_steps;

/* What tells whether jumps will be short. */
typedef struct fit_roughness {
    /* Cells that are impassable while the one to the left and the three above are not. Each small
     * obstacle has one, and a long wall few. */
    size_t peaks;
    /* The corners of the walls, inner and outer. On hexes, where walls begin or end along a lane.
     */
    size_t corners;
} fit_roughness;

typedef struct fit_tables {
    size_t column_stride; /* of a transposed bitmap, in cells; a multiple of 64 */

    /* The map's cells as this unit sees them. The layers are worked out from these. */
    uint64_t *passable; /* rows of bits, with FIT_MARGIN words either side */
    fit_roughness roughness;
    uint8_t *ranks; /* each cell's cost rank; NULL if there is one rank */

    double *costs; /* holds each layer's `max_costs`; NULL until the map stores own costs */

    struct edge_tables *edges; /* NULL until the map stores an edge or a height */
    bool has_tolls;            /* it has `edges`, and its definition prices some crossing */
    bool special;              /* it has `edges` or facing */

    /* Headings with the same stencil share a layer. The poses' layers come first. */
    fit_layer layers[2 * MAX_HEADINGS];
    size_t layer_count, pose_layers;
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

/* The bits of a word in row y whose cells have this parity. Bit 0 is column -1. */
static inline uint64_t fit_lanes(fp_grid grid, int32_t y, int32_t parity) {
    if (shifts_columns(grid)) {
        return parity == 1 ? 0x5555555555555555U : 0xAAAAAAAAAAAAAAAAU;
    }
    return (y & 1) == parity ? UINT64_MAX : 0;
}

/* Allocates and fills a unit's zeroed tables, but for those of edges and own costs. Given a
 * `variation`, it takes that unit's passable cells in place of reading the map. False when out of
 * memory; free the tables in any case. */
struct unit_variation;
bool fp_fit_create(fp_unit *unit, const struct unit_variation *variation);
void fp_fit_free(fp_unit *unit);

/* Brings the tables up to date with the map's cells in this box. */
void fp_fit_update(fp_unit *unit, cell_box changed);

/* In cell_costs.c. Adding is false when out of memory, and the unit is then still sound. */
bool fp_fit_add_costs(fp_unit *unit);
void fp_fit_update_costs(const fp_unit *unit, cell_box changed);

/* Works out again where one layer fits, for the anchors in a box on the map. */
void fp_fit_erode(const fp_unit *unit, const fit_layer *plane, cell_box anchors);

/* Edges treat a sweep and a pose of the same cells differently, so this stops them sharing a layer.
 * False when out of memory, and the unit is then still sound. */
bool fp_fit_separate_sweeps(fp_unit *unit);

/* So many of a layer's bitmaps, zeroed, one after the other. NULL when out of memory. */
uint64_t *fp_fit_bitmaps_create(const fp_unit *unit, size_t count);
void fp_fit_bitmaps_free(const fp_allocator *allocator, uint64_t *words);

#endif
