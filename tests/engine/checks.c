/* Each check works the answer out again, slowly, from the brute force or from plane geometry. */
#include "checks.h"

#include <stdio.h>
#include <stdlib.h>

fp_pose assert_legal_path(const world *place, const fp_search *search) {
    static fp_pose path[LONGEST_PATH];
    fp_move *moves = malloc(LONGEST_PATH * sizeof *moves);
    const size_t length = fp_search_path(search, path, LONGEST_PATH);
    assert_in_range(length, 1, LONGEST_PATH);
    assert_int_equal(fp_search_moves(search, moves, LONGEST_PATH), length);
    assert_true(same_pose(path[0], place->query.start));
    const double least = brute_path_cost(place, path, length);
    assert_true(least >= 0 && least <= fp_search_cost(search) * (1 + 1e-9));
    double cost = 0;
    for (size_t i = 1; i < length; i++) {
        const fp_move_kind kind = moves[i].kind;
        const int headings = fp_grid_headings(fp_map_grid(place->map));
        const int turn = (path[i].heading - path[i - 1].heading + headings) % headings;
        assert_true(same_pose(moves[i].to, path[i]));
        assert_int_equal(kind == FP_MOVE_TURN_RIGHT, turn == 1);
        assert_int_equal(kind == FP_MOVE_TURN_LEFT, turn == headings - 1);
        if (place->def.facing.enabled && kind != FP_MOVE_LINK) {
            assert_int_equal((kind == FP_MOVE_STEP) - (kind == FP_MOVE_REVERSE),
                             brute_gear(place, path[i - 1], path[i]));
        }
        cost += moves[i].cost;
    }
    assert_close(cost, fp_search_cost(search));
    free(moves);
    return path[length - 1];
}

fp_status assert_cheapest(const fp_search *search, const world *truth) {
    double cost = 0;
    const fp_status status = brute_solve(truth, &cost);
    assert_int_equal(fp_search_status(search), status);
    if (status == FP_STATUS_FOUND) {
        static fp_pose path[LONGEST_PATH];
        const size_t length = fp_search_path(search, path, LONGEST_PATH);
        assert_in_range(length, 1, LONGEST_PATH);
        assert_close(fp_search_cost(search), cost);
        assert_close(brute_path_cost(truth, path, length), cost);
        assert_true(same_pose(path[0], truth->query.start));
        assert_true(brute_arrives(truth, path[length - 1]));
    }
    return status;
}

/* The cheapest of the poses of least distance, among those that cost at most `limit`. */
static void assert_nearest(const fp_search *search, const world *truth, double limit) {
    double *costs = brute_costs(truth);
    int least = INT32_MAX;
    double cheapest = INFINITY;
    for (size_t i = 0; i < brute_pose_count(truth); i++) {
        const int distance = costs[i] < limit ? brute_distance(truth, brute_pose(truth, i)) : -1;
        if (distance >= 0 && (distance < least || (distance == least && costs[i] < cheapest))) {
            least = distance;
            cheapest = costs[i];
        }
    }
    free(costs);
    static fp_pose path[LONGEST_PATH];
    const size_t length = fp_search_path(search, path, LONGEST_PATH);
    assert_in_range(length, 1, LONGEST_PATH);
    assert_int_equal(brute_distance(truth, path[length - 1]), least);
    assert_close(brute_path_cost(truth, path, length), cheapest);
}

fp_status assert_answer(const fp_search *search, const world *truth) {
    const double limit = truth->query.max_cost > 0 ? truth->query.max_cost : INFINITY;
    double cost = 0;
    fp_status status = brute_solve(truth, &cost);
    if (status == FP_STATUS_FOUND && cost < limit) {
        return assert_cheapest(search, truth);
    }
    status = status == FP_STATUS_FOUND ? FP_STATUS_NO_PATH : status;
    assert_int_equal(fp_search_status(search), status);
    if (truth->query.nearest && status != FP_STATUS_START_BLOCKED) {
        assert_nearest(search, truth, limit);
    }
    return status;
}

