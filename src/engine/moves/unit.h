/* The inside of a unit, and the traits of its graph of moves.
 *
 * A kind's rank is the place of its cost among the unit's different costs, from 0 for the lowest.
 * Ranks say nothing of the cells' own costs. */
#ifndef ENGINE_MOVES_UNIT_H
#define ENGINE_MOVES_UNIT_H

#include "moves/fit.h"
#include "moves/links.h"

#include <stdlib.h>

/* What may be assumed of a unit's moves. Code outside moves/ that does anything quicker than asking
 * for each pose's moves must first ask for the traits that make it right. A new rule clears the
 * traits that it breaks, in derive_traits, and those shortcuts then fall back or are refused. */
enum {
    /* Every move has a move back, which costs the same but for terrain and tolls. */
    TRAIT_SYMMETRIC = 1 << 0,
    /* Whether a step is legal depends only on which of the 3x3 poses round it fit, and its price
     * only on its length and the terrain where it ends. So every step and turn has one back. */
    TRAIT_PLAIN_STEPS = 1 << 1,
    /* There are no turns and no links. */
    TRAIT_STEPS_ONLY = 1 << 2,
    /* No edge or height stops or slows the unit. So a smaller unit that steps any way can
     * go anywhere within a larger one's footprint. */
    TRAIT_NO_EDGES = 1 << 3,
    /* On open, even ground, steps may be taken in any order for the same cost: see pruning.h. */
    TRAIT_COMMUTING = 1 << 4,
    /* Jump points can be found by scanning the bitmaps: see scan.h. */
    TRAIT_SCANNABLE = 1 << 5,
    /* All the passable terrain costs the same. Only this trait can change with an edit of cells; an
       edit of edges or heights can change the others. */
    TRAIT_UNIFORM = 1 << 6
};

struct fp_unit {
    map_watcher watcher;
    const fp_map *map;
    fp_unit_def def;
    uint32_t traits; /* all but TRAIT_UNIFORM */
    fp_offset *offsets;
    size_t offset_count;
    int32_t headings;
    fp_offset forward_steps[MAX_HEADINGS];
    int32_t extent; /* no cell of the unit is more steps than this from its anchor */

    size_t stride; /* from a row of anchors to the next; a multiple of 64 */
    size_t plane;  /* anchors at one heading, border included */

    uint8_t passable_kinds[FP_KINDS]; /* cheapest first */
    size_t passable_count;
    uint8_t rank_of[FP_KINDS]; /* by kind */
    double rank_costs[FP_KINDS];
    size_t rank_count;

    /* A diagonal step's length in straight ones is taken as a fraction with this denominator. */
    double diagonal_ticks, diagonal;

    link_table links;
    bool has_one_way_links;
    bool begins_empty; /* see fp_unit_copy_empty */
    fit_tables fit;
};

/* Writes the ranks that occur on the map as it is now, cheapest first, and returns how many. */
size_t fp_ranks_present(const fp_unit *unit, uint8_t ranks[FP_KINDS]);

/* Bounds on the own costs of the cells that a unit can cross: both 1 if no cell has another. */
typedef struct cost_bounds {
    double least, most;
} cost_bounds;

cost_bounds fp_own_costs(const fp_unit *unit);

/* Whether the unit can cross some cell whose own cost is 1. */
bool fp_crosses_ones(const fp_unit *unit);

bool fp_is_uniform(const fp_unit *unit);

static inline bool has_traits(const fp_unit *unit, uint32_t wanted) {
    return (wanted & ~(unit->traits | TRAIT_UNIFORM)) == 0 &&
           (!(wanted & TRAIT_UNIFORM) || fp_is_uniform(unit));
}

static inline bool has_facing(const fp_unit *unit) {
    return unit->def.facing.enabled;
}

/* Whether it has tables of edges, so that it can come to lack TRAIT_NO_EDGES without new memory. */
static inline bool tracks_edges(const fp_unit *unit) {
    return unit->fit.edges != NULL;
}

/* The census of the own costs that the unit pays, or NULL. A variant pays none. */
static inline const cell_costs *paid_costs(const fp_unit *unit) {
    return unit->fit.costs != NULL ? unit->map->costs : NULL;
}

/* Which of its rules costs a unit TRAIT_SCANNABLE, or FP_OK. */
fp_error fp_jump_refusal(const fp_unit *unit);

/* Whether a unit with this definition has diagonal steps on squares. */
static inline bool has_diagonal_steps(const fp_unit_def *def) {
    const fp_facing *facing = &def->facing;
    return def->rules.moves != 4 && (!facing->enabled || facing->veer > 0 || facing->sideways > 0);
}

/* Whether two straight steps can replace each of its diagonal ones, so that it needs none to get
 * anywhere. */
