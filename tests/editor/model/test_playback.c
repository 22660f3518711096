/* The timeline, the open list, shadings and explanations. */
#include "desk.h"
#include "editor.h"
#include "edits/map.h"
#include "edits/routes.h"
#include "files/opening.h"
#include "search/narration.h"
#include "search/shadings.h"
#include "state/state.h"
#include "update/playback.h"
#include "update/update.h"

#include <level/route.h>

#include <stdio.h>
#include <stdlib.h>

static desk *desk_with(const char *path) {
    desk *at = desk_open(NULL);
    request_open(at->ed, INTENT_SAMPLE, path);
    assert_int_equal(at->ed->prompt.kind, PROMPT_NONE);
    pass_time(at, 0);
    return at;
}

static void assert_shows_live_search(const search_recording *recording, uint32_t step,
                                     const fp_search *live) {
    const fp_map *map = fp_unit_map(recording->unit);
    for (int32_t at = 0; at < (int32_t)box_area(map_box(map)) * recording->planes; at++) {
        const int32_t cell = at / recording->planes;
        const fp_pose pose =
            plane_pose(recording, (fp_cell){cell % fp_map_width(map), cell / fp_map_width(map)},
                       at % recording->planes);
        const fp_node past = recording_node(recording, pose, step).node;
        const fp_node real = fp_search_node(live, pose);
        assert_int_equal(past.state, real.state);
        if (real.state != FP_NODE_UNSEEN) {
            assert_close(past.g, real.g);
            assert_close(past.f, real.f);
            assert_int_equal(past.round, real.round);
            assert_true(same_pose(past.parent, real.parent));
        }
    }
}

/* The whole search is recorded first, so every step here is a look into the past. */
static void check_timeline(desk *at) {
    editor *ed = at->ed;
    const search_recording *recording = editor_recording(ed, 0);
    fp_search *live = NULL;
    assert_int_equal(fp_search_create(&live), FP_OK);
    assert_int_equal(fp_search_begin(live, recording->unit, &recording->query), FP_OK);
    for (uint32_t step = 0; step < recording->steps; step++) {
        playback_seek(ed, step);
        editor_update(ed);
        if (step % 7 == 0 && fp_search_backward(live) != NULL) {
            assert_shows_live_search(recording_backward(recording), step, fp_search_backward(live));
        }
        if (step % 7 == 0) {
            assert_shows_live_search(recording, step, live);
        }
        const fp_pose next = editor_frontier(ed, 0)->rows[0].pose;
        fp_search_advance(live, 1);
        assert_true(same_pose(next, fp_search_last_step(live).pose));
    }
    fp_search_destroy(live);
}

static void any_step_is_the_engine_s_own_and_the_list_predicts_the_next(void **state) {
    (void)state;
    static const char *const levels[] = {LEVELS "/harbour.json", LEVELS "/terrain.json",
                                         LEVELS "/ship.json", LEVELS "/trap.json"};
    int checked = 0;
    for (size_t i = 0; i < COUNT(levels); i++) {
        desk *at = desk_with(levels[i]);
        for (int setting = 0; setting < 3 * (FP_ALGORITHM_THETA + 1); setting++) {
            editor_override_search(
                at->ed,
                (fp_search_settings){.algorithm = setting / 3, .weight = 1, .ties = setting % 3});
            pass_time(at, 0);
            if (editor_recording(at->ed, 0)->error == FP_OK) {
                check_timeline(at);
                checked++;
            }
        }
        desk_close(at);
    }
    assert_int_equal(checked, 4 * 6 + 4 * 12 + 3);
}

static void a_past_step_has_the_rounds_that_it_had_then(void **state) {
    (void)state;
    for (int index = 0; index < 20; index++) {
        char path[sizeof CASES + 32];
        snprintf(path, sizeof path, "%s/rounds/rounds-%02d.json", CASES, index);
        desk *at = desk_with(path);
        const search_recording *recording = editor_recording(at->ed, 0);
        fp_search *live = NULL;
        assert_int_equal(fp_search_create(&live), FP_OK);
        assert_int_equal(fp_search_begin(live, recording->unit, &recording->query), FP_OK);
        for (uint32_t step = 1; step <= recording->steps; step++) {
            fp_search_advance(live, 1);
            assert_shows_live_search(recording, step, live);
            const fp_step last = fp_search_last_step(live);
            assert_close(recording_taken(recording, step).node.g,
                         last.again ? last.way.g : fp_search_node(live, last.pose).g);
        }
        fp_search_destroy(live);
        desk_close(at);
    }
}

