/* Every rule for one pose at a time, and Bellman-Ford over all poses. */
#include "brute_force.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

static const fp_offset hex_sides[6] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};

static bool is_hex(const world *place) {
    return fp_map_grid(place->map) != FP_GRID_SQUARE;
}

static int headings(const world *place) {
    return is_hex(place) ? 6 : 4;
}

/* Works in half cells along the shifted axis, where a hex offset is a plain sum. */
static fp_cell moved(const world *place, fp_cell cell, fp_offset by) {
    const fp_grid grid = fp_map_grid(place->map);
    if (grid == FP_GRID_SQUARE) {
        return (fp_cell){cell.x + by.a, cell.y + by.b};
    }
    const int shifted = grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_ODD_Q;
    if (grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_EVEN_R) {
        const int halves = 2 * cell.x + (abs(cell.y) % 2 == shifted) + 2 * by.a + by.b;
        return (fp_cell){(halves - (abs(cell.y + by.b) % 2 == shifted)) / 2, cell.y + by.b};
    }
    const int halves = 2 * cell.y + (abs(cell.x) % 2 == shifted) + 2 * by.b + by.a;
    return (fp_cell){cell.x + by.a, (halves - (abs(cell.x + by.a) % 2 == shifted)) / 2};
}

static fp_offset rotated(const world *place, fp_offset offset, int times) {
    for (; times > 0; times--) {
        offset = (fp_offset){-offset.b, offset.a + (is_hex(place) ? offset.b : 0)};
    }
    return offset;
}

static bool same_cell(fp_cell a, fp_cell b) {
    return a.x == b.x && a.y == b.y;
}

static double cell_cost(const world *place, fp_cell cell) {
    for (size_t i = 0; i < place->query.blocked_count; i++) {
        if (same_cell(cell, place->blocked[i])) {
            return 0;
        }
    }
    return fp_map_contains(place->map, cell)
               ? place->def.costs[fp_map_get(place->map, cell)] * fp_map_cost(place->map, cell)
               : 0;
}

static fp_cell cell_under(const world *place, fp_pose pose, size_t index) {
    const int turns = place->def.fixed_shape ? 0 : pose.heading;
    return moved(place, pose.cell, rotated(place, place->offsets[index], turns));
}

fp_cell brute_neighbour(const world *place, fp_cell cell, int side) {
    return moved(place, cell, rotated(place, (fp_offset){1, 0}, side));
}

/* The map's planes, looked up once for many crossings. */
typedef struct relief {
    const world *place;
    const uint8_t *edges[6], *heights;
    int width, height;
} relief;

static bool has_edges(const world *place) {
    return fp_map_edges(place->map, 0) != NULL || fp_map_heights(place->map) != NULL;
}

static relief relief_of(const world *place) {
    const fp_map *map = place->map;
    relief made = {place, {NULL}, fp_map_heights(map), fp_map_width(map), fp_map_height(map)};
    for (int side = 0; side < 6; side++) {
        made.edges[side] = fp_map_edges(map, side);
    }
    return made;
}

/* -1 off the map. */
static int relief_index(const relief *land, fp_cell cell) {
    const bool held = cell.x >= 0 && cell.x < land->width && cell.y >= 0 && cell.y < land->height;
    return held ? cell.y * land->width + cell.x : -1;
}

static double crossing(const relief *land, fp_cell cell, int side) {
    const fp_unit_def *def = &land->place->def;
    const int here = relief_index(land, cell);
    const uint8_t kind = here < 0 || land->edges[side] == NULL ? '.' : land->edges[side][here];
    if (here < 0 || (kind == '.' && land->heights == NULL)) {
        return 0;
    }
    const int there = relief_index(land, brute_neighbour(land->place, cell, side));
    if (there < 0) {
        return 0;
    }
    const int rise = land->heights == NULL ? 0 : land->heights[there] - land->heights[here];
    const double cost = kind == '.' ? 0 : def->edge_costs[kind];
    const bool ramp = kind != '.' && def->ramps[kind];
    if (cost < 0 || (!ramp && (rise > def->climb || rise < -def->drop))) {
        return INFINITY;
    }
    return cost + (rise > 0 ? rise * def->climb_cost : 0);
}

