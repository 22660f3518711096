/* What is saved opens whole: seeded random levels, and the files in tests/released, which releases
 * 0.1.0 and 0.2.0 wrote and which never change. */
#include "scratch.h"

#include <formats/share_url.h>
#include <level/edit.h>
#include <stdio.h>
#include <stdlib.h>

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

#define SECOND PROJECT_DIR "/tests/released/0.2.0"

/* Also destroys the level. */
static void assert_saves_as(fp_level *level, const char *path, const char *expected) {
    char *text = read_text(expected);
    save(level, path);
    assert_file_holds(path, text);
    free(text);
    fp_level_destroy(level);
}

/* The upgraded files differ from the released ones only in the version and in "user". */
static void a_level_keeps_every_key(void **state) {
    (void)state;
    assert_saves_as(load(FORMAT_1), "a.json", UPGRADED_1);
    assert_saves_as(load(FORMAT_2), "a.json", UPGRADED_2);
    assert_saves_as(load(UPGRADED_2), "a.json", UPGRADED_2);
}

static void a_bare_map_is_read_and_written_as_it_was(void **state) {
    (void)state;
    static const char *const MAPS[][2] = {{RELEASED "/every-key.txt", "a.txt"},
                                          {RELEASED "/every-key.map", "a.map"}};
    for (size_t i = 0; i < COUNT(MAPS); i++) {
        assert_saves_as(load(FORMAT_1), MAPS[i][1], MAPS[i][0]);
        assert_saves_as(load(MAPS[i][0]), MAPS[i][1], MAPS[i][0]);
    }
}

/* An export said that it dropped the user's keys of routes and links. */
static void assert_export_is(const char *export, const char *level_file) {
    fp_level *level = load(level_file);
    for (size_t i = 0; i < level->route_count; i++) {
        fp_route *route = &level->routes[i];
        free(route->user);
        free(route->search_user);
        route->user = route->search_user = NULL;
    }
    for (size_t i = 0; i < level->link_count; i++) {
        fp_link bare = level->links[i];
        bare.user = NULL;
        assert_true(fp_level_set_link(level, i, &bare));
    }
    save(level, "expected.json");
    fp_level_destroy(level);
    assert_saves_as(load(export), "a.json", "expected.json");
}

static void a_tiled_export_is_its_level(void **state) {
    (void)state;
    assert_export_is(RELEASED "/every-key.tmx", UPGRADED_1);
    assert_export_is(SECOND "/every-key.tmx", UPGRADED_2);
}

static void a_linked_level_keeps_its_legend_and_its_answer(void **state) {
    (void)state;
    fp_level *level = NULL;
    fp_message warning;
    assert_true(fp_level_load(SECOND "/linked.json", NULL, &level, &warning));
    assert_string_equal(warning.text, "");
    save(level, "a.json");
    fp_level *again = load("a.json");
    assert_string_equal(again->source->options.wall_layers, "Crates");
    assert_int_equal(fp_map_count(again->map, FP_WALL), 1);
    assert_same_cells(level, again);
    assert_close(solve_route(level, 0).cost, 7.5);
    assert_close(solve_route(again, 0).cost, 7.5);
    fp_level_destroy(again);
    fp_level_destroy(level);
}

static void a_share_url_keeps_its_level_and_its_view(void **state) {
    (void)state;
    char *fragment = read_text(SECOND "/every-key.url");
    fp_level *level = NULL;
    fp_shared_view view;
    fp_message message;
    assert_true(fp_share_url_read(fragment, &level, &view, &message));
    free(fragment);
    assert_saves_as(level, "a.json", UPGRADED_2);
    assert_true(view.route == 1 && view.step == 7 && view.search_count == 2);
    assert_int_equal(view.searches[0].settings.algorithm, FP_ALGORITHM_DIJKSTRA);
    const fp_search_settings *second = &view.searches[1].settings;
    assert_true(second->heuristic == FP_HEURISTIC_OCTILE && second->weight == 1.5);
    assert_true(second->ties == FP_TIES_NEAREST && view.searches[1].prepared);
    assert_int_equal(view.searches[1].unit, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_level_file_holds_everything),
        cmocka_unit_test(a_moving_ai_map_holds_walls),
        cmocka_unit_test(a_digit_map_holds_what_it_was_read_from),
        cmocka_unit_test(a_level_keeps_every_key),
        cmocka_unit_test(a_bare_map_is_read_and_written_as_it_was),
        cmocka_unit_test(a_tiled_export_is_its_level),
        cmocka_unit_test(a_linked_level_keeps_its_legend_and_its_answer),
        cmocka_unit_test(a_share_url_keeps_its_level_and_its_view),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