void assert_closed_at_cheapest(const fp_search *search, const world *truth) {
    double *costs = brute_costs(truth);
    for (size_t i = 0; i < brute_pose_count(truth); i++) {
        const fp_node node = fp_search_node(search, brute_pose(truth, i));
        if (node.state == FP_NODE_CLOSED) {
            assert_close(node.g, costs[i]);
        }
    }
    free(costs);
}

size_t assert_flood(const fp_search *search, const world *truth) {
    double *costs = brute_costs(truth);
    static fp_pose closed[LONGEST_PATH];
    const size_t count = fp_search_closed(search, closed, LONGEST_PATH);
    assert_int_equal(fp_search_expanded(search), count);
    for (size_t i = 0; i < count; i++) {
        double *cost = &costs[brute_index(truth, closed[i])];
        assert_close(fp_search_node(search, closed[i]).g, *cost);
        assert_true(*cost <= truth->query.max_cost * (1 + 2e-6));
        *cost = INFINITY;
    }
    for (size_t i = 0; i < brute_pose_count(truth); i++) {
        assert_true(costs[i] > truth->query.max_cost * (1 + 1e-9));
    }
    free(costs);
    return count;
}

/* Neighbours are 1 apart. A grid of columns is drawn on its side. */
static point centre_of(fp_grid grid, fp_cell cell) {
    if (grid == FP_GRID_SQUARE) {
        return (point){cell.x, cell.y};
    }
    const bool rows = grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_EVEN_R;
    const int shifted = grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_ODD_Q;
    const int line = rows ? cell.y : cell.x;
    return (point){(rows ? cell.x : cell.y) + 0.5 * (abs(line) % 2 == shifted), line * sqrt(0.75)};
}

point between(fp_grid grid, fp_cell from, fp_cell to) {
    const point a = centre_of(grid, from);
    const point b = centre_of(grid, to);
    return (point){b.x - a.x, b.y - a.y};
}

double length_of(point way) {
    return hypot(way.x, way.y);
}

/* The shares of a slide over which its cell overlaps one that lies at `at`. */
static point overlap(fp_grid grid, point way, point at) {
    const int axes = grid == FP_GRID_SQUARE ? 2 : 3;
    point shares = {0, 1};
    for (int axis = 0; axis < axes; axis++) {
        const point normal = {cos(acos(-1) * axis / axes), sin(acos(-1) * axis / axes)};
        const double speed = way.x * normal.x + way.y * normal.y;
        const double place = at.x * normal.x + at.y * normal.y;
        if (fabs(speed) > 1e-9) {
            shares.x = fmax(shares.x, place / speed - 1 / fabs(speed));
            shares.y = fmin(shares.y, place / speed + 1 / fabs(speed));
        } else if (fabs(place) > 1 - 1e-9) {
            shares.y = -1;
        }
    }
    return shares;
}

/* Whether the unit, while it overlaps a pose, passes through a fence toward a neighbour of it. */
static bool meets_a_fence(const world *place, fp_pose from, point way, fp_pose pose, point shares) {
    const fp_grid grid = fp_map_grid(place->map);
    for (int side = 0; side < fp_grid_headings(grid); side++) {
        const fp_cell next = brute_neighbour(place, pose.cell, side);
        const point step = between(grid, pose.cell, next);
        const point there = overlap(grid, way, between(grid, from.cell, next));
        if (fmin(shares.y, there.y) - fmax(shares.x, there.x) > 1e-9 &&
            step.x * way.x + step.y * way.y > -1e-9 && isinf(brute_toll(place, pose, next))) {
            return true;
        }
    }
    return false;
}

/* The tolls of the steps that follow a slide's line. Of the neighbours that bring it a step nearer
 * its end, each leads to the one nearest the line; if two are as near, it goes on past both by the
 * cheaper. */