static void the_keys_play_and_step(void **state) {
    (void)state;
    desk *at = desk_with(LEVELS "/trap.json");
    editor *ed = at->ed;
    const uint32_t total = playback_total(ed);
    assert_int_equal(playback_step(ed), total);
    press(at, KEY_HOME, 0);
    press(at, KEY_RIGHT, 0);
    press(at, KEY_RIGHT, 0);
    press(at, KEY_LEFT, 0);
    assert_int_equal(playback_step(ed), 1);
    press(at, ' ', 0);
    pass_time(at, 2);
    assert_int_equal(playback_step(ed), 21);
    press(at, ' ', 0);
    pass_time(at, 1);
    assert_int_equal(playback_step(ed), 21);
    press(at, KEY_END, 0);
    assert_int_equal(playback_step(ed), total);
    assert_true(ed->play.travelling);
    pass_time(at, 8);
    assert_true(isinf(editor_tick(ed, at->now, 0)));
    desk_close(at);
}

static void an_edit_restarts_the_search_unless_it_had_ended(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    new_level(at, FP_GRID_SQUARE, 9, 3);
    press(at, KEY_HOME, 0);
    press(at, KEY_RIGHT, 0);
    click(at, 4, 0);
    assert_int_equal(playback_step(at->ed), 0);
    press(at, KEY_END, 0);
    point_at(at, INPUT_PRESS, BUTTON_LEFT, 4, 1);
    point_at(at, INPUT_MOVE, BUTTON_LEFT, 4, 2);
    pass_time(at, 0);
    assert_true(pane_moment(at->ed, 0).ended);
    assert_int_equal(editor_recording(at->ed, 0)->status, FP_STATUS_NO_PATH);
    assert_int_equal(at->ed->analysis.routes[0].state, ROUTE_FAILS);
    desk_close(at);
}

static void a_step_is_told_in_words_and_can_be_run_to(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    editor *ed = at->ed;
    new_level(at, FP_GRID_SQUARE, 4, 3);
    change_rules(ed, (fp_rules){.moves = 4, .straight = 10, .diagonal = 14});
    point_at(at, INPUT_MOVE, BUTTON_LEFT, 0, 1);
    press(at, 'o', 0);
    assert_int_equal(playback_step(ed), 1);
    press(at, 'c', 0);
    assert_int_equal(playback_step(ed), 2);
    assert_string_equal(
        frontier_narration(editor_frontier(ed, 0), editor_recording(ed, 0), ed->doc.level).text,
        "Took (0, 1): the lowest f, 10 + 40 = 50, and the newest of 2 that tie. Opened (1, 1), "
        "(0, 2). Skipped 1 neighbour: closed, or no cheaper this way.");
    point_at(at, INPUT_MOVE, BUTTON_LEFT, 3, 0);
    press(at, 'c', 0);
    assert_contains(ed->notice.text.text, "never closed");
    desk_close(at);
}

static void a_dearer_path_is_reported_beside_the_best(void **state) {
    (void)state;
    desk *at = desk_with(LEVELS "/ring-road.json");
    editor *ed = at->ed;
    press(at, 'd', 0);
    ed->panes[1].settings.algorithm = FP_ALGORITHM_ASTAR;
    ed->panes[1].settings.weight = 8;
    pass_time(at, 0);
    const verdict *verdicts = ed->analysis.verdicts;
    assert_int_equal(verdicts[0].best_path.count, 0);
    assert_true(verdicts[1].cost > verdicts[0].cost);
    assert_close(verdicts[1].best_cost, verdicts[0].cost);
    assert_true(verdicts[1].too_high.count > 0 &&
                verdicts[1].worst_estimate > verdicts[1].worst_truth);
    assert_int_equal(verdicts[1].expanded, editor_recording(ed, 1)->steps);
    desk_close(at);
}

