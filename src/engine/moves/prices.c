/* Chooses the tick. Every cost is a ratio to the cheapest straight step, and each ratio is replaced
 * by a close fraction. The product of their denominators is the number of ticks in that step. */
#include "moves/prices.h"

#include <assert.h>
#include <math.h>

/* The root of 2 becomes 1393/985, small enough for 32-bit records and 4096 buckets. */
static const double diagonal_tolerance = 3e-7;
static const double cost_tolerance = 5e-8;

/* With this many ticks to the cheapest step, plain rounding is close enough. */
static const double max_ticks = 4e6;

/* What g may reach: 59 bits of a record, less room for the estimate. */
static const double largest_total = 0x1p58;

/* The least multiplier, among the convergents of its continued fraction, that makes `value` whole
 * to within the tolerance. */
static double denominator_of(double value, double tolerance) {
    double denominator = 1;
    double previous = 0;
    double rest = value - floor(value);
    while (denominator < max_ticks && rest > 0 &&
           fabs(round(value * denominator) - value * denominator) >
               tolerance * value * denominator) {
        const double term = floor(1 / rest);
        const double next = term * denominator + previous;
        rest = 1 / rest - term;
        previous = denominator;
        denominator = next;
    }
    return denominator;
}

static uint64_t whole(double ticks) {
    return (uint64_t)(ticks + 0.5);
}

/* A move that costs anything costs at least one tick. */
static uint64_t bounded(double ticks, double most) {
    return ticks > 0 ? whole(fmin(fmax(ticks, 1), most)) : 0;
}