static double slide_tolls(const world *place, fp_pose from, fp_cell to) {
    const fp_grid grid = fp_map_grid(place->map);
    const point way = between(grid, from.cell, to);
    const double least_cosine = cos(2 * acos(-1) / fp_grid_headings(grid)) + 1e-9;
    double tolls = 0;
    for (fp_pose pose = from; pose.cell.x != to.x || pose.cell.y != to.y;) {
        int sides[2] = {0, 0};
        double apart[2] = {INFINITY, INFINITY};
        for (int side = 0, found = 0; side < fp_grid_headings(grid); side++) {
            const fp_cell next = brute_neighbour(place, pose.cell, side);
            const point step = between(grid, pose.cell, next);
            const point at = between(grid, from.cell, next);
            if (step.x * way.x + step.y * way.y > least_cosine * length_of(way)) {
                sides[found] = side;
                apart[found++] = fabs(at.x * way.y - at.y * way.x);
            }
        }
        const bool tied = fabs(apart[0] - apart[1]) < 1e-9;
        double least = INFINITY;
        fp_cell end = pose.cell;
        for (int i = 0; i < 2; i++) {
            if (tied || apart[i] < apart[1 - i]) {
                const fp_pose next = {brute_neighbour(place, pose.cell, sides[i]), pose.heading};
                end = tied ? brute_neighbour(place, next.cell, sides[1 - i]) : next.cell;
                least = fmin(least, brute_toll(place, pose, next.cell) +
                                        (tied ? brute_toll(place, next, end) : 0));
            }
        }
        tolls += least;
        pose.cell = end;
    }
    return tolls;
}

enum { SAMPLES = 512 };

double sampled_slide_cost(const world *place, fp_pose from, fp_pose to) {
    const fp_grid grid = fp_map_grid(place->map);
    const point way = between(grid, from.cell, to.cell);
    double terrain[SAMPLES] = {0};
    const int width = fp_map_width(place->map) + 4;
    for (int i = 0; i < width * (fp_map_height(place->map) + 4); i++) {
        const fp_pose pose = {{i % width - 2, i / width - 2}, from.heading};
        const point shares = overlap(grid, way, between(grid, from.cell, pose.cell));
        if (shares.y - shares.x < 1e-9) {
            continue;
        }
        const double cost = brute_terrain(place, pose);
        if (cost == 0 || meets_a_fence(place, from, way, pose, shares)) {
            return INFINITY;
        }
        for (long at = lround(shares.x * SAMPLES); at < lround(shares.y * SAMPLES); at++) {
            terrain[at] = fmax(terrain[at], cost);
        }
    }
    double sum = 0;
    for (size_t at = 0; at < SAMPLES; at++) {
        sum += terrain[at];
    }
    return sum / SAMPLES * length_of(way) +
           slide_tolls(place, from, to.cell) / place->def.rules.straight;
}

/* Whether a turn that comes within turn_run steps of the slide's end still has its run. */
static bool keeps_run(const world *place, const fp_move *moves, size_t first, size_t last) {
    size_t turn = last + 1;
    while (moves[turn].kind == FP_MOVE_STEP) {
        turn++;
    }
    if (moves[turn].kind == FP_MOVE_NONE || moves[turn].kind == FP_MOVE_LINK ||
        turn - last > (size_t)place->def.turn_run) {
        return true;
    }
    const fp_grid grid = fp_map_grid(place->map);
    const point step = between(grid, moves[last - 1].to.cell, moves[last].to.cell);
    const point way = between(grid, moves[first].to.cell, moves[last].to.cell);
    const size_t needed = (size_t)place->def.turn_run - (turn - last - 1);
    return fabs(step.x * way.y - step.y * way.x) < 1e-9 &&
           step.x * way.x + step.y * way.y > fmin((double)needed, (double)(last - first)) - 1e-9;
}

/* What a slide saves on the moves from `first` to `last`: negative if it may not replace them, and
 * 1 if it is those very steps. */
