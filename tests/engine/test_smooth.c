/* Paths that look right: straight ties and waypoints, against plane geometry. */
#include "world_unit.h"

#include <stdlib.h>

typedef struct point {
    double x, y;
} point;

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

static point between(fp_grid grid, fp_cell from, fp_cell to) {
    const point a = centre_of(grid, from);
    const point b = centre_of(grid, to);
    return (point){b.x - a.x, b.y - a.y};
}

static double length_of(point way) {
    return hypot(way.x, way.y);
}

static void straight_ties_keep_to_the_line(void **state) {
    (void)state;
    uint64_t seed = 1;
    fp_search *search = new_search();
    for (int i = 0; i < 1500; i++) {
        const fp_grid grid = (fp_grid)(i % 2 * (1 + random_below(&seed, 4)));
        fp_map *map = blank_map(grid, 30, 30);
        fp_unit_def def = fp_default_unit_def();
        def.rules.moves = random_below(&seed, 3) ? 8 : 4;
        def.rules.diagonal = (double[]){1, sqrt(2), 2}[random_below(&seed, 3)];
        fp_unit *unit = unit_on(map, &def);
        fp_query query =
            fp_default_query((fp_cell){random_below(&seed, 30), random_below(&seed, 30)},
                             (fp_cell){random_below(&seed, 30), random_below(&seed, 30)});
        query.ties = FP_TIES_STRAIGHT;
        query.algorithm = i % 3 == 0 ? FP_ALGORITHM_DIJKSTRA : FP_ALGORITHM_ASTAR;
        assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
        fp_pose path[64];
        const point line = between(grid, query.start.cell, query.goal);
        for (size_t left = fp_search_path(search, path, COUNT(path)); left-- > 0;) {
            const point at = between(grid, query.start.cell, path[left].cell);
            assert_true(fabs(at.x * line.y - at.y * line.x) <= 0.99 * length_of(line));
        }
        fp_unit_destroy(unit);
        fp_map_destroy(map);
    }
    fp_search_destroy(search);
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

enum { SIDE = 14, SAMPLES = 512 };

/* Sampled, so good to about one per cent. Infinite if the unit does not fit. */
static double slide_cost(const world *place, fp_pose from, fp_pose to) {
    const fp_grid grid = fp_map_grid(place->map);
    const point way = between(grid, from.cell, to.cell);
    double terrain[SAMPLES] = {0};
    for (int i = 0; i < (SIDE + 4) * (SIDE + 4); i++) {
        const fp_pose pose = {{i % (SIDE + 4) - 2, i / (SIDE + 4) - 2}, from.heading};
        const point shares = overlap(grid, way, between(grid, from.cell, pose.cell));
        if (shares.y - shares.x < 1e-9) {
            continue;
        }
        const double cost = brute_terrain(place, pose);
        if (cost == 0) {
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
    return sum / SAMPLES * length_of(way);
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
        cost += step * brute_terrain(place, moves[i].to);
    }
    if (!keeps_run(place, moves, first, last)) {
        return -1;
    }
    const double slide = slide_cost(place, moves[first].to, moves[last].to);
    if (length < length_of(between(grid, moves[first].to.cell, moves[last].to.cell)) + 1e-9) {
        return isinf(slide) && grid == FP_GRID_SQUARE ? -1 : 1;
    }
    return 1 - slide / cost;
}

static int check_waypoints(const world *place, fp_search *search) {
    fp_move moves[512] = {0};
    const size_t count = fp_search_moves(search, moves, COUNT(moves));
    assert_in_range(count, 1, COUNT(moves) - 1);
    fp_waypoints found;
    assert_int_equal(fp_search_smooth(search, &found), FP_OK);
    assert_true(same_pose(found.poses[0], moves[0].to));
    if (place->def.facing.enabled) {
        assert_int_equal(found.count, count);
        return 0;
    }
    const double slack = place->def.costs['a'] > 0 ? 0.01 : 0;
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

static void slides_fit_cost_no_more_and_leave_none_spare(void **state) {
    (void)state;
    uint64_t seed = 2;
    fp_search *search = new_search();
    int slides = 0;
    for (int i = 0; i < 4000; i++) {
        world place = random_world(&seed, (world_options){.width = SIDE,
                                                          .height = SIDE,
                                                          .terrain = i % 3 == 0,
                                                          .turns = i % 4 == 0,
                                                          .links = i % 5 == 0,
                                                          .blocked = i % 7 == 0});
        for (int kind = 0; i % 3 == 0 && kind < 3; kind++) {
            place.def.costs['a' + kind] = 0.5 + kind;
        }
        place.def.turn_run = i % 8 == 0 ? 1 + i / 8 % 3 : 0;
        place.def.facing = (fp_facing){.enabled = i % 17 == 0, .veer = 1};
        fp_unit *unit = world_unit(&place);
        fp_query query = world_query(&place);
        query.nearest = true;
        if (solve(search, unit, &query) != FP_STATUS_START_BLOCKED) {
            slides += check_waypoints(&place, search);
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    assert_true(slides > 500);
    fp_search_destroy(search);
}

/* Two diagonal steps end in line with their start, but do not lie along that line. */
static void a_way_round_a_wall_is_not_a_slide_through_it(void **state) {
    (void)state;
    static const char *const rows[] = {"...", ".#."};
    fp_map *map = drawn_map(rows, COUNT(rows));
    fp_unit_def def = fp_default_unit_def();
    def.rules.corners = FP_CORNERS_ALWAYS;
    fp_unit *unit = unit_on(map, &def);
    fp_search *search = new_search();
    const fp_query query = fp_default_query((fp_cell){0, 1}, (fp_cell){2, 1});
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    fp_waypoints found;
    assert_int_equal(fp_search_smooth(search, &found), FP_OK);
    assert_int_equal(found.count, 3);
    assert_close(found.length, 2 * sqrt(2));
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(straight_ties_keep_to_the_line),
        cmocka_unit_test(slides_fit_cost_no_more_and_leave_none_spare),
        cmocka_unit_test(a_way_round_a_wall_is_not_a_slide_through_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
