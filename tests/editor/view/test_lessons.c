/* What a teacher and a student do: presenting, predicting, and reading the numbers. */
#include "edits/map.h"
#include "edits/panes.h"
#include "files/opening.h"
#include "search/narration.h"
#include "search/variants.h"
#include "update/playback.h"
#include "update/update.h"
#include "user.h"

#include <level/route.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char field[] =
    "{\"footpath\": 1, \"moves\": 4, \"map\": [\"......\", \"......\", \"......\", \"......\"],"
    " \"routes\": [{\"name\": \"across\", \"start\": [1, 1], \"goal\": [4, 3]}]}";

static int open_field(void **state) {
    *state = user_start(NULL);
    user_open_text(*state, "field.json", field);
    return 0;
}

static int stop(void **state) {
    user_stop(*state);
    return 0;
}

static void guess(user *at, int32_t x, int32_t y) {
    user_look(at);
    user_click_at(at, user_cell(at, x, y, 0, 0));
}

static void a_prediction_is_told_why_it_is_right_wrong_or_a_tie(void **state) {
    user *at = *state;
    user_key(at, 'p', 0);
    assert_sees(at, "Step 0 of");
    guess(at, 5, 0);
    assert_sees(at, "No. (5, 0) is not open");
    guess(at, 1, 1);
    assert_sees(at, "Right.");
    assert_sees(at, "The list is hidden");
    guess(at, 1, 1);
    assert_sees(at, "No. (1, 1) is closed");
    guess(at, 0, 1);
    assert_sees(at, "No. (0, 1) is open with 1 + 6 = 7");
    assert_sees(at, "Step 1 of");
    guess(at, 2, 1);
    assert_sees(at, "A tie: (2, 1)");
    assert_sees(at, "Took (1, 2)");
    assert_sees(at, "2 of 5");
    assert_int_equal(fp_map_count(user_level(at)->map, FP_WALL), 0);
}

static void a_route_keeps_its_search_in_a_file_and_in_a_sample(void **state) {
    user *at = *state;
    user_key(at, 'n', 0);
    user_key(at, 's', WITH_CTRL);
    user_open(at, LEVELS "/trap.json");
    assert_does_not_see(at, "Dijkstra sorts");
    user_open(at, "field.json");
    assert_sees(at, "Dijkstra sorts");

    editor *ed = app_editor(at->program);
    request_open(ed, INTENT_SAMPLE, LEVELS "/trap.json");
    for (int next = 0; next < 3; next++) {
        user_key(at, 'n', 0);
    }
    assert_sees(at, "Oldest first");
    assert_true(editor_is_unsaved(ed));
    user_key(at, 's', WITH_CTRL);
    user_key(at, KEY_ENTER, 0);
    user_look(at);
    fp_level *saved = load("trap.json");
    assert_true(saved->routes[0].has_search);
    assert_int_equal(saved->routes[0].search.algorithm, FP_ALGORITHM_BFS);
    fp_level_destroy(saved);
}

static void shown_sums_add_up_and_ties_look_alike(void **state) {
    (void)state;
    for (int diagonals = 0; diagonals < 12; diagonals++) {
        for (int behind = 0; behind <= diagonals; behind++) {
            fp_node node = {.g = 1 + behind * sqrt(2), .h = 3 + (diagonals - behind) * sqrt(2)};
            node.f = node.g + node.h;
            const shown_sum tenths = rounded_sum(&node, 10);
            assert_close(tenths.g + tenths.h, round((4 + diagonals * sqrt(2)) * 10) / 10);
            assert_close(tenths.g + tenths.h, tenths.f);
            assert_true(fabs(tenths.h - node.h) < 0.1);
        }
    }
    const search_recording star = {0};
    assert_string_equal(
        sort_key_text(&star, &(fp_node){.g = 1 + sqrt(2), .h = 2 + sqrt(2), .f = 3 + 2 * sqrt(2)})
            .text,
        "2.41 + 3.42 = 5.83");
}

static void greedy_shows_h_alone_and_does_not_blame_the_estimate(void **state) {
    user *at = *state;
    user_open(at, LEVELS "/4-a-star.json");
    user_key(at, 'n', 0);
    user_key(at, 'n', 0);
    assert_sees(at, "Not the cheapest");
    assert_sees(at, "Greedy");
    assert_does_not_see(at, "too high");
    assert_string_equal(user_text_near(user_find_beside(at, "cell", 0), 3), "h");
    assert_int_equal(app_editor(at->program)->analysis.verdicts[0].too_high.count, 0);
}

