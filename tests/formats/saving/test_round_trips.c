/* Seeded random levels, saved and read back. */
#include "scratch.h"

#include <level/edit.h>
#include <stdio.h>

enum { ROUNDS = 60 };

static fp_cell random_cell(const fp_level *level, uint64_t *seed) {
    const int32_t x = random_below(seed, fp_map_width(level->map));
    return (fp_cell){x, random_below(seed, fp_map_height(level->map))};
}

static double random_cost(uint64_t *seed) {
    return random_below(seed, 4) == 0 ? FP_IMPASSABLE : (1 + random_below(seed, 6999)) / 7.0;
}

static fp_level *random_walls(fp_grid grid, uint64_t *seed) {
    fp_level *level = NULL;
    const int32_t width = 1 + random_below(seed, 20);
    assert_int_equal(fp_level_create(grid, width, 1 + random_below(seed, 20), &level), FP_OK);
    for (int i = 0; i < 40; i++) {
        fp_map_set(level->map, random_cell(level, seed), FP_WALL);
    }
    return level;
}

static void add_random_items(fp_level *level, int number, uint64_t *seed) {
    static const char *const names[] = {"", "tank", "a \"b\" \\ c", "港口\n\t", "</x>${{y}}%s"};
    char name[64];
    snprintf(name, sizeof name, "%s%d", names[random_below(seed, COUNT(names))], number);
    fp_terrain *terrain =
        fp_level_add_terrain(level, (uint8_t)(' ' + random_below(seed, 95)), name);
    fp_level_unit *unit = fp_level_add_unit(level, name);
    fp_route *route = fp_level_add_route(level, name);
    if (terrain != NULL) {
        terrain->cost = random_cost(seed);
        fp_map_set(level->map, random_cell(level, seed), terrain->kind);
        fp_level_unit_set_override(unit, terrain->kind, random_cost(seed));
    }
    unit->shape_name[0] = '\0';
    for (int i = random_below(seed, 5); i > 0; i--) {
        const int32_t a = random_below(seed, FP_SHAPE_SIDE) - FP_MAX_OFFSET;
        fp_shape_set(&unit->shape, (fp_offset){a, random_below(seed, 5) - 2}, true);
    }
    unit->turns = random_below(seed, 2);
    unit->turn_cost = unit->turns ? random_cost(seed) : 0;
    route->unit = (size_t)random_below(seed, (int32_t)level->unit_count);
    route->start.cell = random_cell(level, seed);
    route->start.heading = random_below(seed, fp_grid_headings(fp_map_grid(level->map)));
    route->goal = random_cell(level, seed);
    route->arrive = (fp_arrive)random_below(seed, 2);
    route->expect = (fp_expect)random_below(seed, 2);
    route->has_max_cost = random_below(seed, 2);
    route->max_cost = route->has_max_cost ? random_cost(seed) : 0;
}

static void assert_same_unit(const fp_level *first, const fp_level *second, size_t unit) {
    const fp_unit_def a = fp_level_unit_def(first, unit);
    const fp_unit_def b = fp_level_unit_def(second, unit);
    assert_string_equal(first->units[unit].name, second->units[unit].name);
    assert_memory_equal(&a.shape, &b.shape, sizeof a.shape);
    assert_memory_equal(a.costs, b.costs, sizeof a.costs);
    assert_memory_equal(&a.rules, &b.rules, sizeof a.rules);
    assert_true(a.turns == b.turns && a.turn_cost == b.turn_cost);
}

static void assert_same_route(const fp_route *a, const fp_route *b) {
    assert_string_equal(a->name, b->name);
    assert_memory_equal(&a->start, &b->start, sizeof a->start);
    assert_memory_equal(&a->goal, &b->goal, sizeof a->goal);
    assert_true(a->unit == b->unit && a->arrive == b->arrive && a->expect == b->expect);
    assert_true(a->has_max_cost == b->has_max_cost && a->max_cost == b->max_cost);
}

/* The format must hold the whole level, and say that it does. Frees the level. */
static void assert_survives(fp_level *level, const char *path) {
    assert_string_equal(save(level, path).text, "");
    fp_level *again = load(path);
    assert_same_cells(level, again);
    assert_int_equal(fp_map_grid(level->map), fp_map_grid(again->map));
    assert_int_equal(level->unit_count, again->unit_count);
    assert_int_equal(level->route_count, again->route_count);
    for (size_t i = 0; i < level->unit_count; i++) {
        assert_same_unit(level, again, i);
    }
    for (size_t i = 0; i < level->route_count; i++) {
        assert_same_route(&level->routes[i], &again->routes[i]);
    }
    fp_level_destroy(again);
    fp_level_destroy(level);
}

static void the_level_file_holds_everything(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        fp_level *level = random_walls((fp_grid)(round % 5), &seed);
        level->rules.moves = 4 + 4 * random_below(&seed, 2);
        level->rules.corners = (fp_corners)random_below(&seed, 3);
        level->rules.straight = (1 + random_below(&seed, 100)) / 3.0;
        level->rules.diagonal = level->rules.straight * (1 + random_below(&seed, 11) / 10.0);
        for (int i = random_below(&seed, 12); i > 0; i--) {
            add_random_items(level, i, &seed);
        }
        assert_survives(level, "random.json");
    }
}

static void a_moving_ai_map_holds_walls(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int round = 0; round < ROUNDS; round++) {
        assert_survives(random_walls(FP_GRID_SQUARE, &seed), "random.map");
    }
}

static void a_digit_map_holds_what_it_was_read_from(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < ROUNDS; round++) {
        char text[256] = "59";
        const int32_t line = 3 + random_below(&seed, 12);
        const int32_t size = line * (1 + random_below(&seed, 12));
        for (int32_t i = 2; i < size; i++) {
            text[i] = (char)(i % line == line - 1 ? '\n' : "000115"[random_below(&seed, 6)]);
        }
        assert_survives(load_text("source.txt", text), round % 2 ? "random.txt" : "random.csv");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_level_file_holds_everything),
        cmocka_unit_test(a_moving_ai_map_holds_walls),
        cmocka_unit_test(a_digit_map_holds_what_it_was_read_from),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
