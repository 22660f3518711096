/* What a prepared search expands and opens. A fault in the landmarks, the pruning or the ties often
 * leaves the cost right and only wastes time, so the counts are pinned. They are the same on every
 * machine, with vectors or without. Change them only for ones that bench_prepared finds quicker. */
#include "prepared.h"

enum { SIDE = 96, QUERIES = 40 };

typedef struct unit_kind {
    const char *shape;
    uint64_t expanded, successors;
    double diagonal; /* 0 for the default */
    fp_facing facing;
    fp_grid grid;
    fp_algorithm algorithm;
    bool four_moves, terrain, turns, link;
} unit_kind;

static const unit_kind kinds[] = {
    {"1x1", 4993, 7309, .grid = FP_GRID_SQUARE},
    {"1x1", 5316, 8005, .four_moves = true},
    {"1x1", 3911, 6427, .grid = FP_GRID_HEX_EVEN_Q},
    {"triangle", 6274, 12698, .grid = FP_GRID_HEX_ODD_R, .terrain = true},
    {"2x2", 7414, 15664, .terrain = true},
    {"3x1", 12859, 54857, .turns = true},
    {"2x1", 38560, 220670, .turns = true, .facing = {.enabled = true, .veer = 1.5, .reverse = 2}},
    {"5x1", 30397, 85663, .turns = true, .facing = {.enabled = true}},
    {"1x1", 3201, 23829, .diagonal = 1},
    {"1x1", 3041, 21897, .diagonal = 2},
    {"1x1", 7707, 10160, .link = true},
    {"1x1", 201, 1434, .algorithm = FP_ALGORITHM_JPS},
};

static fp_unit *unit_of_kind(fp_map *map, const unit_kind *kind) {
    const fp_link link = {.from = {1, 1}, .to = {SIDE - 2, SIDE - 2}, .cost = 3};
    fp_unit_def def = fp_default_unit_def();
    assert_int_equal(fp_shape_named(kind->grid, kind->shape, &def.shape), FP_OK);
    def.rules.moves = kind->four_moves ? 4 : 8;
    def.rules.diagonal = kind->diagonal > 0 ? kind->diagonal : def.rules.diagonal;
    def.costs['m'] = 3;
    def.turns = kind->turns;
    def.turn_cost = 2;
    def.facing = kind->facing;
    def.links = &link;
    def.link_count = kind->link;
    return unit_on(map, &def);
}

/* Steps through a search, and returns how many successors it lists. Each must be open or closed. */
static uint64_t count_successors(fp_search *search) {
    uint64_t count = 0;
    while (fp_search_advance(search, 1) == FP_STATUS_SEARCHING) {
        const fp_step step = fp_search_last_step(search);
        for (size_t i = 0; i < step.successor_count; i++) {
            assert_int_not_equal(fp_search_node(search, step.successors[i].pose).state,
                                 FP_NODE_UNSEEN);
        }
        count += step.successor_count;
    }
    return count;
}

static void check_short_buffer(const fp_search *search) {
    static fp_pose whole[SIDE * SIDE];
    static fp_pose part[SIDE * SIDE];
    const size_t length = fp_search_path(search, whole, COUNT(whole));
    part[length - 1].heading = -1;
    assert_int_equal(fp_search_path(search, part, length - 1), length);
    assert_memory_equal(part, whole, (length - 1) * sizeof *part);
    assert_int_equal(part[length - 1].heading, -1);
}

static void check_kind(fp_search *search, const unit_kind *kind) {
    uint64_t seed = 7;
    fp_map *map = blank_map(kind->grid, SIDE, SIDE);
    paint_boxes(map, &seed, kind->terrain ? 20 : 0, (fp_cell){20, 20}, 'm');
    paint_boxes(map, &seed, 12, (fp_cell){1, 50}, FP_WALL);
    paint_boxes(map, &seed, 12, (fp_cell){50, 1}, FP_WALL);
    paint_boxes(map, &seed, 60, (fp_cell){3, 3}, FP_WALL);
    fp_unit *unit = unit_of_kind(map, kind);
    fp_preparation *preparation = prepared(unit, NULL);
    uint64_t plain = 0;
    uint64_t expanded = 0;
    uint64_t successors = 0;
    for (int done = 0; done < QUERIES;) {
        const int32_t start = random_below(&seed, SIDE * SIDE);
        const int32_t goal = random_below(&seed, SIDE * SIDE);
        fp_query query = fp_default_query((fp_cell){start % SIDE, start / SIDE},
                                          (fp_cell){goal % SIDE, goal / SIDE});
        query.algorithm = kind->algorithm;
        if (solve(search, unit, &query) == FP_STATUS_FOUND) {
            plain += fp_search_expanded(search);
            const double cost = fp_search_cost(search);
            query.preparation = preparation;
            assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
            successors += count_successors(search);
            expanded += fp_search_expanded(search);
            assert_close(fp_search_cost(search), cost);
            check_short_buffer(search);
            done++;
        }
    }
    assert_true(expanded < plain / 2);
    assert_int_equal(expanded, kind->expanded);
    assert_int_equal(successors, kind->successors);
    fp_preparation_destroy(preparation);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void every_kind_of_unit_gains(void **state) {
    (void)state;
    fp_search *search = new_search();
    for (size_t i = 0; i < COUNT(kinds); i++) {
        check_kind(search, &kinds[i]);
    }
    fp_search_destroy(search);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kind_of_unit_gains)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