static double saving(const world *place, const fp_move *moves, size_t first, size_t last) {
    const fp_grid grid = fp_map_grid(place->map);
    double cost = 0;
    double length = 0;
    for (size_t i = first + 1; i <= last; i++) {
        if (moves[i].kind != FP_MOVE_STEP) {
            return -1;
        }
        const double step = length_of(between(grid, moves[i - 1].to.cell, moves[i].to.cell));
        length += step;
        cost += step * brute_terrain(place, moves[i].to) +
                brute_toll(place, moves[i - 1].to, moves[i].to.cell) / place->def.rules.straight;
    }
    if (!keeps_run(place, moves, first, last)) {
        return -1;
    }
    const double slide = sampled_slide_cost(place, moves[first].to, moves[last].to);
    if (length < length_of(between(grid, moves[first].to.cell, moves[last].to.cell)) + 1e-9) {
        return isinf(slide) && grid == FP_GRID_SQUARE ? -1 : 1;
    }
    return 1 - slide / cost;
}

int assert_waypoints(const world *place, fp_search *search) {
    fp_move moves[1024] = {0};
    const size_t count = fp_search_moves(search, moves, COUNT(moves));
    assert_in_range(count, 1, COUNT(moves) - 1);
    fp_waypoints found;
    assert_int_equal(fp_search_smooth(search, &found), FP_OK);
    assert_true(same_pose(found.poses[0], moves[0].to));
    if (place->def.facing.enabled) {
        assert_int_equal(found.count, count);
        return 0;
    }
    const double slack = place->def.costs['a'] > 0 ? 0.01 : 1e-12;
    size_t before = 0;
    size_t at = 0;
    double length = 0;
    int slides = 0;
    for (size_t i = 1; i < found.count; i++) {
        size_t next = at + 1;
        while (next < count && !same_pose(moves[next].to, found.poses[i])) {
            next++;
        }
        assert_true(next < count);
        assert_true(next == at + 1 || saving(place, moves, at, next) >= -slack);
        assert_true(i == 1 || saving(place, moves, before, next) <= slack);
        if (moves[next].kind != FP_MOVE_LINK) {
            length +=
                length_of(between(fp_map_grid(place->map), moves[at].to.cell, moves[next].to.cell));
        }
        slides += next > at + 1;
        before = at;
        at = next;
    }
    assert_int_equal(at, count - 1);
    assert_close(found.length, length);
    return slides;
}

static bool has_heading(const world *truth, fp_pose pose) {
    return truth->def.turns || pose.heading == truth->query.start.heading;
}

fp_status flow_status_of(world *truth) {
    int least = INT32_MAX;
    for (size_t i = 0; i < brute_pose_count(truth); i++) {
        const fp_pose pose = brute_pose(truth, i);
        if (has_heading(truth, pose) && brute_fits(truth, pose)) {
            if (brute_arrives(truth, pose)) {
                return FP_STATUS_FOUND;
            }
            least = (int)fmin(least, brute_distance(truth, pose));
        }
    }
    if (truth->query.nearest) {
        truth->query.range = least;
        truth->query.has_goal_heading = truth->query.sight = false;
    }
    return FP_STATUS_GOAL_BLOCKED;
}

bool assert_flow_at(const fp_flow *flow, world truth, fp_pose pose) {
    truth.query.start = pose;
    double cost = 0;
    const bool found = brute_solve(&truth, &cost) == FP_STATUS_FOUND &&
                       (truth.query.max_cost == 0 || cost <= truth.query.max_cost);
    const fp_flow_node node = fp_flow_at(flow, pose);
    static fp_pose path[LONGEST_PATH];
    const size_t length = fp_flow_path(flow, pose, path, LONGEST_PATH);
    assert_int_equal(node.reached, found);
    assert_int_equal(length > 0, found);
    fp_pose ahead[3];
    const size_t written = fp_flow_ahead(flow, pose, ahead, COUNT(ahead));
    assert_int_equal(written, length < COUNT(ahead) ? length : COUNT(ahead));
    assert_memory_equal(ahead, path, written * sizeof *ahead);
    if (found) {
        assert_close(node.cost, cost);
        assert_true(node.cost <= fp_flow_horizon(flow));
        assert_close(brute_path_cost(&truth, path, length), cost);
        assert_true(same_pose(path[0], pose) && brute_arrives(&truth, path[length - 1]));
        assert_true(same_pose(node.next.to, path[length > 1 ? 1 + abs(node.next.run) : 0]));
        assert_close(node.next.cost + fp_flow_at(flow, node.next.to).cost, cost);
    }
    return found;
}

