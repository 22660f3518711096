/* Saving, exporting and reloading: no file is replaced and no change is lost without a question. */
#include "desk.h"
#include "edits/routes.h"
#include "files/opening.h"
#include "files/recovery.h"
#include "state/interaction.h"
#include "state/state.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char first_version[] = "{\"footpath\": 1, \"map\": [\"....\", \"....\"]}";
static const char their_version[] = "{\"footpath\": 1, \"map\": [\"####\", \"....\"]}";

static desk *desk_with_file(const char *path, const char *state_folder) {
    desk *at = desk_open(state_folder);
    write_text(path, first_version);
    request_open(at->ed, INTENT_OPEN, path);
    pass_time(at, 1);
    return at;
}

static void assert_save_asks(desk *at, const char *path, const char *held) {
    press(at, 's', WITH_CTRL);
    assert_int_equal(at->ed->prompt.kind, PROMPT_WOULD_LOSE);
    assert_file_holds(path, held);
}

static size_t walls_in(const char *path) {
    fp_level *level = load(path);
    const size_t count = fp_map_count(level->map, FP_WALL);
    fp_level_destroy(level);
    return count;
}

static void saving_and_reopening_keep_the_level(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    new_level(at, FP_GRID_HEX_EVEN_Q, 8, 6);
    click(at, 3, 3);
    char *painted = level_text(at->ed->doc.level);
    press(at, 's', WITH_CTRL);
    type_file_name(at, "港 é");
    assert_false(document_is_modified(&at->ed->doc));
    assert_file_holds("港 é.json", painted);
    press(at, 'z', WITH_CTRL);
    assert_true(document_is_modified(&at->ed->doc));
    press(at, 'y', WITH_CTRL);
    assert_false(document_is_modified(&at->ed->doc));

    new_level(at, FP_GRID_SQUARE, 3, 3);
    run_command(at, "港 é.json");
    assert_level_is(at->ed->doc.level, painted);
    free(painted);
    desk_close(at);
}

static void unsaved_work_is_never_dropped_without_asking(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    editor *ed = at->ed;
    click(at, 9, 9);
    press(at, 'q', WITH_CTRL);
    reply(at, ANSWER_CANCEL);
    assert_false(ed->quitting);
    request_open(ed, INTENT_OPEN, LEVELS "/trap.json");
    reply(at, ANSWER_YES);
    editor_close_dialog(ed);
    assert_int_equal(wall_count(at), 1);

    write_text("broken.json", "{\"footpath\": 1, \"map\": [\"..\", \".x\"]}");
    request_open(ed, INTENT_OPEN, "broken.json");
    reply(at, ANSWER_NO);
    assert_contains(ed->prompt.text.text, "broken.json");
    assert_true(document_is_modified(&ed->doc));

    press(at, 'q', WITH_CTRL);
    reply(at, ANSWER_YES);
    type_file_name(at, "broken.json");
    assert_int_equal(ed->prompt.kind, PROMPT_OVERWRITE);
    assert_false(ed->quitting);
    reply(at, ANSWER_YES);
    assert_true(ed->quitting);
    fp_level *saved = load("broken.json");
    assert_int_equal(fp_map_count(saved->map, FP_WALL), 1);
    fp_level_destroy(saved);
    desk_close(at);
}

static void a_failed_save_says_why_and_stays_unsaved(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    assert_int_equal(mkdir("gone", 0700), 0);
    press(at, 's', WITH_CTRL);
    type_file_name(at, "gone/level.json");
    assert_int_equal(unlink("gone/level.json") | rmdir("gone"), 0);
    click(at, 9, 9);
    press(at, 'q', WITH_CTRL);
    reply(at, ANSWER_YES);
    assert_contains(at->ed->prompt.text.text, "gone/level.json");
    assert_true(document_is_modified(&at->ed->doc));
    assert_false(at->ed->quitting);
    desk_close(at);
}

static void an_imported_file_is_not_overwritten_and_an_export_is_not_a_save(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    write_text("digits.txt", "My map\n5000\n0009\n");
    request_open(at->ed, INTENT_OPEN, "digits.txt");
    click(at, 2, 0);
    press(at, 's', WITH_CTRL);
    assert_string_equal(at->ed->dialog.files.name.text, "digits.json");
    type_file_name(at, "other.map");
    assert_int_equal(access("other.map", F_OK), 0);
    assert_true(document_is_modified(&at->ed->doc));
    assert_file_holds("digits.txt", "My map\n5000\n0009\n");
    desk_close(at);
}