double brute_crossing(const world *place, fp_cell cell, int side) {
    const relief land = relief_of(place);
    return crossing(&land, cell, side);
}

/* A cell may be listed twice. */
typedef struct cell_set {
    fp_cell cells[16 * MOST_OFFSETS];
    size_t count;
} cell_set;

static void add_cell(cell_set *set, fp_cell cell) {
    assert_true(set->count < COUNT(set->cells));
    set->cells[set->count++] = cell;
}

static void add_pose(const world *place, cell_set *set, fp_pose pose) {
    for (size_t i = 0; i < place->offset_count; i++) {
        add_cell(set, cell_under(place, pose, i));
    }
}

/* Whether an edge between two of the cells is shut either way, or with `both_ways` both. */
static bool has_fence(const world *place, const cell_set *set, bool both_ways) {
    if (set->count == 1 || !has_edges(place)) {
        return false;
    }
    const relief land = relief_of(place);
    const int half = headings(place) / 2;
    for (size_t i = 0; i < set->count; i++) {
        for (int side = 0; side < (both_ways ? half : 2 * half); side++) {
            if (!isinf(crossing(&land, set->cells[i], side))) {
                continue;
            }
            const fp_cell beyond = brute_neighbour(place, set->cells[i], side);
            const bool counts = !both_ways || isinf(crossing(&land, beyond, side + half));
            for (size_t other = 0; counts && other < set->count; other++) {
                if (same_cell(set->cells[other], beyond)) {
                    return true;
                }
            }
        }
    }
    return false;
}

double brute_terrain(const world *place, fp_pose pose) {
    double highest = 0;
    cell_set under;
    under.count = place->offset_count;
    for (size_t i = 0; i < place->offset_count; i++) {
        under.cells[i] = cell_under(place, pose, i);
        const double cost = cell_cost(place, under.cells[i]);
        if (cost == 0) {
            return 0;
        }
        highest = fmax(highest, cost);
    }
    return has_fence(place, &under, true) ? 0 : highest;
}

bool brute_fits(const world *place, fp_pose pose) {
    return brute_terrain(place, pose) > 0;
}

/* On hexes, each step across the shifted lines also moves half a cell along them for nothing. */
static int steps_between(const world *place, fp_cell a, fp_cell b) {
    const fp_grid grid = fp_map_grid(place->map);
    const int across = abs(a.x - b.x);
    const int down = abs(a.y - b.y);
    if (grid == FP_GRID_SQUARE) {
        return place->def.rules.moves == 4 ? across + down : across > down ? across : down;
    }
    const int shifted = grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_ODD_Q;
    const bool rows = grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_EVEN_R;
    const int lines = rows ? down : across;
    const int halves =
        rows ? abs(2 * (a.x - b.x) + (abs(a.y) % 2 == shifted) - (abs(b.y) % 2 == shifted))
             : abs(2 * (a.y - b.y) + (abs(a.x) % 2 == shifted) - (abs(b.x) % 2 == shifted));
    return lines + (halves > lines ? (halves - lines) / 2 : 0);
}

/* With `sight`, among the pairs of a cell and a goal that are in range and see each other. */
static int least_steps(const world *place, fp_pose pose, bool sight) {
    const fp_query *query = &place->query;
    const fp_cell *goals = query->goal_count > 0 ? place->goals : &query->goal;
    int least = INT32_MAX;
    for (size_t goal = 0; goal == 0 || goal < query->goal_count; goal++) {
        for (size_t i = 0; i < place->offset_count; i++) {
            const fp_cell cell =
                query->arrive == FP_ARRIVE_COVER ? cell_under(place, pose, i) : pose.cell;
            const int steps = steps_between(place, cell, goals[goal]);
            if (steps < least &&
                (!sight || (steps <= query->range && fp_map_contains(place->map, cell) &&
                            brute_sees(place, cell, goals[goal])))) {
                least = steps;
            }
        }
    }
    return least;
}

int brute_distance(const world *place, fp_pose pose) {
    return least_steps(place, pose, false);
}