/* Whether the brute force allows the run of a move, if it has one, and then its end. */
static bool is_open(const world *truth, fp_pose from, fp_move move) {
    const fp_grid grid = fp_map_grid(truth->map);
    const fp_offset step = fp_grid_turn(grid, (fp_offset){move.run < 0 ? -1 : 1, 0}, from.heading);
    for (int32_t i = 0; i < abs(move.run); i++) {
        const fp_pose next = {fp_grid_add(grid, from.cell, step), from.heading};
        if (brute_move_cost(truth, from, next) < 0) {
            return false;
        }
        from = next;
    }
    return same_pose(from, move.to) ? brute_fits(truth, from)
                                    : brute_move_cost(truth, from, move.to) >= 0;
}

bool assert_steering(const fp_flow *flow, const live_world *live, const world *truth) {
    const fp_pose here = truth->query.start;
    const fp_flow_node node = fp_flow_at(flow, here);
    const fp_move steered = fp_flow_steer(flow, here, &truth->query.avoid);
    if (node.next.kind == FP_MOVE_NONE || !fp_unit_fits(live->unit, here)) {
        assert_true(steered.kind == FP_MOVE_NONE && same_pose(steered.to, here));
        return false;
    }
    if (steered.kind != FP_MOVE_NONE && steered.run == 0) {
        assert_close(steered.cost, brute_move_cost(truth, here, steered.to));
    }
    if (is_open(truth, here, node.next)) {
        assert_true(steered.kind != FP_MOVE_NONE && same_pose(steered.to, node.next.to));
        return false;
    }
    fp_move moves[2 * MOST_LINKS + 16];
    double least = INFINITY;
    for (size_t i = fp_unit_moves(live->unit, here, moves, COUNT(moves)); i-- > 0;) {
        const fp_flow_node there = fp_flow_at(flow, moves[i].to);
        if (there.reached && there.cost < node.cost && is_open(truth, here, moves[i])) {
            const double cost =
                moves[i].run != 0 ? moves[i].cost : brute_move_cost(truth, here, moves[i].to);
            least = fmin(least, cost + there.cost);
        }
    }
    assert_int_equal(steered.kind == FP_MOVE_NONE, isinf(least) != 0);
    if (steered.kind != FP_MOVE_NONE) {
        assert_true(is_open(truth, here, steered));
        assert_close(steered.cost + fp_flow_at(flow, steered.to).cost, least);
    }
    return steered.kind != FP_MOVE_NONE;
}

/* The cost of the first occupant's move by the brute force, once the listed others are gone. */
static double cost_without(live_world live, fp_pose to, fp_occupant *const *gone, size_t count) {
    live.place.query.avoid = (fp_avoid){.self = live.occupants[0]};
    for (size_t i = 0; i < count * live.occupant_count; i++) {
        if (live.occupants[i / count] == gone[i % count]) {
            live.occupants[i / count] = live.occupants[0];
        }
    }
    const world truth = world_with_occupants(&live);
    const double cost = brute_move_cost(&truth, live.held[0][0], to);
    fp_map_destroy(truth.map);
    return cost;
}

bool assert_claim(live_world *live, fp_pose to) {
    fp_occupant *self = live->occupants[0];
    const fp_pose from = live->held[0][0];
    const bool moves = brute_fits(&live->place, from) && !same_pose(from, to);
    const double cost = moves ? cost_without(*live, to, NULL, 0) : -1;
    fp_occupant *blockers[2 * MOST_OCCUPANTS];
    const size_t count = fp_occupant_blockers(self, to, blockers, COUNT(blockers));
    assert_in_range(count, 0, live->occupant_count - 1);
    const fp_move claimed = fp_occupant_claim(self, to);
    assert_int_equal(claimed.kind != FP_MOVE_NONE, cost >= 0);
    assert_true(same_pose(claimed.to, cost >= 0 ? to : from));
    if (cost >= 0) {
        assert_close(claimed.cost, cost);
        assert_true(count == 0 || claimed.kind == FP_MOVE_LINK);
        assert_ptr_equal(fp_map_occupant_at(live->place.map, to.cell, NULL), self);
    } else if (moves && brute_move_cost(&live->place, from, to) >= 0) {
        assert_true(count > 0 && cost_without(*live, to, blockers, count) >= 0);
        assert_int_equal(fp_occupant_blockers(self, to, blockers, 1), 1);
        return true;
    }
    return false;
}