static void a_file_that_changes_on_disk_is_reloaded(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    write_text("watched.txt", "5000\n0009\n");
    request_open(at->ed, INTENT_OPEN, "watched.txt");
    write_text("watched.txt", "50100\n00009\n");
    pass_time(at, 2);
    assert_int_equal(wall_count(at), 1);
    assert_false(document_is_modified(&at->ed->doc));

    click(at, 1, 0);
    write_text("watched.txt", "501110\n000009\n");
    pass_time(at, 2);
    assert_int_equal(at->ed->prompt.kind, PROMPT_RELOAD);
    assert_int_equal(wall_count(at), 2);
    reply(at, ANSWER_YES);
    assert_int_equal(wall_count(at), 3);
    press(at, 'z', WITH_CTRL);
    assert_int_equal(wall_count(at), 2);
    desk_close(at);
}

static void a_recovered_level_does_not_replace_a_newer_file(void **state) {
    (void)state;
    desk *at = desk_with_file("crash.json", "state");
    click(at, 1, 1);
    desk_close(at);
    write_text("crash.json", their_version);
    at = desk_open("state");
    offer_recovery(at->ed);
    request_recovery(at->ed, at->ed->recovery.leftovers[0].folder.text);
    pass_time(at, 2);
    assert_int_equal(wall_count(at), 1);
    assert_save_asks(at, "crash.json", their_version);
    desk_close(at);
}

static void a_save_looks_at_the_disk_and_offers_a_copy(void **state) {
    (void)state;
    desk *at = desk_with_file("race.json", NULL);
    click(at, 1, 1);
    write_text("race.json", their_version);
    assert_save_asks(at, "race.json", their_version);
    reply(at, ANSWER_CANCEL);
    assert_save_asks(at, "race.json", their_version);
    reply(at, ANSWER_YES);
    assert_string_equal(at->ed->dialog.files.name.text, "race-2.json");
    type_file_name(at, "race-2.json");
    assert_file_holds("race.json", their_version);
    assert_int_equal(walls_in("race-2.json"), 1);
    assert_false(editor_is_unsaved(at->ed));
    desk_close(at);
}

static void only_the_version_that_was_asked_about_is_replaced(void **state) {
    (void)state;
    desk *at = desk_with_file("twice.json", NULL);
    click(at, 1, 1);
    write_text("twice.json", their_version);
    assert_save_asks(at, "twice.json", their_version);
    write_text("twice.json", "changed again");
    reply(at, ANSWER_NO);
    assert_int_equal(at->ed->prompt.kind, PROMPT_WOULD_LOSE);
    assert_file_holds("twice.json", "changed again");
    reply(at, ANSWER_NO);
    assert_int_equal(walls_in("twice.json"), 1);
    click(at, 2, 1);
    press(at, 's', WITH_CTRL);
    assert_int_equal(walls_in("twice.json"), 2);
    desk_close(at);
}

static void saving_from_the_quit_prompt_asks_too(void **state) {
    (void)state;
    desk *at = desk_with_file("quit.json", NULL);
    click(at, 1, 1);
    press(at, 'q', WITH_CTRL);
    write_text("quit.json", their_version);
    reply(at, ANSWER_YES);
    assert_file_holds("quit.json", their_version);
    assert_false(at->ed->quitting);
    reply(at, ANSWER_YES);
    type_file_name(at, "mine.json");
    assert_true(at->ed->quitting);
    assert_int_equal(walls_in("mine.json"), 1);
    desk_close(at);
}

static void a_failed_reload_guards_the_file_and_ends_when_it_is_mended(void **state) {
    (void)state;
    static const char conflict[] = "<<<<<<< HEAD\n";
    desk *at = desk_with_file("merge.json", NULL);
    write_text("merge.json", conflict);
    pass_time(at, 2);
    assert_int_equal(at->ed->prompt.kind, PROMPT_RELOAD_FAILED);
    write_text("merge.json", their_version);
    pass_time(at, 2);
    assert_int_equal(at->ed->prompt.kind, PROMPT_NONE);
    assert_int_equal(wall_count(at), 4);
    assert_false(editor_is_unsaved(at->ed));

    write_text("merge.json", conflict);
    pass_time(at, 2);
    reply(at, ANSWER_YES);
    assert_true(editor_is_unsaved(at->ed));
    assert_save_asks(at, "merge.json", conflict);
    desk_close(at);
}

static void keeping_mine_is_not_saved_even_after_undo(void **state) {
    (void)state;
    desk *at = desk_with_file("keep.json", NULL);
    click(at, 1, 1);
    write_text("keep.json", their_version);
    pass_time(at, 2);
    assert_int_equal(at->ed->prompt.kind, PROMPT_RELOAD);
    reply(at, ANSWER_CANCEL);
    press(at, 'z', WITH_CTRL);
    pass_time(at, 2);
    assert_int_equal(wall_count(at), 0);
    assert_true(editor_is_unsaved(at->ed));
    assert_save_asks(at, "keep.json", their_version);
    desk_close(at);
}