bool brute_arrives(const world *place, fp_pose pose) {
    return (!place->query.has_goal_heading || pose.heading == place->query.goal_heading) &&
           least_steps(place, pose, place->query.sight) <= place->query.range;
}

/* Lists the whole ring clockwise, side by side, and checks the part from one offset to its turn,
 * which it adds to `swept`. */
static bool walk_is_clear(const world *place, fp_cell anchor, fp_offset from, cell_set *swept) {
    const int sum = is_hex(place) ? abs(from.a + from.b) : 0;
    const int radius = (int)fmax(fmax(abs(from.a), abs(from.b)), sum);
    const int side_length = is_hex(place) ? radius : 2 * radius;
    const fp_offset to = rotated(place, from, 1);
    fp_offset at = {radius, is_hex(place) ? 0 : -radius};
    bool walking = false;
    for (int side = 0; side < 2 * headings(place); side++) {
        const fp_offset step =
            is_hex(place) ? hex_sides[(side + 2) % 6] : rotated(place, (fp_offset){0, 1}, side);
        for (int i = 0; i < side_length; i++) {
            walking |= at.a == from.a && at.b == from.b;
            if (walking && cell_cost(place, moved(place, anchor, at)) == 0) {
                return false;
            }
            if (walking) {
                add_cell(swept, moved(place, anchor, at));
            }
            if (walking && at.a == to.a && at.b == to.b) {
                return true;
            }
            at = (fp_offset){at.a + step.a, at.b + step.b};
        }
    }
    return true;
}

static double turn_cost(const world *place, fp_pose from, fp_pose to) {
    const int count = headings(place);
    const bool clockwise = (from.heading + 1) % count == to.heading;
    if (!place->def.turns || !same_cell(from.cell, to.cell) ||
        (!clockwise && (to.heading + 1) % count != from.heading)) {
        return -1;
    }
    cell_set swept;
    swept.count = 0;
    add_pose(place, &swept, from);
    for (size_t i = 0; i < place->offset_count && !place->def.fixed_shape; i++) {
        const fp_offset offset =
            rotated(place, place->offsets[i], clockwise ? from.heading : to.heading);
        if (!walk_is_clear(place, from.cell, offset, &swept)) {
            return -1;
        }
    }
    return has_fence(place, &swept, false) ? -1 : place->def.turn_cost;
}

/* For a cell that shares a side with the pose's anchor. */
static double straight_toll(const world *place, fp_pose from, fp_cell to) {
    int side = 0;
    while (side < headings(place) && !same_cell(brute_neighbour(place, from.cell, side), to)) {
        side++;
    }
    if (side == headings(place) || !has_edges(place)) {
        return side == headings(place) ? INFINITY : 0;
    }
    cell_set both;
    both.count = 0;
    add_pose(place, &both, from);
    const relief land = relief_of(place);
    double highest = 0;
    for (size_t i = 0; i < both.count; i++) {
        highest = fmax(highest, crossing(&land, both.cells[i], side));
    }
    add_pose(place, &both, (fp_pose){to, from.heading});
    return has_fence(place, &both, true) ? INFINITY : highest;
}

/* One way round a diagonal step: two straight steps, through the pose at `beside`. */
static double way_toll(const world *place, fp_pose from, fp_cell beside, fp_cell to) {
    const fp_pose middle = {beside, from.heading};
    return place->def.rules.corners == FP_CORNERS_ALWAYS || brute_fits(place, middle)
               ? straight_toll(place, from, beside) + straight_toll(place, middle, to)
               : INFINITY;
}

static bool is_diagonal(const world *place, fp_cell from, fp_cell to) {
    return !is_hex(place) && place->def.rules.moves == 8 && abs(to.x - from.x) == 1 &&
           abs(to.y - from.y) == 1;
}

double brute_toll(const world *place, fp_pose from, fp_cell to) {
    if (abs(to.x - from.cell.x) > 1 || abs(to.y - from.cell.y) > 1) {
        return INFINITY;
    }
    if (!is_diagonal(place, from.cell, to)) {
        return straight_toll(place, from, to);
    }
    const double first = way_toll(place, from, (fp_cell){to.x, from.cell.y}, to);
    const double second = way_toll(place, from, (fp_cell){from.cell.x, to.y}, to);
    return place->def.rules.corners == FP_CORNERS_NEVER && isinf(first + second)
               ? INFINITY
               : fmin(first, second);
}

