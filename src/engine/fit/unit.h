/* A big unit is a point on a smaller map: this is that map, once for each heading.
 *
 * Every plane has a border of one blocked cell, so a search never checks bounds, and all planes
 * share one numbering of cells, so one index serves bits, bytes and the search's records.
 *
 * A cost's rank is its place among the unit's different costs, from 0 for the lowest. */
#ifndef ENGINE_FIT_UNIT_H
#define ENGINE_FIT_UNIT_H

#include "bits.h"
#include "fit/stencil.h"
#include "map/map.h"
#include "moves/links.h"

#include <stdlib.h>

/* Where one stencil fits. */
typedef struct layer {
    stencil shape;
    uint64_t *fits;
    uint64_t *columns;  /* `fits` transposed; NULL unless jump point search can use it */
    uint8_t *max_ranks; /* the highest cost rank under each pose; NULL if there is one rank */
} layer;

struct fp_unit {
    const fp_map *map;
    fp_unit *next;
    fp_unit **place;              /* what points at this unit in its map's list */
    fp_preparation *preparations; /* a list */
    fp_unit_def def;
    fp_offset *offsets;
    size_t offset_count;
    int32_t headings;
    fp_offset noses[MAX_HEADINGS]; /* the step forward at each heading */
    int32_t reach;                 /* no cell of the unit is more steps than this from its anchor */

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
    const layer *sweeps[MAX_HEADINGS]; /* of a turn clockwise; NULL unless the unit turns */

    /* Read by moves/. */
    step_table steps;
    link_table links;
};

enum { PASSABLE_MARGIN = 4 };

/* Scans read whole words from any byte, so they may start before a bitmap or end after it. */
enum { GUARD_WORDS = 2 };

/* With the guards. Whole 64x64 blocks, so that either way round is the same size. */
static inline size_t bitmap_words(const fp_unit *unit) {
    return unit->stride / 64 * unit->column_stride + 2 * (size_t)GUARD_WORDS;
}

/* How many times the shape is turned at a heading. */
static inline int32_t shape_turns(const fp_unit *unit, int32_t heading) {
    return unit->def.fixed_shape ? 0 : heading;
}

static inline bool has_four_moves(const fp_unit *unit) {
    return unit->map->grid == FP_GRID_SQUARE && unit->def.rules.moves == 4;
}

/* The steps that an offset takes on an empty map. */
static inline int32_t offset_steps(const fp_unit *unit, fp_offset offset) {
    return has_four_moves(unit) ? abs(offset.a) + abs(offset.b)
                                : fp_grid_ring(unit->map->grid, offset);
}

static inline size_t passable_pitch(const fp_unit *unit) {
    return unit->stride / 64 + 2 * (size_t)PASSABLE_MARGIN;
}

/* Bit 0 is column -1. */
static inline uint64_t *passable_row(const fp_unit *unit, int32_t y) {
    return &unit->passable[(size_t)y * passable_pitch(unit) + PASSABLE_MARGIN];
}

static inline size_t plane_index(const fp_unit *unit, fp_cell cell) {
    return (size_t)(cell.y + 1) * unit->stride + (size_t)(cell.x + 1);
}

static inline const fp_allocator *unit_allocator(const fp_unit *unit) {
    return &unit->map->allocator;
}

/* A unit that is not on its map's list: it does not follow edits, and other threads may be reading
 * the map while it is made. */
fp_error fp_unit_build(const fp_map *map, const fp_unit_def *def, fp_unit **unit);

/* What a variant takes from another unit on its map. */
typedef struct unit_likeness {
    const fp_unit *unit;   /* it can cross the cells that this can */
    const fp_cell *opened; /* and these */
    size_t opened_count;
    int32_t heading; /* the only one that it has, unless it turns */
} unit_likeness;

/* fp_unit_build without reading the map, for a definition that has one cost for all that it can
 * cross. Jump point search cannot use the result. */
fp_error fp_unit_vary(const unit_likeness *like, const fp_unit_def *def, fp_unit **unit);

/* Whether the grid and the moves allow jump point search. */
fp_error fp_unit_jump_error(const fp_unit *unit);

#endif