static void an_export_does_not_propose_or_quietly_replace_its_source(void **state) {
    (void)state;
    static const char town[] =
        "<map orientation=\"orthogonal\" width=\"2\" height=\"1\" tilewidth=\"8\" tileheight=\"8\">"
        "<layer name=\"art\" width=\"2\" height=\"1\"><data encoding=\"csv\">1,1</data></layer>"
        "<layer name=\"walls\" width=\"2\" height=\"1\"><data "
        "encoding=\"csv\">0,1</data></layer></map>";
    desk *at = desk_open(NULL);
    write_text("town.tmx", town);
    request_open(at->ed, INTENT_OPEN, "town.tmx");
    run_command(at, "Export for Tiled");
    assert_string_equal(at->ed->dialog.files.name.text, "town-2.tmx");
    type_file_name(at, "town.tmx");
    assert_int_equal(at->ed->prompt.kind, PROMPT_OVERWRITE);
    reply(at, ANSWER_CANCEL);
    assert_file_holds("town.tmx", town);
    type_file_name(at, "town-2.tmx");

    run_command(at, "Export for Tiled");
    type_file_name(at, "town-2.tmx");
    assert_int_equal(at->ed->prompt.kind, PROMPT_OVERWRITE);
    reply(at, ANSWER_CANCEL);

    write_text("walls.png", "a map");
    type_file_name(at, "walls.png");
    assert_int_equal(at->ed->prompt.kind, PROMPT_ALERT);
    assert_contains(at->ed->prompt.text.text, "may be a map");
    desk_close(at);
}

static void set_option(fp_overrides *overrides, const char *name, const char *value) {
    for (size_t i = 0; i < FP_OVERRIDE_COUNT; i++) {
        if (strcmp(fp_override_name(i), name) == 0) {
            overrides->values[i] = value;
        }
    }
}

static void options_that_change_the_level_are_an_edit(void **state) {
    (void)state;
    static const char *const options[][2] = {
        {"shape", "2x2"}, {"goal", "5,5"},       {"start", "1,1"},     {"grid", "hex-odd-r"},
        {"moves", "4"},   {"corners", "always"}, {"arrive", "anchor"}, {"algo", "bfs"}};
    fp_level *level = load(LEVELS "/trap.json");
    char *plain = level_text(level);
    for (size_t i = 0; i < COUNT(options); i++) {
        desk *at = desk_open(NULL);
        fp_overrides overrides = {0};
        fp_message message = {""};
        set_option(&overrides, options[i][0], options[i][1]);
        assert_true(open_first_level(at->ed, LEVELS "/trap.json", false, &overrides, &message));
        assert_int_equal(editor_is_unsaved(at->ed), i + 1 < COUNT(options));
        press(at, 'z', WITH_CTRL);
        assert_level_is(at->ed->doc.level, plain);
        assert_false(editor_is_unsaved(at->ed));
        desk_close(at);
    }
    free(plain);
    fp_level_destroy(level);
}

static void a_legend_option_is_an_edit_of_a_linked_level(void **state) {
    (void)state;
    write_text("maze.txt", "#.~\n...\n");
    write_text("maze.json", "{\"footpath\": 2, \"source\": {\"file\": \"maze.txt\"}}");
    desk *at = desk_open(NULL);
    fp_overrides overrides = {0};
    fp_message message = {""};
    set_option(&overrides, "floor-tiles", "#");
    assert_true(open_first_level(at->ed, "maze.json", false, &overrides, &message));
    pass_time(at, 0);
    assert_int_equal(wall_count(at), 0);
    assert_true(editor_is_unsaved(at->ed));
    press(at, 'z', WITH_CTRL);
    assert_int_equal(wall_count(at), 1);
    assert_false(editor_is_unsaved(at->ed));
    desk_close(at);
}

static void choosing_an_algorithm_is_an_edit_of_any_kind_of_level(void **state) {
    (void)state;
    write_text("search.txt", "5000\n0009\n");
    const intent ways[] = {{.kind = INTENT_SAMPLE, .path = {LEVELS "/trap.json"}},
                           {.kind = INTENT_OPEN, .path = {LEVELS "/trap.json"}},
                           {.kind = INTENT_OPEN, .path = {"search.txt"}},
                           {.kind = INTENT_NEW, .width = 9, .height = 9}};
    for (size_t i = 0; i < COUNT(ways); i++) {
        desk *at = desk_open(NULL);
        request_intent(at->ed, &ways[i]);
        run_command(at, "Next algorithm");
        assert_true(editor_is_unsaved(at->ed));
        assert_int_equal(editor_route(at->ed)->search.algorithm, FP_ALGORITHM_DIJKSTRA);
        press(at, 'z', WITH_CTRL);
        assert_false(editor_is_unsaved(at->ed));
        assert_int_equal(pane_settings(at->ed, 0).algorithm, FP_ALGORITHM_ASTAR);
        desk_close(at);
    }
}