/* The cell so many eighths of a turn clockwise from the heading, or on hexes sixths. */
static fp_cell beside(const world *place, fp_pose pose, int angle) {
    const fp_offset first = {1, !is_hex(place) && angle % 2 == 1};
    const int turns = pose.heading + (is_hex(place) ? angle : angle / 2);
    return moved(place, pose.cell, rotated(place, first, turns));
}

int brute_gear(const world *place, fp_pose from, fp_pose to) {
    return from.heading != to.heading
               ? 0
               : same_cell(to.cell, beside(place, from, 0)) -
                     same_cell(to.cell, beside(place, from, is_hex(place) ? 3 : 4));
}

/* Negative if the unit cannot make that step. */
static double step_cost(const world *place, fp_pose from, fp_pose to) {
    const fp_facing *facing = &place->def.facing;
    const double toll = brute_toll(place, from, to.cell);
    if (isinf(toll)) {
        return -1;
    }
    const fp_rules *rules = &place->def.rules;
    const double length =
        is_diagonal(place, from.cell, to.cell) ? rules->diagonal : rules->straight;
    double factor = 1;
    if (facing->enabled && brute_gear(place, from, to) != 1) {
        const bool veers = same_cell(to.cell, beside(place, from, 1)) ||
                           same_cell(to.cell, beside(place, from, is_hex(place) ? 5 : 7));
        factor = brute_gear(place, from, to) == -1 ? facing->reverse
                 : veers                           ? facing->veer
                                                   : facing->sideways;
    }
    const double cost = length * factor * brute_terrain(place, to);
    return cost > 0 ? cost + toll : -1;
}

static bool link_joins(const world *place, const fp_link *link, fp_cell from, fp_cell to) {
    bool allowed = link->units == NULL;
    for (size_t i = 0; !allowed && i < link->unit_count; i++) {
        allowed = link->units[i] == place->def.id;
    }
    return allowed && ((same_cell(link->from, from) && same_cell(link->to, to)) ||
                       (link->two_way && same_cell(link->to, from) && same_cell(link->from, to)));
}

double brute_move_cost(const world *place, fp_pose from, fp_pose to) {
    if (!brute_fits(place, to)) {
        return -1;
    }
    if (from.heading != to.heading) {
        return turn_cost(place, from, to);
    }
    double cost = step_cost(place, from, to);
    for (size_t i = 0; i < place->link_count; i++) {
        const fp_link *link = &place->links[i];
        if (link_joins(place, link, from.cell, to.cell) && (cost < 0 || link->cost < cost)) {
            cost = link->cost;
        }
    }
    return cost;
}

double brute_path_cost(const world *place, const fp_pose *path, size_t length) {
    double total = 0;
    size_t priced = length; /* the moves from here on have been added */
    for (size_t i = length; i-- > 1;) {
        const size_t run = path[i].heading != path[i - 1].heading ? (size_t)place->def.turn_run : 0;
        double cost = i < priced ? brute_move_cost(place, path[i - 1], path[i]) : 0;
        for (size_t back = 1; back <= run; back++) {
            const int gear = back < i ? brute_gear(place, path[i - back - 1], path[i - back]) : 0;
            if (gear == 0 || gear != brute_gear(place, path[i - 2], path[i - 1]) ||
                step_cost(place, path[i - back - 1], path[i - back]) < 0) {
                return -1;
            }
            total += step_cost(place, path[i - back - 1], path[i - back]);
            priced = i - back;
        }
        if (cost < 0) {
            return -1;
        }
        total += cost;
    }
    return total;
}

size_t brute_pose_count(const world *place) {
    return (size_t)fp_map_width(place->map) * fp_map_height(place->map) * headings(place);
}

size_t brute_index(const world *place, fp_pose pose) {
    return ((size_t)pose.heading * fp_map_height(place->map) + pose.cell.y) *
               fp_map_width(place->map) +
           pose.cell.x;
}