size_t assert_path_check(const live_world *live, const world *truth, const fp_pose *path,
                         size_t length) {
    size_t good = length > 0 && brute_fits(truth, path[0]);
    while (good > 0 && good < length &&
           (same_pose(path[good - 1], path[good]) ||
            brute_move_cost(truth, path[good - 1], path[good]) >= 0)) {
        good++;
    }
    assert_int_equal(fp_path_check(live->unit, path, length, &truth->query.avoid), good);
    return good;
}

static bool has_path(const world *place) {
    double cost = 0;
    return brute_solve(place, &cost) == FP_STATUS_FOUND;
}

world repaired_world(const world *place, fp_cell_list cells, fp_edge_list edges, size_t spared) {
    enum { STAIRS = 'Z' };
    world repaired = *place;
    repaired.def.edge_costs[STAIRS] = 0;
    repaired.def.ramps[STAIRS] = true;
    assert_int_equal(fp_map_copy(place->map, fp_map_grid(place->map), &repaired.map), FP_OK);
    for (size_t i = 0; i < cells.count; i++) {
        if (i != spared) {
            fp_map_set(repaired.map, cells.cells[i], FP_FLOOR);
        }
    }
    for (size_t i = 0; i < edges.count; i++) {
        const fp_edge edge = edges.edges[i];
        if (cells.count + i != spared) {
            fp_map_set_edge(repaired.map, edge.cell, edge.side, STAIRS, FP_BOTH_WAYS);
        }
    }
    return repaired;
}

static bool repair_opens(const world *place, fp_cell_list cells, fp_edge_list edges,
                         size_t spared) {
    const world repaired = repaired_world(place, cells, edges, spared);
    const bool opens = has_path(&repaired);
    fp_map_destroy(repaired.map);
    return opens;
}

static bool opens_without(const world *place, fp_cell_list cells, size_t spared) {
    return repair_opens(place, cells, (fp_edge_list){0}, spared);
}

static fp_cell_list impassable_cells(const world *place) {
    fp_cell_list list = {calloc(brute_pose_count(place), sizeof *list.cells), 0};
    for (size_t i = 0; brute_pose(place, i).heading == 0; i++) {
        const fp_cell cell = brute_pose(place, i).cell;
        if (place->def.costs[fp_map_get(place->map, cell)] == FP_IMPASSABLE) {
            list.cells[list.count++] = cell;
        }
    }
    return list;
}

static void assert_shut(const world *place, fp_edge_list list) {
    for (size_t i = 0; i < list.count; i++) {
        assert_true(isinf(brute_crossing(place, list.edges[i].cell, list.edges[i].side)));
    }
}

static void check_repair(const world *place, const fp_explanation *why) {
    const bool has_edges = fp_map_has_edges(place->map) || fp_map_has_heights(place->map);
    const bool crosses_floor = place->def.costs[FP_FLOOR] != FP_IMPASSABLE;
    fp_cell_list walls = impassable_cells(place);
    walls.count = crosses_floor ? walls.count : 0;
    world open = *place;
    memset(open.def.edge_costs, 0, sizeof open.def.edge_costs);
    open.def.climb = open.def.drop = FP_MAX_HEIGHT;
    assert_int_equal(why->repairable, opens_without(&open, walls, SIZE_MAX));
    if (why->repairable) {
        assert_true(repair_opens(place, why->clear, why->clear_edges, SIZE_MAX));
    }
    for (size_t i = 0; i < why->clear.count + why->clear_edges.count; i++) {
        assert_false(repair_opens(place, why->clear, why->clear_edges, i));
    }
    for (size_t i = 0; !has_edges && why->clear.count > 1 && i < walls.count; i++) {
        assert_false(opens_without(place, (fp_cell_list){&walls.cells[i], 1}, SIZE_MAX));
    }
    free(walls.cells);
    assert_shut(place, why->clear_edges);
    assert_shut(place, why->blocking_edges);
    if (why->cause == FP_CAUSE_START_OBSTRUCTED) {
        const world freed = repaired_world(place, why->blockers, why->blocking_edges, SIZE_MAX);
        assert_true(!crosses_floor || place->query.blocked_count > 0 ||
                    brute_fits(&freed, place->query.start));
        fp_map_destroy(freed.map);
    }
    if (why->has_gap) {
        const world freed = repaired_world(place, why->clear, why->blocking_edges, SIZE_MAX);
        assert_true(brute_move_cost(&freed, why->gap_from, why->gap_to) >= 0);
        fp_map_destroy(freed.map);
    }
}