static void an_algorithm_chosen_before_any_route_goes_to_the_first(void **state) {
    (void)state;
    desk *at = desk_with_file("bare.json", NULL);
    run_command(at, "Next algorithm");
    assert_false(editor_is_unsaved(at->ed));
    run_command(at, "Add a route");
    assert_int_equal(editor_route(at->ed)->search.algorithm, FP_ALGORITHM_DIJKSTRA);
    desk_close(at);
}

static void a_pasted_digit_map_never_takes_the_file_s_place(void **state) {
    (void)state;
    desk *at = desk_with_file("paste.json", NULL);
    desk_clipboard(at).write(at, "100");
    press(at, 'v', WITH_CTRL);
    reply(at, ANSWER_CANCEL);
    assert_false(editor_is_unsaved(at->ed));

    point_at(at, INPUT_MOVE, BUTTON_LEFT, 2, 1);
    press(at, 'v', WITH_CTRL);
    reply(at, ANSWER_NO);
    assert_int_equal(kind_at(at, 1, 1), FP_WALL);
    press(at, KEY_ESCAPE, 0);

    press(at, 'v', WITH_CTRL);
    reply(at, ANSWER_YES);
    assert_int_equal(fp_map_width(at->ed->doc.level->map), 3);
    press(at, 's', WITH_CTRL);
    assert_string_equal(at->ed->dialog.files.name.text, "untitled.json");
    assert_file_holds("paste.json", first_version);
    desk_close(at);
}

static void escape_never_loses_a_selection_s_move(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    new_level(at, FP_GRID_SQUARE, 20, 20);
    click(at, 2, 2);
    press(at, 'm', 0);
    drag(at, 2, 2, 3, 3);
    drag(at, 2, 2, 8, 8);
    point_at(at, INPUT_PRESS, BUTTON_LEFT, 8, 8);
    point_at(at, INPUT_MOVE, BUTTON_LEFT, 12, 12);
    press(at, KEY_ESCAPE, 0);
    assert_int_equal(kind_at(at, 8, 8), FP_WALL);
    press(at, KEY_ESCAPE, 0);
    assert_int_equal(kind_at(at, 2, 2), FP_WALL);
    press(at, 'y', WITH_CTRL);
    assert_int_equal(kind_at(at, 8, 8), FP_WALL);
    assert_int_equal(wall_count(at), 1);
    desk_close(at);
}

static void choosing_a_unit_to_edit_leaves_the_route_alone(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    run_command(at, "Add a unit");
    change_shape(at->ed, "3x3");
    editor_choose_unit(at->ed, 0);
    editor_choose_unit(at->ed, 1);
    assert_string_equal(at->ed->doc.level->units[1].shape_name, "3x3");
    assert_int_equal(editor_route(at->ed)->unit, 0);
    assert_int_equal(pane_unit(at->ed, 0), 0);
    desk_close(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_and_reopening_keep_the_level),
        cmocka_unit_test(unsaved_work_is_never_dropped_without_asking),
        cmocka_unit_test(a_failed_save_says_why_and_stays_unsaved),
        cmocka_unit_test(an_imported_file_is_not_overwritten_and_an_export_is_not_a_save),
        cmocka_unit_test(a_file_that_changes_on_disk_is_reloaded),
        cmocka_unit_test(a_recovered_level_does_not_replace_a_newer_file),
        cmocka_unit_test(a_save_looks_at_the_disk_and_offers_a_copy),
        cmocka_unit_test(only_the_version_that_was_asked_about_is_replaced),
        cmocka_unit_test(saving_from_the_quit_prompt_asks_too),
        cmocka_unit_test(a_failed_reload_guards_the_file_and_ends_when_it_is_mended),
        cmocka_unit_test(keeping_mine_is_not_saved_even_after_undo),
        cmocka_unit_test(an_export_does_not_propose_or_quietly_replace_its_source),
        cmocka_unit_test(options_that_change_the_level_are_an_edit),
        cmocka_unit_test(a_legend_option_is_an_edit_of_a_linked_level),
        cmocka_unit_test(choosing_an_algorithm_is_an_edit_of_any_kind_of_level),
        cmocka_unit_test(an_algorithm_chosen_before_any_route_goes_to_the_first),
        cmocka_unit_test(a_pasted_digit_map_never_takes_the_file_s_place),
        cmocka_unit_test(escape_never_loses_a_selection_s_move),
        cmocka_unit_test(choosing_a_unit_to_edit_leaves_the_route_alone),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
