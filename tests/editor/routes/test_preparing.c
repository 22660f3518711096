/* The switch that prepares a search, its landmarks, and the comparison with an unprepared one. */
#include "user.h"

#include "editor.h"
#include "update/update.h"

#include <level/edit.h>

#include <math.h>
#include <stdio.h>

static const search_recording *search_in(user *at, size_t pane) {
    user_look(at);
    return editor_recording(app_editor(at->program), pane);
}

static user *open_harbour(void) {
    user *at = user_start(NULL);
    user_open(at, LEVELS "/harbour.json");
    return at;
}

/* Takes the level. */
static user *open_saved(fp_level *level) {
    save(level, "made.json");
    fp_level_destroy(level);
    user *at = user_start(NULL);
    user_open(at, "made.json");
    return at;
}

/* With a wall down the middle, open only at its lower end. */
static user *open_walled(int32_t side) {
    fp_level *level = NULL;
    assert_int_equal(fp_level_create(FP_GRID_SQUARE, side, side, &level), FP_OK);
    for (int32_t y = 0; y < side - 1; y++) {
        fp_map_set(level->map, (fp_cell){side / 2, y}, FP_WALL);
    }
    fp_route *route = fp_level_add_route(level, "round");
    assert_non_null(route);
    route->start.cell = (fp_cell){side / 2 - 2, 1};
    route->goal = (fp_cell){side / 2 + 2, 1};
    return open_saved(level);
}

static void preparing_saves_steps_and_shows_the_landmarks(void **state) {
    (void)state;
    user *at = open_harbour();
    const editor *ed = app_editor(at->program);
    const uint32_t steps = search_in(at, 0)->steps;
    const double cost = search_in(at, 0)->cost;
    user_click(at, "with landmarks");
    assert_true(search_in(at, 0)->steps < steps / 2 && search_in(at, 0)->cost == cost);
    assert_sees(at, " landmarks, ");
    assert_sees(at, "Landmark");
    assert_false(editor_is_unsaved(ed));
    const pose_list *landmarks = &ed->panes[0].preparation.landmarks;
    assert_true(landmarks->count > 1);
    vertex place = {0};
    for (size_t i = 0; i < landmarks->count; i++) {
        place = user_cell(at, landmarks->poses[i].cell.x, landmarks->poses[i].cell.y, 0, 0);
        assert_true(user_count_near(at, place, 16, at->colors.landmark) > 0);
    }
    user_key(at, 'p', WITH_SHIFT);
    assert_int_equal(search_in(at, 0)->steps, steps);
    assert_int_equal(user_count_near(at, place, 16, at->colors.landmark), 0);
    user_key(at, 'p', WITH_SHIFT);
    user_open(at, LEVELS "/gates.json");
    assert_sees(at, "with landmarks");
    user_stop(at);
}

static void the_open_list_leads_with_what_is_taken_next(void **state) {
    (void)state;
    static const char *const levels[] = {LEVELS "/harbour.json", LEVELS "/gates.json",
                                         LEVELS "/parking.json"};
    for (size_t i = 0; i < COUNT(levels); i++) {
        user *at = user_start(NULL);
        user_open(at, levels[i]);
        user_key(at, 'p', WITH_SHIFT);
        user_key(at, KEY_HOME, 0);
        const search_recording *recording = search_in(at, 0);
        for (uint32_t step = 1; step <= recording->steps; step++) {
            assert_false(user_reads(at, "the newest of"));
            const fp_pose next = recording_pose(recording, step);
            assert_memory_equal(&editor_frontier(app_editor(at->program), 0)->rows[0].pose, &next,
                                sizeof next);
            user_key(at, KEY_RIGHT, 0);
        }
        user_stop(at);
    }
}

static void the_switch_shows_only_where_landmarks_help(void **state) {
    (void)state;
    user *at = open_harbour();
    user_key(at, 'p', WITH_SHIFT);
    user_choose(at, "File", "Export a worksheet");
    assert_sees(at, "cannot be worked by hand");
    user_key(at, 'n', 0);
    assert_does_not_see(at, "landmarks");
    assert_null(search_in(at, 0)->query.preparation);
    user_key(at, 'p', WITH_SHIFT);
    assert_sees(at, "Landmarks guide only A*");
    user_key(at, 'n', WITH_SHIFT);
    assert_non_null(search_in(at, 0)->query.preparation);
    user_fill(at, "Weight", "2");
    assert_does_not_see(at, "landmarks");
    user_stop(at);
}

static void two_panes_compare_it_with_the_unprepared_search(void **state) {
    (void)state;
    user *at = open_harbour();
    user_choose(at, "Search", "Compare unprepared and prepared");
    assert_sees(at, "A*, prepared · barge");
    assert_true(search_in(at, 1)->steps < search_in(at, 0)->steps);
    char row[100];
    snprintf(row, sizeof row, "%u yes 30 A*, prepared", search_in(at, 1)->steps);
    assert_reads(at, row);
    user_key(at, 'e', 0);
    user_click_at(at, user_cell(at, 8, 4, 0, 0));
    assert_int_equal(user_kind(at, 8, 4), FP_FLOOR);
    assert_int_equal(fp_preparation_status(search_in(at, 1)->query.preparation),
                     FP_PREPARATION_CURRENT);

    user_key(at, 'd', 0);
    user_key(at, 'p', WITH_SHIFT);
    user_key(at, 'd', 0);
    assert_int_equal(search_in(at, 1)->query.algorithm, FP_ALGORITHM_ASTAR);
    assert_true(search_in(at, 0)->steps < search_in(at, 1)->steps);
    user_stop(at);
}