static inline bool diagonals_are_optional(const fp_unit_def *def) {
    return def->rules.corners != FP_CORNERS_ALWAYS && !def->facing.enabled;
}

/* Whether a unit that does not turn has the same moves at these two headings. */
static inline bool headings_move_alike(const fp_unit *unit, int32_t first, int32_t second) {
    return first == second ||
           (!unit->def.facing.enabled && unit->fit.poses[first] == unit->fit.poses[second]);
}

/* The cells under a pose at this heading or, with `sweep`, all that it passes over in a turn
 * clockwise. */
static inline const stencil *unit_stencil(const fp_unit *unit, int32_t heading, bool sweep) {
    return &(sweep ? unit->fit.sweeps : unit->fit.poses)[heading]->shape;
}

/* A box round the anchors at which some pose or turn covers one of these cells. */
cell_box fp_anchors_over(const fp_unit *unit, cell_box cells);

/* The move_radius of its graphs. */
static inline int32_t unit_move_radius(const fp_unit *unit) {
    return unit->def.turns ? greater(unit->def.turn_run, 1) : 1;
}

/* How many times the shape is turned at a heading. */
static inline int32_t shape_turns(const fp_unit *unit, int32_t heading) {
    return unit->def.fixed_shape ? 0 : heading;
}

static inline bool has_four_moves(const fp_unit *unit) {
    return unit->map->grid == FP_GRID_SQUARE && unit->def.rules.moves == 4;
}

static inline bool has_eight_moves(const fp_unit *unit) {
    return unit->map->grid == FP_GRID_SQUARE && !has_four_moves(unit);
}

/* Whether its jumps need the bitmaps by columns too. */
static inline bool scans_columns(const fp_unit *unit) {
    return has_eight_moves(unit) || shifts_columns(unit->map->grid);
}

/* The steps that an offset takes on an empty map. */
static inline int32_t offset_steps(const fp_unit *unit, fp_offset offset) {
    return has_four_moves(unit) ? abs(offset.a) + abs(offset.b)
                                : fp_grid_ring(unit->map->grid, offset);
}

static inline size_t plane_index(const fp_unit *unit, fp_cell cell) {
    return (size_t)(cell.y + 1) * unit->stride + (size_t)(cell.x + 1);
}

static inline const fp_allocator *unit_allocator(const fp_unit *unit) {
    return &unit->map->allocator;
}

/* The same unit on a copy of its map, which is not read yet: fp_unit_fill then does that, a box at
 * a time. It is not told of edits, and other threads may be reading the map while it is made. */
fp_error fp_unit_copy_empty(const fp_unit *source, const fp_map *map, fp_unit **unit);
void fp_unit_fill(fp_unit *unit, cell_box box);

/* Likewise, another definition on the same map. */
fp_error fp_unit_redefine(const fp_unit *source, const fp_unit_def *def, fp_unit **unit);

/* What a variant takes from another unit on its map. */
typedef struct unit_variation {
    const fp_unit *unit; /* it can cross the cells that this can; its own definition prices edges */
    const fp_cell *opened; /* and these cells */
    size_t opened_count;
    int32_t heading; /* the only one that it has, unless it turns */
} unit_variation;

/* Like fp_unit_redefine, but the definition has one cost for all that the unit can cross. The
 * result has no bitmaps by columns, so it may lack TRAIT_SCANNABLE. */
fp_error fp_unit_vary(const unit_variation *like, const fp_unit_def *def, fp_unit **unit);

/* For the files of moves/. */

/* The size of a layer's bitmap or its transpose: whole 64x64 blocks, and the guards. */
static inline size_t fit_words(const fp_unit *unit) {
    return unit->stride / 64 * unit->fit.column_stride + 2 * (size_t)FIT_GUARD;
}

static inline size_t fit_pitch(const fp_unit *unit) {
    return unit->stride / 64 + 2 * (size_t)FIT_MARGIN;
}

/* Where a row begins in `passable`. Its bit 0 is column -1. */
static inline size_t fit_row(const fp_unit *unit, int32_t y) {
    return (size_t)y * fit_pitch(unit) + FIT_MARGIN;
}

static inline size_t fit_cell_words(const fp_unit *unit) {
    return fit_pitch(unit) * (size_t)unit->map->height;
}

/* The anchors on the map at which a stencil may cover one of these cells. */
static inline cell_box fit_anchors_over(const fp_unit *unit, const stencil *shape, cell_box cells) {
    const cell_box about = shape->bounds;
    return map_clip(unit->map, (cell_box){cells.left - about.right, cells.top - about.bottom,
                                          cells.right - about.left, cells.bottom - about.top});
}

#endif
