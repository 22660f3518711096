/* A mover is a unit as the planner sees it: the cells that it holds, which steps of other units
 * cross its own, and its moves' prices. This module alone knows the rule of collision.
 *
 * That rule comes down to three tests. Two units share no cell before a tick. They share none after
 * it. And if both step, no cell of one crosses a cell of the other: which do depends only on the
 * two courses and on where the cells lie, so it is listed beforehand. */
#ifndef ENGINE_CROWD_MOVER_H
#define ENGINE_CROWD_MOVER_H

#include "moves/mask.h"
#include "moves/prices.h"

/* A course is where a step leads, as an offset [a, b] numbered a + 1 + 3 * (b + 1). A wait, a turn
 * and a link have none. */
enum { NO_COURSE = 4, COURSE_COUNT = 9 };

/* A cell, by what it adds to the anchor's slot. In a list of crossings, `courses` has a bit for
 * each course on which a unit that leaves this cell would collide. */
typedef struct near_cell {
    int32_t offset;
    uint32_t courses;
} near_cell;

typedef struct cell_list {
    near_cell *cells;
    size_t count, capacity;
} cell_list;

typedef struct footprint {
    cell_list under, sweep; /* the sweep is of a turn clockwise */
    cell_list crossings[STEP_COUNT];
} footprint;

typedef struct mover {
    pose_graph graph; /* of the unit, with its blocked cells */
    const fp_unit *unit;
    cell_mask mask;
    footprint footprints[MAX_HEADINGS][2]; /* by heading and parity */
    uint8_t courses[2][STEP_COUNT];        /* by parity */
    bool only_swaps; /* a unit that crosses it always ends on a cell that it has left */

    /* A price is a cost times `scale`, rounded down, but at least 1. */
    double scale;
    uint32_t wait_price, step_prices[2]; /* straight and diagonal, on the cheapest terrain */
    uint32_t max_price;
    bool flat;        /* every step has one of those two prices */
    bool even;        /* every move is a step of one price, and has one back */
    bool never_above; /* no price had to be raised to 1 */
} mover;

/* Completes a mover of which `unit` and `graph` are set. Unless `among_diagonals`, no unit that it
 * meets steps diagonally on squares. False when out of memory; free it in any case. */
bool fp_mover_prepare(mover *kind, bool among_diagonals);
void fp_mover_free(mover *kind, const fp_allocator *allocator);

/* Arrays with an item for each cell have a margin, so that a near_cell is never out of bounds.
 * Every unit on a map numbers the slots alike. */
static inline uint32_t slot_of(const mover *kind, fp_cell cell) {
    return (uint32_t)(plane_index(kind->unit, cell) + kind->unit->stride + 1);
}

static inline fp_cell slot_cell(const mover *kind, uint32_t slot) {
    const uint32_t stride = (uint32_t)kind->unit->stride;
    return (fp_cell){(int32_t)((slot - 2) % stride), (int32_t)((slot - 2) / stride) - 2};
}

static inline size_t slot_count(const mover *kind) {
    return kind->unit->plane + 2 * kind->unit->stride + 2;
}

static inline const footprint *footprint_at(const mover *kind, fp_pose pose) {
    return &kind->footprints[pose.heading][cell_parity(kind->graph.grid, pose.cell)];
}

/* Cells on the map. */
typedef struct placed_cells {
    const near_cell *cells;
    uint32_t count, anchor;
} placed_cells;

static inline uint32_t slot_at(placed_cells placed, size_t index) {
    return placed.anchor + (uint32_t)placed.cells[index].offset;
}

static inline placed_cells place_cells(const mover *kind, const cell_list *list, fp_cell anchor) {
    return (placed_cells){list->cells, (uint32_t)list->count, slot_of(kind, anchor)};
}

static inline placed_cells cells_under(const mover *kind, fp_pose pose) {
    return place_cells(kind, &footprint_at(kind, pose)->under, pose.cell);
}

/* The cells held at the end of a tick: for a turn its sweep, which is held at the start too. */
static inline placed_cells cells_after(const mover *kind, fp_pose from, move made, fp_pose to) {
    if (!is_turn(made)) {
        return cells_under(kind, to);
    }
    return place_cells(kind, &footprint_at(kind, made == MOVE_TURN_RIGHT ? from : to)->sweep,
                       from.cell);
}

static inline placed_cells cells_crossed(const mover *kind, fp_pose from, move made) {
    return made < STEP_COUNT
               ? place_cells(kind, &footprint_at(kind, from)->crossings[made], from.cell)
               : (placed_cells){0};
}

static inline uint8_t course_of(const mover *kind, fp_pose from, move made) {
    return made < STEP_COUNT ? kind->courses[cell_parity(kind->graph.grid, from.cell)][made]
                             : NO_COURSE;
}

static inline double wait_cost(const mover *kind) {
    return kind->unit->def.rules.straight;
}

static inline uint32_t cost_to_price(const mover *kind, double cost) {
    const double price = cost * kind->scale + 1e-7;
    return price < 1 ? 1 : price < kind->max_price ? (uint32_t)price : kind->max_price;
}

FP_ALWAYS_INLINE uint32_t price_of(const mover *kind, const transition *next) {
    return kind->flat && next->made < STEP_COUNT
               ? kind->step_prices[next->made >= MOVE_SOUTH_EAST]
               : cost_to_price(kind, move_cost(&kind->graph, next));
}

/* What a unit does in a tick. A wait is MOVE_NONE, and MOVE_FIRST_LINK may stand for any link. */
typedef struct action {
    const fp_unit *unit;
    fp_pose from, to;
    move made;
} action;

/* The rule itself, for poses on the map. `place` gets a cell of the first unit. */
bool fp_actions_collide(const action *first, const action *second, fp_cell *place);

/* Makes room for `count` items in an array, which is passed by its address. False when out of
 * memory. */
bool fp_array_grow(const fp_allocator *allocator, void *array, size_t *capacity, size_t count,
                   size_t size);

#define RESERVE(allocator, array, capacity, count)                                                 \
    ((count) <= (capacity) ||                                                                      \
     fp_array_grow(allocator, &(array), &(capacity), count, sizeof *(array)))

#endif
