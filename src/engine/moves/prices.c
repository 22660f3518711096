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

/* The ranks that occur on the map, cheapest first. */
static size_t ranks_present(const fp_unit *unit, uint8_t ranks[FP_KINDS]) {
    size_t count = 0;
    for (size_t i = 0; i < unit->passable_count; i++) {
        const uint8_t kind = unit->passable_kinds[i];
        if (unit->map->counts[kind] > 0 &&
            (count == 0 || ranks[count - 1] != unit->rank_of[kind])) {
            ranks[count++] = unit->rank_of[kind];
        }
    }
    return count;
}

void fp_prices_set(prices *table, const fp_unit *unit, bool fine) {
    const fp_rules *rules = &unit->def.rules;
    uint8_t ranks[FP_KINDS];
    const size_t count = ranks_present(unit, ranks);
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
    ticks *= denominator_of(ticks * turn, cost_tolerance);
    double max_link = 0;
    for (size_t i = 0; i < unit->links.count; i++) {
        const double link = unit->links.links[i].cost / (rules->straight * cheapest);
        max_link = fmax(max_link, link);
        ticks *= ticks < max_ticks ? denominator_of(ticks * link, cost_tolerance) : 1;
    }
    if (fine) {
        ticks *= fmax(1, floor(max_ticks / ticks));
    }

    /* No path is longer than the number of poses. */
    const double poses = (double)map_area(unit->map) * (unit->def.turns ? unit->headings : 1);
    const double max_other = turn > max_link ? turn : max_link;
    const double most =
        fmin(max_ticks, largest_total / poses / fmax(max_cost * diagonal, max_other));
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
    table->max_short_move = higher(whole(ticks * max_cost * diagonal) + 1, table->turn);
    table->max_move =
        higher(table->max_short_move, bounded(ticks * max_link, largest_total / poses));
}

uint64_t fp_long_move_price(const prices *table, const pose_graph *graph, const edge *next) {
    assert(next->made >= MOVE_FIRST_LINK);
    return bounded(move_cost(graph, next) / table->tick, (double)table->max_move);
}