fp_pose brute_pose(const world *place, size_t index) {
    const int width = fp_map_width(place->map);
    const int height = fp_map_height(place->map);
    return (fp_pose){{(int)index % width, (int)index / width % height},
                     (int)index / width / height};
}

/* The cells round the pose, then each heading, then the end of each link. */
static fp_pose candidate(const world *place, fp_pose from, int way) {
    if (way < 9) {
        return (fp_pose){{from.cell.x + way % 3 - 1, from.cell.y + way / 3 - 1}, from.heading};
    }
    if (way < 9 + headings(place)) {
        return (fp_pose){from.cell, way - 9};
    }
    const fp_link *link = &place->links[way - 9 - headings(place)];
    return (fp_pose){same_cell(link->to, from.cell) ? link->from : link->to, from.heading};
}

/* A state is a pose and how many steps it has just made in one gear, negative in reverse. */
typedef struct state_costs {
    double *costs;
    size_t *queue;
    bool *queued;
    size_t poses, count, tail;
    int run;
} state_costs;

static void offer(state_costs *states, size_t pose, int streak, double cost) {
    const size_t state = (size_t)(streak + states->run) * states->poses + pose;
    if (cost * (1 + 1e-12) < states->costs[state]) {
        states->costs[state] = cost;
        if (!states->queued[state]) {
            states->queued[state] = true;
            states->queue[states->tail++ % states->count] = state;
        }
    }
}

static void offer_moves(const world *place, state_costs *states, size_t state) {
    const fp_pose from = brute_pose(place, state % states->poses);
    const int streak = (int)(state / states->poses) - states->run;
    for (int way = 0; way < 9 + headings(place) + (int)place->link_count; way++) {
        const fp_pose to = candidate(place, from, way);
        const bool turns = to.heading != from.heading;
        const double cost =
            turns && abs(streak) < states->run ? -1 : brute_move_cost(place, from, to);
        if (cost < 0) {
            continue;
        }
        offer(states, brute_index(place, to), 0, states->costs[state] + cost);
        const int gear = abs(streak) < states->run ? brute_gear(place, from, to) : 0;
        if (gear != 0 && gear * streak >= 0 && step_cost(place, from, to) > 0) {
            offer(states, brute_index(place, to), streak + gear,
                  states->costs[state] + step_cost(place, from, to));
        }
    }
}

/* Bellman-Ford, with a queue of the states whose cost has fallen. Any move may also end a streak,
 * so a pose's cost is that of its state with none. */
double *brute_costs(const world *place) {
    state_costs states = {.poses = brute_pose_count(place),
                          .run = place->def.turns ? place->def.turn_run : 0};
    states.count = states.poses * (size_t)(2 * states.run + 1);
    states.costs = malloc(states.count * sizeof *states.costs);
    states.queue = malloc(states.count * sizeof *states.queue);
    states.queued = calloc(states.count, sizeof *states.queued);
    for (size_t i = 0; i < states.count; i++) {
        states.costs[i] = INFINITY;
    }
    offer(&states, brute_index(place, place->query.start), 0, 0);
    for (size_t head = 0; head < states.tail; head++) {
        const size_t state = states.queue[head % states.count];
        states.queued[state] = false;
        offer_moves(place, &states, state);
    }
    free(states.queue);
    free(states.queued);
    return memmove(states.costs, &states.costs[(size_t)states.run * states.poses],
                   states.poses * sizeof *states.costs);
}

fp_status brute_solve(const world *place, double *cost) {
    *cost = INFINITY;
    if (!brute_fits(place, place->query.start)) {
        return FP_STATUS_START_BLOCKED;
    }
    double *costs = brute_costs(place);
    bool goal_fits = false;
    for (size_t i = 0; i < brute_pose_count(place); i++) {
        const fp_pose pose = brute_pose(place, i);
        if ((place->def.turns || pose.heading == place->query.start.heading) &&
            brute_arrives(place, pose) && brute_fits(place, pose)) {
            goal_fits = true;
            *cost = fmin(*cost, costs[i]);
        }
    }
    free(costs);
    if (!goal_fits) {
        return FP_STATUS_GOAL_BLOCKED;
    }
    return isinf(*cost) ? FP_STATUS_NO_PATH : FP_STATUS_FOUND;
}