void name_size(const world *place, int size, char name[32]) {
    snprintf(name, 32, fp_map_grid(place->map) == FP_GRID_SQUARE ? "%dx%d" : "disc%d", size, size);
}

static void check_largest(world place, int32_t largest) {
    int32_t expected = -1;
    place.def.turns = place.def.facing.enabled = place.query.has_goal_heading = false;
    const bool square = fp_map_grid(place.map) == FP_GRID_SQUARE;
    for (int size = square; size <= (square ? 11 : 5); size++) {
        char name[32];
        name_size(&place, size, name);
        world_set_shape(&place, name);
        expected = has_path(&place) ? size : expected;
    }
    assert_int_equal(largest, expected);
}

static void check_reachable(const world *place, const fp_explanation *why) {
    double *costs = brute_costs(place);
    const size_t area = (size_t)fp_map_width(place->map) * fp_map_height(place->map);
    for (size_t cell = 0; cell < area; cell++) {
        bool reached = false;
        for (size_t at = cell; at < brute_pose_count(place); at += area) {
            reached |= !isinf(costs[at]);
        }
        assert_int_equal(why->reachable[cell], reached);
    }
    assert_true(same_pose(why->nearest_path[0], place->query.start));
    assert_true(brute_path_cost(place, why->nearest_path, why->nearest_length) >= 0);
    assert_int_equal(why->has_gap, why->status == FP_STATUS_NO_PATH && why->repairable);
    if (why->has_gap) {
        assert_false(isinf(costs[brute_index(place, why->gap_from)]));
        assert_true(brute_move_cost(place, why->gap_from, why->gap_to) < 0);
    }
    free(costs);
}

static void unblock(world *place, fp_cell_list cells, size_t spared) {
    for (size_t i = 0; i < cells.count * place->query.blocked_count; i++) {
        fp_cell *cell = &place->blocked[i / cells.count];
        if (i % cells.count != spared &&
            memcmp(cell, &cells.cells[i % cells.count], sizeof *cell) == 0) {
            cell->x = -1;
        }
    }
}

/* Makes the change that a cause names. False if it names none. */
static bool make_change(world *place, const fp_explanation *why) {
    for (size_t i = 0; i < place->link_count; i++) {
        place->links[i].two_way |= why->cause == FP_CAUSE_ONE_WAY_LINK;
        place->links[i].units = why->cause == FP_CAUSE_OTHERS_LINK ? NULL : place->links[i].units;
    }
    switch (why->cause) {
    case FP_CAUSE_BLOCKED:
        assert_true(why->culprits.count > 0);
        unblock(place, why->culprits, SIZE_MAX);
        break;
    case FP_CAUSE_GOAL_HEADING:
        place->query.goal_heading = why->cause_pose.heading;
        break;
    case FP_CAUSE_CORNERS:
        place->def.rules.corners = why->corners;
        break;
    case FP_CAUSE_CANNOT_REVERSE:
        place->def.facing.reverse = 1;
        break;
    case FP_CAUSE_NO_ROOM_TO_TURN:
    case FP_CAUSE_CANNOT_TURN:
        assert_int_equal(place->def.turns, why->cause == FP_CAUSE_NO_ROOM_TO_TURN);
        place->def.turns = true;
        place->def.turn_run = 0;
        break;
    case FP_CAUSE_FACING:
        place->def.facing.enabled = false;
        break;
    case FP_CAUSE_TOO_BIG:
        world_set_shape(place, "1x1");
        break;
    default:
        return why->cause == FP_CAUSE_ONE_WAY_LINK || why->cause == FP_CAUSE_OTHERS_LINK;
    }
    return true;
}