static void the_answer_stays_right_after_edits(void **state) {
    (void)state;
    user *at = open_walled(16);
    user_key(at, 'p', WITH_SHIFT);
    const double way_round = search_in(at, 0)->cost;
    user_click_at(at, user_cell(at, 8, 15, 0, 0));
    assert_int_equal(search_in(at, 0)->status, FP_STATUS_NO_PATH);
    assert_reads(at, "it knew without a search");
    user_key(at, 'e', 0);
    user_click_at(at, user_cell(at, 8, 1, 0, 0));
    assert_true(search_in(at, 0)->cost == 4);
    assert_int_equal(fp_preparation_status(search_in(at, 0)->query.preparation),
                     FP_PREPARATION_CURRENT);
    user_key(at, 'z', WITH_CTRL);
    user_key(at, 'z', WITH_CTRL);
    assert_true(search_in(at, 0)->cost == way_round);

    /* Moving the goal changes nothing that was prepared. */
    const uint64_t serial = app_editor(at->program)->request.preparations[0];
    user_drag_cells(at, (fp_cell){10, 1}, (fp_cell){12, 3});
    assert_true(search_in(at, 0)->cost < way_round);
    assert_int_equal(app_editor(at->program)->request.preparations[0], serial);
    user_stop(at);
}

static size_t landmarks_left_of(user *at, int32_t column) {
    user_look(at);
    const pose_list *landmarks = &app_editor(at->program)->panes[0].preparation.landmarks;
    size_t count = 0;
    for (size_t i = 0; i < landmarks->count; i++) {
        count += landmarks->poses[i].cell.x < column;
    }
    return count;
}

static void only_the_landmarks_round_the_start_are_shown(void **state) {
    (void)state;
    user *at = open_walled(20);
    user_click_at(at, user_cell(at, 10, 19, 0, 0));
    user_key(at, 'p', WITH_SHIFT);
    assert_true(landmarks_left_of(at, 10) > 0);
    assert_int_equal(landmarks_left_of(at, 20), landmarks_left_of(at, 10));
    user_drag_cells(at, (fp_cell){8, 1}, (fp_cell){15, 9});
    assert_int_equal(landmarks_left_of(at, 10), 0);
    assert_true(landmarks_left_of(at, 20) > 0);
    user_stop(at);
}

static void a_large_map_is_prepared_in_slices_that_can_be_stopped(void **state) {
    (void)state;
    user *at = open_walled(200);
    editor *ed = app_editor(at->program);
    const double cost = search_in(at, 0)->cost;
    user_key(at, 'p', WITH_SHIFT);
    assert_true(editor_tick(ed, 0, 0) == 0);
    assert_non_null(unfinished_preparation(ed));
    assert_null(editor_recording(ed, 0)->query.preparation);
    user_send(at, (input){.kind = INPUT_KEY, .key = KEY_ESCAPE});
    assert_sees(at, "Stopped at");
    user_key(at, KEY_END, 0);
    assert_non_null(search_in(at, 0)->query.preparation);
    assert_true(fabs(search_in(at, 0)->cost - cost) < 1e-9);

    /* An edit is repaired, even under the brush, and the landmarks stay where they were. */
    const pose_list *landmarks = &ed->panes[0].preparation.landmarks;
    const fp_pose last = landmarks->poses[landmarks->count - 1];
    user_key(at, 'e', 0);
    user_point(at, INPUT_PRESS, BUTTON_LEFT, user_cell(at, 100, 190, 0, 0));
    assert_true(search_in(at, 0)->cost < cost - 10);
    assert_int_equal(fp_preparation_status(search_in(at, 0)->query.preparation),
                     FP_PREPARATION_CURRENT);
    user_point(at, INPUT_RELEASE, BUTTON_LEFT, user_cell(at, 100, 190, 0, 0));
    assert_memory_equal(&landmarks->poses[landmarks->count - 1], &last, sizeof last);
    user_stop(at);
}

static void a_unit_that_cannot_turn_is_prepared_as_it_stands(void **state) {
    (void)state;
    user *at = open_harbour();
    user_key(at, 'p', WITH_SHIFT);
    user_key(at, 't', 0);
    const fp_query *query = &search_in(at, 0)->query;
    assert_int_equal(query->start.heading, 1);
    assert_int_not_equal(fp_preparation_region(query->preparation, query->start), 0);
    user_stop(at);
}

static void a_map_past_the_limit_is_searched_unprepared(void **state) {
    (void)state;
    fp_level *level = NULL;
    assert_int_equal(fp_level_create(FP_GRID_SQUARE, 2048, 1025, &level), FP_OK);
    assert_non_null(fp_level_add_route(level, "stay"));
    user *at = open_saved(level);
    user_click(at, "Can turn");
    user_key(at, 'p', WITH_SHIFT);
    assert_sees(at, "The map is too large");
    assert_null(search_in(at, 0)->query.preparation);
    user_stop(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(preparing_saves_steps_and_shows_the_landmarks),
        cmocka_unit_test(the_open_list_leads_with_what_is_taken_next),
        cmocka_unit_test(the_switch_shows_only_where_landmarks_help),
        cmocka_unit_test(two_panes_compare_it_with_the_unprepared_search),
        cmocka_unit_test(the_answer_stays_right_after_edits),
        cmocka_unit_test(only_the_landmarks_round_the_start_are_shown),
        cmocka_unit_test(a_large_map_is_prepared_in_slices_that_can_be_stopped),
        cmocka_unit_test(a_unit_that_cannot_turn_is_prepared_as_it_stands),
        cmocka_unit_test(a_map_past_the_limit_is_searched_unprepared)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
