/* A big unit is a point on a smaller map: this is that map, once for each heading.
 *
 * Every plane has a border of one blocked cell, so a search never checks bounds, and all planes
 * share one numbering of cells, so one index serves bits, bytes and the search's records. */
#ifndef ENGINE_UNIT_STATE_H
#define ENGINE_UNIT_STATE_H

#include "bits.h"
#include "map_state.h"
#include "stencil.h"

/* A hex's six neighbours are among the eight of the square at its place, so one set of moves
 * serves every grid. */
typedef enum move {
    MOVE_EAST,
    MOVE_SOUTH,
    MOVE_WEST,
    MOVE_NORTH,
    MOVE_SOUTH_EAST, /* each diagonal lies between straight move (it - 4) and the next */
    MOVE_SOUTH_WEST,
    MOVE_NORTH_WEST,
    MOVE_NORTH_EAST,
    MOVE_TURN_RIGHT,
    MOVE_TURN_LEFT,
    MOVE_NONE
} move;

enum { STEP_COUNT = MOVE_TURN_RIGHT, MOVE_COUNT = MOVE_NONE };

static const int32_t step_x[STEP_COUNT] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int32_t step_y[STEP_COUNT] = {0, 1, 0, -1, 1, 1, -1, -1};

/* Where one stencil fits. */
typedef struct layer {
    stencil shape;
    uint64_t *fits;
    uint64_t *columns; /* `fits` transposed; NULL unless jump point search can use it */
    uint8_t *dearest;  /* the highest cost rank under each pose; NULL if there is one rank */
} layer;

struct fp_unit {
    const fp_map *map;
    fp_unit *next;
    fp_unit **link; /* what points at this unit in its map's list */
    fp_unit_def def;
    fp_offset *offsets;
    size_t offset_count;
    int32_t headings;

    size_t stride, column_stride; /* in cells, multiples of 64 */
    size_t plane;                 /* cells in a plane, border included */
    uint64_t *passable;           /* rows of stride bits with PASSABLE_MARGIN words either side */
    uint8_t *ranks;               /* each cell's cost rank; NULL if there is one rank */

    uint8_t passable_kinds[FP_KINDS];
    size_t passable_count;
    uint8_t rank_of[FP_KINDS]; /* by kind; the cheapest is 0 */
    double rank_costs[FP_KINDS];

    /* Headings that look alike share a layer. */
    layer layers[2 * MAX_HEADINGS];
    size_t layer_count;
    const layer *poses[MAX_HEADINGS];
    const layer *turns[MAX_HEADINGS]; /* to the next heading clockwise; NULL unless it turns */

    uint8_t legal_steps[2][512]; /* by parity, and by which of the 3x3 poses round one fit */
};

enum { PASSABLE_MARGIN = 4 };

static inline size_t passable_pitch(const fp_unit *unit) {
    return unit->stride / 64 + 2 * (size_t)PASSABLE_MARGIN;
}

static inline size_t plane_index(const fp_unit *unit, fp_cell cell) {
    return (size_t)(cell.y + 1) * unit->stride + (size_t)(cell.x + 1);
}

static inline int32_t turned(const fp_unit *unit, int32_t heading, move turn) {
    return (heading + (turn == MOVE_TURN_RIGHT ? 1 : unit->headings - 1)) % unit->headings;
}

/* Which of the 3x3 bits round `at` are set, in reading order. */
static inline uint32_t window_at(const uint64_t *bits, size_t stride, size_t at) {
    const ptrdiff_t byte = (ptrdiff_t)((at - 1) / 8);
    const ptrdiff_t row = (ptrdiff_t)(stride / 8);
    const size_t shift = (at - 1) % 8;
    return (uint32_t)((word_at_byte(bits, byte - row) >> shift & 7) |
                      (word_at_byte(bits, byte) >> shift & 7) << 3 |
                      (word_at_byte(bits, byte + row) >> shift & 7) << 6);
}

/* A unit that is not on its map's list: it does not follow edits, and other threads may be reading
 * the map while it is made. */
fp_error fp_unit_build(const fp_map *map, const fp_unit_def *def, fp_unit **unit);

/* Whether the grid, the rules and turning allow jump point search. */
fp_error fp_unit_jump_error(const fp_unit *unit);

/* Brings every plane up to date with the map's cells in this box. */
void fp_fit_update(fp_unit *unit, cell_box changed);

void fp_moves_tabulate(fp_unit *unit);

/* A bit for each legal move from a pose that fits. */
uint32_t fp_moves_from(const fp_unit *unit, fp_pose pose);
fp_pose fp_move_apply(const fp_unit *unit, fp_pose pose, move made);
move fp_move_reverse(move made);

#endif