static uint64_t higher(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/* What a price must be a multiple of to stay whole under each factor. */
static double facing_ticks(const fit_steps *steps) {
    double ticks = 1;
    for (size_t kind = FP_MOVE_VEER; kind <= FP_MOVE_REVERSE && ticks < max_ticks; kind++) {
        ticks *= denominator_of(ticks * steps->factors[kind], cost_tolerance);
    }
    return ticks;
}

/* Multiplies the ticks of the cheapest step, which costs `step`, until every toll is whole. It
 * covers every kind of edge that the unit prices, so a door can open during a search. */
static double toll_ticks(const fp_unit_def *def, double step, double ticks) {
    for (size_t kind = 0; kind <= FP_KINDS && ticks < max_ticks; kind++) {
        const double toll =
            kind < FP_KINDS ? crossing_cost(def, (uint8_t)kind, 0) : def->climb_cost;
        ticks *= toll > 0 ? denominator_of(ticks * toll / step, cost_tolerance) : 1;
    }
    return ticks;
}

void fp_prices_set(prices *table, const fp_unit *unit, bool fine) {
    const fp_rules *rules = &unit->def.rules;
    uint8_t ranks[FP_KINDS];
    const size_t count = fp_ranks_present(unit, ranks);
    const double cheapest = count > 0 ? unit->rank_costs[ranks[0]] : 1;
    const double max_cost = count > 0 ? unit->rank_costs[ranks[count - 1]] / cheapest : 1;
    const double turn = unit->def.turns ? unit->def.turn_cost / (rules->straight * cheapest) : 0;

    const bool square = unit->map->grid == FP_GRID_SQUARE;
    double diagonal = square ? rules->diagonal / rules->straight : 1;
    const double diagonal_ticks =
        rules->moves == 8 || fine ? denominator_of(diagonal, diagonal_tolerance) : 1;
    diagonal = round(diagonal * diagonal_ticks) / diagonal_ticks;

    double ticks = 1;
    for (size_t i = 1; i < count && ticks < max_ticks; i++) {
        ticks *= denominator_of(ticks * unit->rank_costs[ranks[i]] / cheapest, cost_tolerance);
    }
    ticks *= diagonal_ticks;
    double max_step = max_cost;
    if (unit->def.facing.enabled) {
        ticks *= facing_ticks(&unit->fit.steps);
        const fp_facing *facing = &unit->def.facing;
        max_step *= fmax(fmax(1, facing->veer), fmax(facing->sideways, facing->reverse));
    }
    ticks *= denominator_of(ticks * turn, cost_tolerance);
    const int32_t run = unit->def.turns ? unit->def.turn_run : 0;
    double max_long = run > 0 ? run * max_step + turn : 0;
    for (size_t i = 0; i < unit->links.count; i++) {
        const double link = unit->links.links[i].cost / (rules->straight * cheapest);
        max_long = fmax(max_long, link);
        ticks *= ticks < max_ticks ? denominator_of(ticks * link, cost_tolerance) : 1;
    }
    /* A diagonal crosses two edges, and an arc one for each step of its run. */
    const int32_t crossings = greater(run, 2);
    double max_toll = 0;
    if (unit->fit.has_tolls) {
        max_toll = crossings * fp_dearest_crossing(&unit->def) / (rules->straight * cheapest);
        ticks = toll_ticks(&unit->def, rules->straight * cheapest, ticks);
    }
    if (fine) {
        ticks *= fmax(1, floor(max_ticks / ticks));
    }

    /* No path is longer than the number of poses. */
    const double poses = (double)map_area(unit->map) * (unit->def.turns ? unit->headings : 1);
    const double max_other = turn > max_long ? turn : max_long;
    double most = fmin(max_ticks, largest_total / poses / fmax(max_step * diagonal, max_other));
    if (max_toll > 0) {
        /* The map may have no such toll, so it is capped before a diagonal is rounded for it. */
        most = fmin(most, fmax(largest_total / poses / max_toll, diagonal_ticks));
    }
    if (ticks > most) {
        ticks = most >= diagonal_ticks ? floor(most / diagonal_ticks) * diagonal_ticks : ceil(most);
    }

    table->tick = rules->straight * cheapest / ticks;
    table->mixed = count > 1;
    table->straight = whole(ticks);
    table->diagonal = whole(ticks * diagonal);
    table->turn = bounded(ticks * turn, largest_total / poses);
    for (size_t i = 0; i < count; i++) {
        const double straight = ticks * unit->rank_costs[ranks[i]] / cheapest;
        table->steps[ranks[i]][0] = whole(straight);
        table->steps[ranks[i]][1] = whole(straight * diagonal);
    }
    table->max_short_move = higher(whole(ticks * max_step * diagonal) + 1, table->turn);
    table->max_move =
        higher(table->max_short_move, bounded(ticks * max_long, largest_total / poses));
    if (unit->def.facing.enabled || run > 0) {
        /* A step's price is rounded before its factor is applied, and an arc adds up several. */
        table->max_short_move += (uint64_t)FP_MAX_FACTOR;
        table->max_move += (uint64_t)FP_MAX_FACTOR * (FP_MAX_TURN_RUN + 1);
    }
    table->max_toll = bounded(ticks * max_toll, largest_total / poses);
    table->max_move += table->max_toll + (table->max_toll > 0 ? (uint64_t)crossings : 0);
    table->special = unit->def.facing.enabled || table->max_toll > 0;
}

uint64_t fp_toll_price(const prices *table, double toll) {
    return bounded(toll / table->tick, (double)table->max_toll);
}

uint64_t fp_link_price(const prices *table, double cost) {
    return bounded(cost / table->tick, (double)table->max_move);
}

uint64_t fp_long_move_price(const prices *table, const pose_graph *graph, const transition *next) {
    if (!is_arc(next->made)) {
        return fp_link_price(table, fp_long_move_cost(graph, *next));
    }
    uint64_t price = table->turn;
    for (int32_t part = 1; part <= graph->run; part++) {
        const transition step = fp_transition_part(graph, *next, part);
        price += special_price(
            table, graph->unit, step.from, step.made,
            terrain_price(table, table->mixed, rank_under(graph->unit, step.to), step.made));
    }
    /* Tolls that have each been capped could add up to more. */
    return price < table->max_move ? price : table->max_move;
}

double fp_long_move_cost(const pose_graph *graph, transition whole) {
    assert(whole.made > MOVE_JUMP);
    if (whole.made >= MOVE_FIRST_LINK) {
        return graph->unit->links.links[whole.made - MOVE_FIRST_LINK].cost;
    }
    const bool turns = is_arc(whole.made);
    const int32_t steps = part_count(graph, &whole) - turns;
    double cost = turns ? graph->unit->def.turn_cost : 0;
    for (int32_t part = 1; part <= steps; part++) {
        const transition step = fp_transition_part(graph, whole, part);
        cost += step_cost(graph->unit, &step);
    }
    return cost;
}

/* The most steps that fit in a cost, on the cheapest terrain that the map has. */
static int32_t most_steps(const fp_unit *unit, double cost) {
    for (size_t i = 0; i < unit->passable_count; i++) {
        const uint8_t kind = unit->passable_kinds[i];
        if (unit->map->counts[kind] > 0) {
            const double steps = cost / (unit->def.costs[kind] * unit->def.rules.straight);
            return steps < FP_MAX_SIDE ? (int32_t)steps + 1 : FP_MAX_SIDE;
        }
    }
    return 0;
}

static bool has_link_out(const fp_unit *unit, cell_box box, direction way) {
    for (size_t i = 0; i < unit->links.count; i++) {
        const map_link *link = &unit->links.links[i];
        if (box_holds(box, way == FORWARD ? link->from : link->to)) {
            return true;
        }
    }
    return false;
}

cell_box fp_anchors_within_cost(const fp_unit *unit, cell_box box, double cost, direction way) {
    const cell_box near = box_grown(box, most_steps(unit, cost) + greater(unit->def.turn_run, 1));
    return has_link_out(unit, near, way) ? map_box(unit->map) : near;
}