static bool is_lit(user *at, const char *line) {
    const vertex middle = user_find(at, line);
    return user_pixel(at, (vertex){middle.x, middle.y - 7}) != at->colors.window.panel;
}

static void the_code_and_the_closed_list_follow_the_step(void **state) {
    user *at = *state;
    user_click(at, "Code");
    assert_true(is_lit(at, "if it is at the goal: return its path"));
    user_key(at, KEY_HOME, 0);
    assert_true(is_lit(at, "open the start"));
    assert_false(is_lit(at, "if it is new: open it"));
    user_key(at, KEY_RIGHT, 0);
    user_key(at, KEY_RIGHT, 0);
    assert_false(is_lit(at, "open the start"));
    assert_true(is_lit(at, "if it is new: open it"));
    user_click(at, "Closed 2");
    assert_true(user_find(at, "1, 2").y < user_find(at, "1, 1").y);
}

static void show_step(user *at, uint32_t step) {
    playback_seek(app_editor(at->program), step);
    user_look(at);
}

/* Beside its number. */
static rgb mark_color(user *at, int32_t x, int32_t y) {
    return user_pixel(at, user_cell(at, x, y, -0.32, -0.1));
}

static void two_searches_say_why_they_go_on_after_they_meet(void **state) {
    user *at = *state;
    user_open(at, LEVELS "/8-bidirectional.json");
    assert_sees(at, "first met at step 9");
    user_click(at, "Code");
    show_step(at, 8);
    assert_does_not_see(at, "They go on");
    assert_false(is_lit(at, "if both have reached it: they meet"));
    assert_int_equal(mark_color(at, 1, 4), at->colors.closed);
    assert_int_equal(mark_color(at, 0, 4), at->colors.open);
    assert_int_equal(mark_color(at, 5, 4), at->colors.back_closed);
    assert_int_equal(mark_color(at, 6, 3), at->colors.back_open);
    show_step(at, 9);
    assert_sees(at, "They meet at (3, 4)");
    assert_true(is_lit(at, "if both have reached it: they meet"));
    assert_string_equal(meeting_status(editor_recording(app_editor(at->program), 0), 12).text,
                        "The best path so far costs 10. They go on, as one not yet found could "
                        "cost just 8: the higher of the two lowest f.");
}

static void the_quiz_says_whose_turn_it_is(void **state) {
    user *at = *state;
    user_open(at, LEVELS "/8-bidirectional.json");
    user_key(at, 'p', 0);
    guess(at, 6, 4);
    assert_sees(at, "No. (6, 4) belongs to");
    guess(at, 2, 4);
    assert_sees(at, "Right.");
    guess(at, 3, 4);
    assert_sees(at, "No. (3, 4) belongs to");
    guess(at, 6, 4);
    assert_sees(at, "2 of 4");
}

static void jump_points_show_their_scans_on_hexes_too(void **state) {
    user *at = *state;
    user_open(at, LEVELS "/7-jump-points.json");
    user_click(at, "Hex");
    show_step(at, 1);
    assert_sees(at, "Scanned");
    const editor *ed = app_editor(at->program);
    assert_non_null(strstr(
        frontier_narration(editor_frontier(ed, 0), editor_recording(ed, 0), ed->doc.level).text,
        " lines, "));
    user_key(at, KEY_END, 0);
    assert_sees(at, "No path is cheaper");
}

static void theta_tells_its_lines_and_is_compared_by_length(void **state) {
    user *at = *state;
    editor *ed = app_editor(at->program);
    user_open(at, LEVELS "/9-theta-star.json");
    assert_sees(at, "14.32 cells long");
    size_t outcomes[FP_SLIDE_TAKEN + 1] = {0};
    const search_recording *recording = editor_recording(ed, 0);
    for (uint32_t step = 1; step < recording->steps; step++) {
        const slide_tests tests = slides_tested(recording, step);
        for (size_t i = 0; i < tests.count; i++) {
            const fp_pose parent = recording_node(recording, tests.ends[i], step).node.parent;
            assert_int_equal(same_pose(parent, tests.from), tests.outcomes[i] == FP_SLIDE_TAKEN);
            outcomes[tests.outcomes[i]]++;
        }
    }
    assert_true(outcomes[FP_SLIDE_TAKEN] > 20 && outcomes[FP_SLIDE_BLOCKED] > 5);
    show_step(at, 2);
    assert_non_null(
        strstr(frontier_narration(editor_frontier(ed, 0), recording, ed->doc.level).text,
               "The line from its parent (0, 7) is clear to (2, 6), (2, 7), (2, 8), which take "
               "that parent."));
    add_pane(ed);
    user_key(at, KEY_END, 0);
    assert_sees(at, "Length");
    assert_sees(at, "15.07");
    assert_does_not_see(at, "Not the cheapest");
}

