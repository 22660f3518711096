/* Files that releases 0.1.0 and 0.2.0 wrote. They never change, and each must open whole. */
#include "scratch.h"

#include <formats/share_url.h>
#include <level/edit.h>
#include <stdlib.h>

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
    fp_link_view view;
    fp_message message;
    assert_true(fp_link_read(fragment, &level, &view, &message));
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
        cmocka_unit_test(a_level_keeps_every_key),
        cmocka_unit_test(a_bare_map_is_read_and_written_as_it_was),
        cmocka_unit_test(a_tiled_export_is_its_level),
        cmocka_unit_test(a_linked_level_keeps_its_legend_and_its_answer),
        cmocka_unit_test(a_share_url_keeps_its_level_and_its_view),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