static void the_repair_opens_a_path_in_one_undo_step(void **state) {
    (void)state;
    desk *at = desk_with(LEVELS "/blocked-tank.json");
    assert_contains(at->ed->analysis.diagnosed.summary.text, "tank");
    const size_t walls = wall_count(at);
    run_command(at, "Clear the cells that block");
    pass_time(at, 0);
    assert_int_equal(wall_count(at), walls - 1);
    assert_int_equal(editor_recording(at->ed, 0)->status, FP_STATUS_FOUND);
    press(at, 'z', WITH_CTRL);
    assert_false(document_is_modified(&at->ed->doc));
    desk_close(at);
}

static double shade(desk *at, int32_t x, int32_t y) {
    pass_time(at, 0);
    editor *ed = at->ed;
    const search_recording *recording = editor_recording(ed, 0);
    const shading_input asked = {recording->unit, recording, playback_step(ed),
                                 &ed->analysis.surveyed, ed->range_limit};
    return shading_at(ed->shading)->value(&asked, (fp_cell){x, y});
}

static void shadings_follow_edits(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    new_level(at, FP_GRID_SQUARE, 9, 9);
    change_shape(at->ed, "2x2");
    run_command(at, "Largest size");
    assert_close(shade(at, 4, 4), 9);
    click(at, 6, 4);
    assert_close(shade(at, 4, 4), 3);
    run_command(at, "Where it can stand");
    assert_close(shade(at, 4, 4), 1);
    assert_true(shade(at, 5, 3) < 0);
    run_command(at, "What it can reach");
    assert_close(shade(at, 4, 0), 4);
    at->ed->range_limit = 3;
    assert_true(shade(at, 4, 0) < 0);
    run_command(at, "Heat map of order");
    assert_close(shade(at, 1, 1), 2);
    desk_close(at);
}

static void long_work_is_sliced_and_can_be_stopped(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    editor *ed = at->ed;
    new_level(at, FP_GRID_SQUARE, 900, 900);
    editor_override_search(ed, fp_default_search(FP_ALGORITHM_DIJKSTRA));
    assert_true(editor_tick(ed, 0, 0) == 0);
    press(at, KEY_ESCAPE, 0);
    const uint32_t steps = playback_total(ed);
    pass_time(at, 1);
    assert_int_equal(playback_total(ed), steps);
    assert_false(playback_is_whole(ed));
    press(at, KEY_END, 0);
    pass_time(at, 0);
    assert_int_equal(playback_step(ed), 900 * 900);
    assert_true(ed->analysis.verdicts[0].ready);
    desk_close(at);
}

static void a_long_path_is_not_read_in_every_frame_while_its_search_runs(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    editor *ed = at->ed;
    search_pane *pane = &ed->panes[0];
    new_level(at, FP_GRID_SQUARE, 8000, 1);
    pane->was_long = true; /* or the next search would get a head start by the clock */
    editor_override_search(ed, fp_default_search(FP_ALGORITHM_DIJKSTRA));
    editor_update(ed);
    while (pane->recording.steps < 6000) {
        recording_extend(&pane->recording, 0);
        editor_update(ed);
    }
    assert_in_range(pane->path_so_far.count, 2000, 2500);
    ed->searches_stopped = true;
    editor_update(ed);
    assert_int_equal(pane->path_so_far.count, pane->recording.steps);
    desk_close(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_step_is_the_engine_s_own_and_the_list_predicts_the_next),
        cmocka_unit_test(a_past_step_has_the_rounds_that_it_had_then),
        cmocka_unit_test(the_keys_play_and_step),
        cmocka_unit_test(an_edit_restarts_the_search_unless_it_had_ended),
        cmocka_unit_test(a_step_is_told_in_words_and_can_be_run_to),
        cmocka_unit_test(a_dearer_path_is_reported_beside_the_best),
        cmocka_unit_test(the_repair_opens_a_path_in_one_undo_step),
        cmocka_unit_test(shadings_follow_edits),
        cmocka_unit_test(long_work_is_sliced_and_can_be_stopped),
        cmocka_unit_test(a_long_path_is_not_read_in_every_frame_while_its_search_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