static void presenting_leaves_a_large_map_and_the_sentence(void **state) {
    user *at = *state;
    change_size(app_editor(at->program), 16, 10, (fp_cell){0, 0});
    user_key(at, KEY_F11, 0);
    user_key(at, KEY_HOME, 0);
    user_key(at, KEY_RIGHT, 0);
    assert_does_not_see(at, "TERRAIN");
    assert_sees(at, "Took (1, 1)");
    assert_true(user_cell(at, 1, 0, 0, 0).x - user_cell(at, 0, 0, 0, 0).x >= 52);
    assert_string_equal(user_text_near(user_cell(at, 2, 1, 0, 0.21), 6), "1+4");
    user_key(at, KEY_ESCAPE, 0);
    assert_sees(at, "TERRAIN");
}

static void the_scale_says_where_it_has_stopped(void **state) {
    user *at = *state;
    for (int step = 0; step < 4; step++) {
        user_key(at, '+', WITH_CTRL);
    }
    assert_sees(at, "Interface at 133%");
    user_key(at, '-', WITH_CTRL);
    assert_sees(at, "Interface at 125%.");
}

static void a_larger_unit_moves_its_start_onto_the_map_in_the_same_step(void **state) {
    user *at = *state;
    user_key(at, 's', 0);
    guess(at, 0, 0);
    user_click(at, "4×4");
    assert_sees(at, "has moved to (1, 1)");
    assert_int_equal(user_level(at)->routes[0].start.cell.x, 1);
    user_key(at, 'z', WITH_CTRL);
    assert_int_equal(user_level(at)->routes[0].start.cell.x, 0);
    assert_string_equal(user_level(at)->units[0].shape_name, "1x1");
}

static void the_screen_has_none_of_the_engine_s_jargon(void **state) {
    static const char *const words[] = {"pose",   "nchor", "wept",    "ctile", "odd-r",
                                        "even-q", "isc",   "xpanded", "Exact", "euristic"};
    static const char *const levels[] = {LEVELS "/harbour.json", LEVELS "/sofa.json",
                                         LEVELS "/giant.json", LEVELS "/blocked-tank.json"};
    static const int keys[] = {KEY_END, KEY_HOME, 'w', KEY_PAGE_DOWN, 'w'};
    user *at = *state;
    for (size_t i = 0; i < COUNT(levels) * COUNT(keys); i++) {
        if (i % COUNT(keys) == 0) {
            user_open(at, levels[i / COUNT(keys)]);
        }
        user_key(at, keys[i % COUNT(keys)], 0);
        user_look(at);
        for (size_t word = 0; word < COUNT(words); word++) {
            if (user_last_saw(words[word])) {
                fail_msg("%s shows \"%s\"", levels[i / COUNT(keys)], words[word]);
            }
        }
    }
}

#define IN_FIELD(test) cmocka_unit_test_setup_teardown(test, open_field, stop)

static void three_searches_stand_in_a_row_if_the_map_is_then_larger(void **state) {
    user *at = *state;
    user_key(at, 'd', 0);
    user_key(at, 'd', WITH_SHIFT);
    user_key(at, KEY_F11, 0);
    user_key(at, KEY_HOME, 0);
    const vertex third = user_find(at, "Step 0");
    assert_true(third.x > 1100 && third.y < 40);
    user_key(at, KEY_F11, 0);
    assert_true(user_find(at, "Step 0").y > 200);
}

static void a_right_last_answer_is_told_so_even_on_a_dear_path(void **state) {
    user *at = *state;
    editor *ed = app_editor(at->program);
    user_open(at, LEVELS "/3-greedy.json");
    user_key(at, 'p', 0);
    playback_seek(ed, playback_total(ed) - 1);
    guess(at, 11, 5);
    assert_sees(at, "Right.");
    assert_reads(at, "Not the cheapest");
}

static void a_guess_where_the_unit_cannot_be_is_told_so(void **state) {
    user *at = *state;
    user_open_text(at, "tank.json",
                   "{\"footpath\": 2, \"map\": [\"......\", \"...#..\", \"......\", \"......\"],"
                   " \"units\": [{\"shape\": \"2x2\"}], \"routes\": [{\"start\": [0, 0],"
                   " \"goal\": [5, 3], \"blocked\": [[5, 0]]}]}");
    user_key(at, 'p', 0);
    guess(at, 3, 1);
    assert_reads(at, "(3, 1) is a wall");
    guess(at, 2, 1);
    assert_reads(at, "(2, 1) has no room for this unit");
    guess(at, 5, 0);
    assert_reads(at, "(5, 0) is impassable for this unit");
}

