/* Whether a game's calls take longer on a larger map: each is timed on a small and a huge one. */
#include "fixtures.h"

#include <stdio.h>
#include <time.h>

enum { SMALL_SIDE = 128, HUGE_SIDE = 4096, OCCUPANTS = 200 };

typedef struct scene {
    fp_map *map;
    fp_unit *unit;
    fp_occupant *occupants[OCCUPANTS];
    fp_search *search;
    fp_query query; /* a few steps, by the first occupant */
} scene;

static scene make_scene(int32_t side) {
    scene made = {.map = blank_map(FP_GRID_SQUARE, side, side), .search = new_search()};
    made.unit = shaped_unit(made.map, "2x2");
    for (int32_t i = 0; i < OCCUPANTS; i++) {
        const fp_cell cell = {(30 + i % 20 * 6) % 120, (30 + i / 20 * 12) % 120};
        made.occupants[i] = new_occupant(made.map, made.unit, cell);
    }
    made.query = fp_default_query((fp_cell){30, 30}, (fp_cell){33, 34});
    made.query.avoid.self = made.occupants[0];
    return made;
}

static void destroy_scene(const scene *place) {
    for (size_t i = 0; i < OCCUPANTS; i++) {
        fp_occupant_destroy(place->occupants[i]);
    }
    fp_search_destroy(place->search);
    fp_unit_destroy(place->unit);
    fp_map_destroy(place->map);
}

static void step_aside(const scene *place) {
    const int32_t x = fp_occupant_pose(place->occupants[0]).cell.x ^ 1;
    fp_occupant_move(place->occupants[0],
                     fp_occupant_claim(place->occupants[0], (fp_pose){{x, 30}, 0}).to);
}

static void flood_with_limit(const scene *place) {
    fp_query query = place->query;
    query.flood = true;
    query.max_cost = 10;
    assert_int_equal(solve(place->search, place->unit, &query), FP_STATUS_NO_PATH);
}

static void search_with_limit(const scene *place) {
    fp_query query = place->query;
    query.max_cost = 10;
    assert_int_equal(solve(place->search, place->unit, &query), FP_STATUS_FOUND);
}

static void search_without_limit(const scene *place) {
    assert_int_equal(solve(place->search, place->unit, &place->query), FP_STATUS_FOUND);
}

static void search_for_the_nearest(const scene *place) {
    fp_query query = place->query;
    query.goal = fp_occupant_pose(place->occupants[21]).cell;
    query.nearest = true;
    assert_int_equal(solve(place->search, place->unit, &query), FP_STATUS_GOAL_BLOCKED);
}

static void search_with_far_goals(const scene *place) {
    const int32_t far = fp_map_width(place->map) - 3;
    fp_query query = place->query;
    query.goals = (const fp_cell[]){{far, 0}, query.goal, {far, far}};
    query.goal_count = 3;
    assert_int_equal(solve(place->search, place->unit, &query), FP_STATUS_FOUND);
}

static void search_fastest(const scene *place) {
    fp_query query = place->query;
    query.goal = (fp_cell){63, 58};
    query.algorithm = FP_ALGORITHM_FASTEST;
    assert_int_equal(solve(place->search, place->unit, &query), FP_STATUS_FOUND);
}

/* Of processor time, for a warm call. */
static double microseconds(void (*call)(const scene *), const scene *place) {
    call(place);
    for (long calls = 16;; calls *= 2) {
        const clock_t start = clock();
        for (long i = 0; i < calls; i++) {
            call(place);
        }
        const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        if (seconds > 0.2) {
            return seconds * 1e6 / (double)calls;
        }
    }
}

int main(void) {
    const struct {
        const char *name;
        void (*call)(const scene *);
    } cases[] = {{"claim and move", step_aside},
                 {"flood, max_cost 10", flood_with_limit},
                 {"short search, max_cost 10", search_with_limit},
                 {"short search, no limit", search_without_limit},
                 {"nearest to an occupant", search_for_the_nearest},
                 {"one near goal, two far", search_with_far_goals},
                 {"fastest, 35 steps", search_fastest}};
    const scene small = make_scene(SMALL_SIDE);
    const scene huge = make_scene(HUGE_SIDE);
    printf("%-26s %10d %10d  ratio\n", "us on a map of side", SMALL_SIDE, HUGE_SIDE);
    for (size_t i = 0; i < COUNT(cases); i++) {
        const double on_small = microseconds(cases[i].call, &small);
        const double on_huge = microseconds(cases[i].call, &huge);
        printf("%-26s %10.2f %10.2f %6.1f\n", cases[i].name, on_small, on_huge, on_huge / on_small);
    }
    destroy_scene(&small);
    destroy_scene(&huge);
    return 0;
}