/* The cell, link or pose that is named is one that matters, and not a short cut on the way. */
static void check_place(const world *place, const world *changed, const fp_explanation *why) {
    for (size_t i = 0; why->cause == FP_CAUSE_BLOCKED && i < why->culprits.count; i++) {
        world opened = *place;
        unblock(&opened, why->culprits, i);
        assert_false(has_path(&opened));
    }
    if (why->cause < FP_CAUSE_ONE_WAY_LINK || why->cause > FP_CAUSE_FACING) {
        return;
    }
    double *costs = brute_costs(place);
    assert_false(isinf(costs[brute_index(place, why->cause_pose)]));
    bool leads_out = why->cause == FP_CAUSE_NO_ROOM_TO_TURN || place->def.turn_run > 0;
    for (size_t at = 0; at < brute_pose_count(place); at++) {
        leads_out |= isinf(costs[at]) &&
                     brute_move_cost(changed, why->cause_pose, brute_pose(place, at)) >= 0;
    }
    assert_true(leads_out);
    if (why->cause <= FP_CAUSE_OTHERS_LINK) {
        const fp_link *link = &place->links[why->link];
        const int32_t heading = why->cause_pose.heading;
        assert_int_not_equal(isinf(costs[brute_index(place, (fp_pose){link->from, heading})]),
                             isinf(costs[brute_index(place, (fp_pose){link->to, heading})]));
    }
    free(costs);
}

static void check_cause(const world *place, const fp_explanation *why) {
    world changed = *place;
    assert_int_equal(why->cause == FP_CAUSE_NONE, why->status == FP_STATUS_FOUND);
    if (make_change(&changed, why)) {
        double cost = 0;
        const fp_status status = brute_solve(&changed, &cost);
        const bool sweep_blocked = why->cause == FP_CAUSE_NO_ROOM_TO_TURN && !why->lacks_run;
        const bool never_faces_it = why->cause == FP_CAUSE_GOAL_HEADING && !place->def.turns;
        assert_true(never_faces_it ? place->query.goal_heading != place->query.start.heading
                                   : (status == why->status) == sweep_blocked);
        assert_true(!sweep_blocked || why->gap_from.heading != why->gap_to.heading);
        if (why->status == FP_STATUS_NO_PATH) {
            check_place(place, &changed, why);
        }
    } else if (why->cause == FP_CAUSE_TERRAIN) {
        changed.def.costs[FP_FLOOR] = 1;
        assert_true(opens_without(&changed, why->culprits, SIZE_MAX));
    } else if (why->cause == FP_CAUSE_NO_WAY || why->cause == FP_CAUSE_EDGE) {
        assert_int_equal(why->cause == FP_CAUSE_EDGE, why->blocking_edges.count > 0);
        static const fp_cause others[] = {FP_CAUSE_CORNERS,      FP_CAUSE_FACING,
                                          FP_CAUSE_ONE_WAY_LINK, FP_CAUSE_OTHERS_LINK,
                                          FP_CAUSE_TOO_BIG,      FP_CAUSE_CANNOT_TURN};
        for (size_t i = 0; i < COUNT(others) - place->def.turns; i++) {
            changed = *place;
            make_change(&changed,
                        &(fp_explanation){.cause = others[i], .corners = FP_CORNERS_ALWAYS});
            assert_false(has_path(&changed));
        }
    }
}

void assert_explanation(const world *place, const fp_explanation *why) {
    double cost = 0;
    assert_int_equal(why->status, brute_solve(place, &cost));
    check_largest(*place, why->largest);
    check_repair(place, why);
    check_cause(place, why);
    if (why->status == FP_STATUS_NO_PATH || why->status == FP_STATUS_GOAL_BLOCKED) {
        check_reachable(place, why);
    }
}