static void a_guess_is_not_marked_wrong_for_a_hidden_digit(void **state) {
    user *at = *state;
    editor *ed = app_editor(at->program);
    user_open_text(at, "near.json",
                   "{\"footpath\": 2, \"terrain\": {\",\": {\"cost\": 1.02}}, \"map\": [\",....\"],"
                   " \"routes\": [{\"start\": [1, 0], \"goal\": [4, 0], \"search\":"
                   " {\"algorithm\": \"dijkstra\"}}]}");
    user_key(at, 'p', 0);
    guess(at, 1, 0);
    guess(at, 0, 0);
    assert_reads(at, "Nearly: (0, 0) has 1.02, but another has 1.");
    assert_int_equal(ed->predict.guesses, 1);
}

static void small_cells_keep_the_tenths_of_a_diagonal(void **state) {
    user *at = *state;
    editor *ed = app_editor(at->program);
    for (int32_t width = 20; width <= 200; width *= 10) {
        adopt_level(ed, blank_level(FP_GRID_SQUARE, width, 20));
        ed->doc.level->routes[0].start.cell = (fp_cell){5, 5};
        change_search(ed, 0, fp_default_search(FP_ALGORITHM_DIJKSTRA));
        editor_look_at(ed, (point){5, 5});
        for (int size = width == 20 ? 22 : 27; size < 36; size += 2) {
            ed->camera.zoom = size;
            user_look(at);
            assert_string_equal(user_text_near(user_cell(at, 6, 6, 0, 0), 6), "1.4");
        }
    }
}

static void a_verdict_stays_with_its_pane(void **state) {
    user *at = *state;
    user_key(at, 'd', 0);
    user_key(at, 'p', 0);
    editor *ed = app_editor(at->program);
    predict_cell(ed, (fp_cell){5, 0});
    assert_sees(at, "No. (5, 0)");
    editor_choose_pane(ed, 0);
    assert_does_not_see(at, "No. (5, 0)");
}

static void the_next_route_is_never_compared_with_itself(void **state) {
    user *at = *state;
    const editor *ed = app_editor(at->program);
    user_open(at, LEVELS "/4-a-star.json");
    user_key(at, 'd', 0);
    user_look(at);
    user_key(at, KEY_PAGE_DOWN, 0);
    assert_int_equal(pane_settings(ed, 0).algorithm, FP_ALGORITHM_DIJKSTRA);
    assert_int_equal(pane_settings(ed, 1).algorithm, FP_ALGORITHM_ASTAR);
    user_look(at);
    user_open(at, LEVELS "/4-a-star.json");
    assert_int_equal(pane_settings(ed, 0).algorithm, FP_ALGORITHM_ASTAR);
    assert_int_equal(pane_settings(ed, 1).algorithm, FP_ALGORITHM_DIJKSTRA);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FIELD(a_prediction_is_told_why_it_is_right_wrong_or_a_tie),
        IN_FIELD(a_right_last_answer_is_told_so_even_on_a_dear_path),
        IN_FIELD(a_guess_where_the_unit_cannot_be_is_told_so),
        IN_FIELD(a_guess_is_not_marked_wrong_for_a_hidden_digit),
        IN_FIELD(small_cells_keep_the_tenths_of_a_diagonal),
        IN_FIELD(a_verdict_stays_with_its_pane),
        IN_FIELD(the_next_route_is_never_compared_with_itself),
        IN_FIELD(a_route_keeps_its_search_in_a_file_and_in_a_sample),
        cmocka_unit_test(shown_sums_add_up_and_ties_look_alike),
        IN_FIELD(greedy_shows_h_alone_and_does_not_blame_the_estimate),
        IN_FIELD(the_code_and_the_closed_list_follow_the_step),
        IN_FIELD(two_searches_say_why_they_go_on_after_they_meet),
        IN_FIELD(the_quiz_says_whose_turn_it_is),
        IN_FIELD(jump_points_show_their_scans_on_hexes_too),
        IN_FIELD(theta_tells_its_lines_and_is_compared_by_length),
        IN_FIELD(presenting_leaves_a_large_map_and_the_sentence),
        IN_FIELD(three_searches_stand_in_a_row_if_the_map_is_then_larger),
        IN_FIELD(the_scale_says_where_it_has_stopped),
        IN_FIELD(a_larger_unit_moves_its_start_onto_the_map_in_the_same_step),
        IN_FIELD(the_screen_has_none_of_the_engine_s_jargon)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
