/* What moves cost. The search adds prices: costs in whole ticks, so that equal costs tie exactly
 * and f can index a bucket. */
#ifndef ENGINE_MOVES_PRICES_H
#define ENGINE_MOVES_PRICES_H

#include "moves/moves.h"

typedef struct prices {
    double tick;                 /* the real cost of a price of 1 */
    double cheapest_step;        /* the real cost of `straight` */
    uint64_t steps[FP_KINDS][2]; /* by cost rank, straight then diagonal */
    uint64_t straight, diagonal; /* on the cheapest terrain that the map has */
    uint64_t turn;
    uint64_t max_short_move, max_move; /* no such move has a higher price */
    uint64_t max_toll; /* which `max_short_move` leaves out; 0 if no step can have a toll */
    bool special;      /* a step's price may have a facing's factor or a toll */
    bool mixed;        /* the unit lacks TRAIT_UNIFORM */

    /* The cells' own costs differ, so `steps` does not hold. A step's price is then the highest
     * cost under its pose times one of these rates, straight then diagonal. */
    bool by_cell;
    double rates[2];

    /* The costs that the map had, and that the tick was chosen for. */
    uint64_t ranks[FP_KINDS / 64], new_values;
    bool ones;
} prices;

/* Sets a new unit's `diagonal` and `diagonal_ticks`. */
void fp_round_diagonal(fp_unit *unit);

/* Chooses the coarsest tick that keeps every cost within 5e-7, or if `fine` one that also holds
 * estimates that are not sums of moves. */
void fp_prices_set(prices *table, const fp_unit *unit, bool fine);

/* Whether edits since then have brought the map no other cost. */
bool fp_prices_hold(const prices *table, const fp_unit *unit);

/* The price of a step's length and terrain, which with TRAIT_PLAIN_STEPS is all of it, for a table
 * that is not `by_cell`. `rank` is the highest under the pose that the step leads to. It counts
 * only if `mixed`, which is the table's, passed apart so that it can be a constant. */
FP_ALWAYS_INLINE uint64_t terrain_price(const prices *table, bool mixed, uint8_t rank, move step) {
    if (mixed) {
        return table->steps[rank][step / 4];
    }
    return step < MOVE_SOUTH_EAST ? table->straight : table->diagonal;
}

/* The same for a table that is. No rounding may take it below what an estimate counts on. */
FP_ALWAYS_INLINE uint64_t cell_price(const prices *table, double cost, move step) {
    const uint64_t price = (uint64_t)(int64_t)(cost * table->rates[step / 4] + 0.5);
    const uint64_t least = terrain_price(table, false, 0, step);
    return price > least ? price : least;
}

static inline fp_move_kind step_kind(const fp_unit *unit, fp_pose from, move step) {
    return unit->fit.steps.kinds[from.heading][cell_parity(unit->map->grid, from.cell)][step];
}

/* A step's price with the factor of the unit's facing. */
static inline uint64_t facing_price(const fp_unit *unit, fp_pose from, move step, uint64_t price) {
    return (uint64_t)(int64_t)((double)(int64_t)price *
                                   unit->fit.steps.factors[step_kind(unit, from, step)] +
                               0.5);
}

uint64_t fp_toll_price(const prices *table, double toll);

/* For a legal step, and a table with a `max_toll`. */
FP_ALWAYS_INLINE uint64_t toll_price(const prices *table, const fp_unit *unit, fp_pose from,
                                     move step) {
    const uint8_t tolled =
        unit->fit.poses[from.heading]->tolled_exits[plane_index(unit, from.cell)];
    return tolled >> step & 1 ? fp_toll_price(table, fp_step_toll(unit, from, step)) : 0;
}

/* Turns a step's terrain_price into all of its price. */
FP_ALWAYS_INLINE uint64_t special_price(const prices *table, const fp_unit *unit, fp_pose from,
                                        move step, uint64_t price) {
    return (unit->def.facing.enabled ? facing_price(unit, from, step, price) : price) +
           (table->max_toll > 0 ? toll_price(table, unit, from, step) : 0);
}

/* The price of a step from a site, without its toll. `offset` is its index_step. */
FP_ALWAYS_INLINE uint64_t step_price(const prices *table, const pose_graph *graph, step_mode mode,
                                     const step_site *site, move step, ptrdiff_t offset) {
    const uint64_t price =
        mode.by_cell
            ? cell_price(table, site->fit->max_costs[site->cell + (size_t)offset], step)
            : terrain_price(table, mode.mixed, mode.mixed ? site->fit_rank[offset] : 0, step);
    return mode.faces ? facing_price(graph->unit, site->pose, step, price) : price;
}

/* For prices by cell: the rows that pricing a neighbour's steps will read. */
FP_ALWAYS_INLINE void cost_prefetch_beyond(const fp_unit *unit, const step_site *site) {
    if (site->cell >= 2 * unit->stride && site->cell + 2 * unit->stride < unit->plane) {
        FP_PREFETCH(&site->fit->max_costs[site->cell + 2 * unit->stride]);
        FP_PREFETCH(&site->fit->max_costs[site->cell - 2 * unit->stride]);
    }
}

