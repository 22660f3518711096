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

void fp_round_diagonal(fp_unit *unit) {
    const fp_rules *rules = &unit->def.rules;
    const double exact = unit->map->grid == FP_GRID_SQUARE ? rules->diagonal / rules->straight : 1;
    unit->diagonal_ticks = denominator_of(exact, diagonal_tolerance);
    unit->diagonal = round(exact * unit->diagonal_ticks) / unit->diagonal_ticks;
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

/* What the map's terrain costs a unit. */
typedef struct terrain_costs {
    uint8_t ranks[FP_KINDS]; /* those present, cheapest first */
    size_t count;
    double least_kind, cheapest;
    double spread; /* the dearest cost, as a multiple of the cheapest */
    double ticks;  /* what the cheapest step's price must be a multiple of, for all to be whole */
} terrain_costs;

/* Multiplies in the own costs of the cells. */
static void add_own_costs(prices *table, const fp_unit *unit, terrain_costs *terrain) {
    const cell_costs *costs = paid_costs(unit);
    const cost_bounds own = fp_own_costs(unit);
    table->by_cell = own.least < own.most;
    table->new_values = costs->new_values;
    table->ones = fp_crosses_ones(unit);
    /* Anything less would round to one tick as well, and could overflow a ratio. */
    const double least = fmax(own.least, fmax(own.most * 1e-18, 1e-200));
    terrain->cheapest *= least;
    terrain->spread *= fmax(own.most / least, 1);
    double ticks = costs->unlisted > 0 && table->by_cell ? max_ticks : 1;
    for (size_t i = 0; i < costs->listed_count + table->ones && ticks < max_ticks; i++) {
        const double value = i < costs->listed_count ? costs->listed[i].value : 1;
        ticks *= denominator_of(ticks * fmax(value / least, 1), cost_tolerance);
    }
    terrain->ticks *= ticks;
}

/* Also notes in the table which costs there are. */
static void survey_terrain(prices *table, const fp_unit *unit, terrain_costs *terrain) {
    const uint8_t *ranks = terrain->ranks;
    const size_t count = terrain->count = fp_ranks_present(unit, terrain->ranks);
    const double least = count > 0 ? unit->rank_costs[ranks[0]] : 1;
    terrain->least_kind = terrain->cheapest = least;
    terrain->spread = count > 1 ? unit->rank_costs[ranks[count - 1]] / least : 1;
    terrain->ticks = 1;
    memset(table->ranks, 0, sizeof table->ranks);
    for (size_t i = 0; i < count; i++) {
        set_bit(table->ranks, ranks[i]);
        if (i > 0 && terrain->ticks < max_ticks) {
            terrain->ticks *=
                denominator_of(terrain->ticks * unit->rank_costs[ranks[i]] / least, cost_tolerance);
        }
    }
    table->by_cell = false;
    table->new_values = 0;
    table->ones = true;
    if (paid_costs(unit) != NULL) {
        add_own_costs(table, unit, terrain);
    }
    table->mixed = count > 1 || table->by_cell;
}

bool fp_prices_hold(const prices *table, const fp_unit *unit) {
    uint8_t ranks[FP_KINDS];
    for (size_t i = fp_ranks_present(unit, ranks); i-- > 0;) {
        if (!bit_at(table->ranks, ranks[i])) {
            return false;
        }
    }
    const cell_costs *costs = paid_costs(unit);
    return costs == NULL ||
           (costs->new_values == table->new_values && (table->ones || !fp_crosses_ones(unit)));
}

/* No more than `most` ticks, and among those a number that makes the diagonal nearly whole. It is
 * less than 1 only if the dearest step needs that; any other move is capped in its place. */
static double fewer_ticks(double most, double most_for_steps, double diagonal, double multiple) {
    if (most < 1) {
        return fmin(most_for_steps, 1);
    }
    for (int loosened = 1; multiple > most; loosened++) {
        multiple = denominator_of(diagonal, ldexp(diagonal_tolerance, loosened));
    }
    return floor(most / multiple) * multiple;
}

/* A step costs at least one tick. */
static uint64_t step_ticks(double ticks) {
    return higher(whole(ticks), 1);
}

void fp_prices_set(prices *table, const fp_unit *unit, bool fine) {
    const fp_rules *rules = &unit->def.rules;
    terrain_costs terrain;
    survey_terrain(table, unit, &terrain);
    const double cheapest_step = rules->straight * terrain.cheapest;
    const double turn = unit->def.turns ? unit->def.turn_cost / cheapest_step : 0;

    const bool diagonals = rules->moves == 8 || fine;
    const double diagonal_ticks = diagonals ? unit->diagonal_ticks : 1;
    const double diagonal = diagonals ? unit->diagonal : round(unit->diagonal);

    double ticks = terrain.ticks * diagonal_ticks;
    double max_step = terrain.spread;
    if (unit->def.facing.enabled) {
        ticks *= facing_ticks(&unit->fit.steps);
        const fp_facing *facing = &unit->def.facing;
        max_step *= fmax(fmax(1, facing->veer), fmax(facing->sideways, facing->reverse));
    }
    ticks *= turn > 0 ? denominator_of(ticks * turn, cost_tolerance) : 1;
    const int32_t run = unit->def.turns ? unit->def.turn_run : 0;
    double max_long = run > 0 ? run * max_step + turn : 0;
    for (size_t i = 0; i < unit->links.count; i++) {
        const double link = unit->links.links[i].cost / cheapest_step;
        max_long = fmax(max_long, link);
        ticks *= ticks < max_ticks ? denominator_of(ticks * link, cost_tolerance) : 1;
    }
    /* A diagonal crosses two edges, and an arc one for each step of its run. */
    const int32_t crossings = greater(run, 2);
    double max_toll = 0;
    if (unit->fit.has_tolls) {
        max_toll = crossings * fp_dearest_crossing(&unit->def) / cheapest_step;
        ticks = toll_ticks(&unit->def, cheapest_step, ticks);
    }
    if (fine) {
        ticks *= fmax(1, floor(max_ticks / ticks));
    }

    /* No path is longer than the number of poses. */
    const double poses = (double)map_area(unit->map) * (unit->def.turns ? unit->headings : 1);
    const double max_price = largest_total / poses;
    const double max_other = turn > max_long ? turn : max_long;
    double most = fmin(max_ticks, max_price / fmax(max_step * diagonal, max_other));
    if (max_toll > 0) {
        /* The map may have no such toll, so it is capped before a diagonal is rounded for it. */
        most = fmin(most, fmax(max_price / max_toll, diagonal_ticks));
    }
    if (ticks > most) {
        ticks = fewer_ticks(most, max_price / (max_step * fmax(diagonal, run)), diagonal,
                            diagonal_ticks);
    }

    table->tick = cheapest_step / ticks;
    table->cheapest_step = cheapest_step;
    table->straight = step_ticks(ticks);
    table->diagonal = step_ticks(ticks * diagonal);
    table->rates[0] = ticks / terrain.cheapest;
    table->rates[1] = table->rates[0] * diagonal;
    table->turn = bounded(ticks * turn, max_price);
    for (size_t i = 0; i < terrain.count; i++) {
        const uint8_t rank = terrain.ranks[i];
        const double straight = ticks * unit->rank_costs[rank] / terrain.least_kind;
        table->steps[rank][0] = step_ticks(straight);
        table->steps[rank][1] = step_ticks(straight * diagonal);
    }
    table->max_short_move = higher(whole(ticks * max_step * diagonal) + 1, table->turn);
    table->max_move = higher(table->max_short_move, bounded(ticks * max_long, max_price));
    if (unit->def.facing.enabled || run > 0) {
        /* A step's price is rounded before its factor is applied, and an arc adds up several. */
        table->max_short_move += (uint64_t)FP_MAX_FACTOR;
        table->max_move += (uint64_t)FP_MAX_FACTOR * (FP_MAX_TURN_RUN + 1);
    }
    table->max_toll = bounded(ticks * max_toll, max_price);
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
        price += special_price(table, graph->unit, step.from, step.made,
                               pose_price(table, graph->unit, step.to, step.made));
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
            const double cheapest = unit->def.costs[kind] * fp_own_costs(unit).least;
            const double steps = cost / (cheapest * unit->def.rules.straight);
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