/* For terrain_price on a map of mixed costs: points at the rank under the pose with this index. Its
 * neighbours' ranks lie an index_step away. */
FP_ALWAYS_INLINE const uint8_t *terrain_ranks(const pose_graph *graph, bool turns, uint32_t index) {
    const uint32_t heading = turns ? index / graph->heading_stride : 0;
    const fit_layer *plane = turns ? graph->unit->fit.poses[heading] : &graph->fit;
    return &plane->max_ranks[index - heading * graph->heading_stride];
}

uint64_t fp_link_price(const prices *table, double cost);
uint64_t fp_long_move_price(const prices *table, const pose_graph *graph, const transition *next);

/* The highest cost rank under a pose that fits. */
static inline uint8_t rank_under(const fp_unit *unit, fp_pose pose) {
    const uint8_t *ranks = unit->fit.poses[pose.heading]->max_ranks;
    return ranks == NULL ? 0 : ranks[plane_index(unit, pose.cell)];
}

/* The highest cost under a pose that fits. */
static inline double cost_under(const fp_unit *unit, fp_pose pose) {
    return FP_UNLIKELY(unit->fit.costs != NULL)
               ? unit->fit.poses[pose.heading]->max_costs[plane_index(unit, pose.cell)]
               : unit->rank_costs[rank_under(unit, pose)];
}

/* The same for the pose that is an index_step from a site, in a mixed mode. It may be any cost if
 * that pose does not fit. */
FP_ALWAYS_INLINE double cost_beside(const fp_unit *unit, const step_site *site, ptrdiff_t offset) {
    const size_t cell = site->cell + (size_t)offset;
    return FP_UNLIKELY(unit->fit.costs != NULL) ? site->fit->max_costs[cell]
                                                : unit->rank_costs[site->fit->max_ranks[cell]];
}

/* The terrain_price or cell_price of a step that leads to this pose. */
FP_ALWAYS_INLINE uint64_t pose_price(const prices *table, const fp_unit *unit, fp_pose to,
                                     move step) {
    if (!table->mixed) {
        return terrain_price(table, false, 0, step);
    }
    return FP_UNLIKELY(table->by_cell) ? cell_price(table, cost_under(unit, to), step)
                                       : terrain_price(table, true, rank_under(unit, to), step);
}

/* Of any move but a jump. */
FP_ALWAYS_INLINE uint64_t move_price(const prices *table, const pose_graph *graph,
                                     const transition *next) {
    const fp_unit *unit = graph->unit;
    if (next->made >= STEP_COUNT) {
        const transition copy = *next; /* so that the caller's can stay in registers */
        return is_turn(next->made) ? table->turn : fp_long_move_price(table, graph, &copy);
    }
    const uint64_t price = pose_price(table, unit, next->to, next->made);
    return table->special ? special_price(table, unit, next->from, next->made, price) : price;
}

/* The real cost of a step, or a jump with 8 moves, under the rules as given. */
FP_ALWAYS_INLINE double step_cost(const fp_unit *unit, const transition *next) {
    const fp_rules *rules = &unit->def.rules;
    const int32_t across = abs(next->to.cell.x - next->from.cell.x);
    const int32_t down = abs(next->to.cell.y - next->from.cell.y);
    const double length =
        unit->map->grid != FP_GRID_SQUARE
            ? rules->straight
            : lesser(across, down) * rules->diagonal + abs(across - down) * rules->straight;
    const double cost = length * cost_under(unit, next->to);
    if (!unit->fit.special || next->made >= STEP_COUNT) {
        return cost;
    }
    return cost * unit->fit.steps.factors[step_kind(unit, next->from, next->made)] +
           (unit->fit.has_tolls ? fp_step_toll(unit, next->from, next->made) : 0);
}

double fp_long_move_cost(const pose_graph *graph, transition whole);

/* The same for any move. */
FP_ALWAYS_INLINE double move_cost(const pose_graph *graph, const transition *next) {
    if (is_turn(next->made)) {
        return graph->unit->def.turn_cost;
    }
    if (next->made == MOVE_JUMP && !has_eight_moves(graph->unit)) {
        const fp_unit *unit = graph->unit;
        return part_count(graph, next) * unit->def.rules.straight *
               unit->rank_costs[rank_under(unit, next->to)];
    }
    return next->made > MOVE_JUMP ? fp_long_move_cost(graph, *next) : step_cost(graph->unit, next);
}

/* A box round every anchor that a path of at most this cost, and then one more move, can lead to
 * from a box, or BACKWARD can come from. It may reach off the map. */
cell_box fp_anchors_within_cost(const fp_unit *unit, cell_box box, double cost, direction way);

#endif
