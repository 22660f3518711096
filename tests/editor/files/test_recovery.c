/* Recovery copies, the list of left-over work, and the preferences. */
#include "desk.h"
#include "files/opening.h"
#include "files/recovery.h"
#include "state/interaction.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void recover_newest(desk *at) {
    assert_true(offer_recovery(at->ed));
    request_recovery(at->ed, at->ed->recovery.leftovers[0].folder.text);
}

static size_t recovered_walls(const char *state_folder) {
    desk *at = desk_open(state_folder);
    recover_newest(at);
    const size_t walls = wall_count(at);
    desk_close(at);
    return walls;
}

/* Leaves a copy of a new level with this many walls. */
static void leave_work(const char *state_folder, int32_t walls) {
    desk *at = desk_open(state_folder);
    drag(at, 1, 1, walls, 1);
    desk_close(at);
}

static void a_deleted_file_is_reported_and_quitting_asks(void **state) {
    (void)state;
    for (int seconds = 0; seconds <= 2; seconds += 2) {
        desk *at = desk_open("deleted");
        write_text("gone.json", "{\"footpath\": 1, \"map\": [\"#.#\"]}");
        request_open(at->ed, INTENT_OPEN, "gone.json");
        pass_time(at, 1);
        assert_int_equal(unlink("gone.json"), 0);
        pass_time(at, seconds);
        assert_int_equal(editor_is_unsaved(at->ed), seconds > 0);
        press(at, 'q', WITH_CTRL);
        assert_contains(at->ed->prompt.text.text, "deleted");
        reply(at, seconds > 0 ? ANSWER_CANCEL : ANSWER_YES);
        assert_int_equal(fp_file_exists("gone.json"), seconds == 0);
        desk_close(at);
    }
    assert_int_equal(recovered_walls("deleted"), 2);
}

static void an_editor_that_is_ended_keeps_its_last_edit(void **state) {
    (void)state;
    desk *at = desk_open("ended");
    click(at, 9, 9);
    pass_time(at, 0);
    click(at, 10, 9);
    desk_close(at);
    assert_int_equal(recovered_walls("ended"), 2);
}

static void edges_and_heights_are_recovered(void **state) {
    (void)state;
    desk *at = desk_open("hills");
    run_command(at, "Thin-walled maze");
    pass_time(at, 0);
    editor_confirm_dialog(at->ed);
    run_command(at, "Hills");
    pass_time(at, 0);
    editor_confirm_dialog(at->ed);
    assert_true(fp_map_has_edges(at->ed->doc.level->map));
    assert_true(fp_map_has_heights(at->ed->doc.level->map));
    char *left = level_text(at->ed->doc.level);
    desk_close(at);
    at = desk_open("hills");
    recover_newest(at);
    assert_level_is(at->ed->doc.level, left);
    free(left);
    desk_close(at);
}

static void a_dialog_s_preview_stays_out_of_the_copy(void **state) {
    (void)state;
    desk *at = desk_open("preview");
    click(at, 9, 9);
    pass_time(at, 0);
    run_command(at, "Noise");
    pass_time(at, 5);
    assert_true(wall_count(at) > 1);
    fp_level *copy = load(leftover_level_path(at->ed->recovery.own.path.text).text);
    assert_int_equal(fp_map_count(copy->map, FP_WALL), 1);
    fp_level_destroy(copy);
    desk_close(at);
}

static void a_folder_that_cannot_be_written_is_a_warning(void **state) {
    (void)state;
    static const char *const folders[] = {"a file/state", ""};
    write_text("a file", "");
    for (size_t i = 0; i < COUNT(folders); i++) {
        desk *at = desk_open(folders[i]);
        pass_time(at, 0);
        assert_string_equal(at->ed->prompt.title, "Recovery copies cannot be kept");
        reply(at, ANSWER_YES);
        click(at, 9, 9);
        pass_time(at, 5);
        assert_int_equal(at->ed->prompt.kind, PROMPT_NONE);
        assert_string_not_equal(at->ed->recovery.failure.text, "");
        desk_close(at);
    }
}

static void recovery_is_offered_after_a_warning(void **state) {
    (void)state;
    desk *at = desk_open("warned");
    click(at, 9, 9);
    desk_close(at);
    at = desk_open("warned");
    write_text("typo.json", "{\"footpath\": 1, \"map\": [\"..\"], \"Moves\": 4}");
    request_open(at->ed, INTENT_OPEN, "typo.json");
    offer_recovery(at->ed);
    assert_int_equal(at->ed->prompt.kind, PROMPT_ALERT);
    reply(at, ANSWER_YES);
    assert_int_equal(at->ed->dialog.kind, DIALOG_RECOVERY);
    desk_close(at);
}

static void work_is_recovered_but_not_from_an_editor_that_is_open(void **state) {
    (void)state;
    assert_int_equal(mkdir("state", 0700), 0);
    desk *first = desk_open("state");
    press(first, 's', WITH_CTRL);
    type_file_name(first, "origin.json");
    click(first, 9, 9);
    pass_time(first, 0);
    click(first, 10, 9);
    pass_time(first, 2.5);

    desk *second = desk_open("state");
    assert_false(offer_recovery(second->ed));
    click(second, 5, 5);
    pass_time(second, 3);
    press(second, 'q', WITH_CTRL);
    reply(second, ANSWER_NO);
    desk_close(second);
    desk_close(first);

    for (int start = 0; start < 3; start++) {
        desk *next = desk_open("state");
        assert_true(offer_recovery(next->ed));
        assert_int_equal(next->ed->recovery.leftover_count, 1);
        if (start > 0) {
            recover_newest(next);
        }
        assert_int_equal(wall_count(next), start == 0 ? 0 : 2);
        if (start == 2) {
            assert_string_equal(next->ed->file.title.text, "origin.json");
            press(next, 's', WITH_CTRL);
        }
        pass_time(next, 3);
        desk_close(next);
    }
    desk *last = desk_open("state");
    assert_false(offer_recovery(last->ed));
    desk_close(last);
}

static void a_recovered_level_with_no_file_keeps_its_name(void **state) {
    (void)state;
    desk *at = desk_open("named");
    request_open(at->ed, INTENT_SAMPLE, LEVELS "/trap.json");
    run_command(at, "Next algorithm");
    for (int start = 0; start < 2; start++) {
        desk_close(at);
        at = desk_open("named");
        recover_newest(at);
        assert_string_equal(at->ed->file.title.text, "trap.json");
        assert_string_equal(at->ed->file.path.text, "");
        assert_int_equal(pane_settings(at->ed, 0).algorithm, FP_ALGORITHM_DIJKSTRA);
    }
    desk_close(at);
}

static void recovering_asks_about_the_work_that_it_would_replace(void **state) {
    (void)state;
    leave_work("replaced", 3);
    desk *at = desk_open("replaced");
    click(at, 9, 9);
    pass_time(at, 3);
    recover_newest(at);
    assert_int_equal(at->ed->recovery.leftover_count, 1);
    assert_int_equal(at->ed->prompt.kind, PROMPT_UNSAVED);
    reply(at, ANSWER_CANCEL);
    assert_int_equal(wall_count(at), 1);
    recover_newest(at);
    reply(at, ANSWER_NO);
    assert_int_equal(wall_count(at), 3);
    run_command(at, "Recover unsaved work");
    assert_contains(at->ed->notice.text.text, "No unsaved work");
    desk_close(at);
}

static void a_stale_list_cannot_discard_what_another_editor_has_recovered(void **state) {
    (void)state;
    leave_work("shared", 2);
    desk *first = desk_open("shared");
    desk *second = desk_open("shared");
    assert_true(offer_recovery(first->ed));
    request_discard(first->ed, &first->ed->recovery.leftovers[0]);
    recover_newest(second);
    reply(first, ANSWER_YES);
    assert_contains(first->ed->prompt.text.text, "Another window");
    assert_int_equal(first->ed->dialog.kind, DIALOG_NONE);
    assert_int_equal(wall_count(second), 2);
    assert_true(fp_file_exists(leftover_level_path(second->ed->recovery.own.path.text).text));
    desk_close(first);
    desk_close(second);
}

static void a_damaged_copy_is_listed_and_kept(void **state) {
    (void)state;
    assert_int_equal(fp_folder_make("damaged/recovery/a"), FP_IO_OK);
    write_text("damaged/recovery/a/level.json", "{");
    desk *at = desk_open("damaged");
    recover_newest(at);
    assert_null(at->ed->recovery.leftovers[0].preview);
    assert_string_equal(at->ed->prompt.title, "Cannot recover");
    assert_file_holds("damaged/recovery/a/level.json", "{");
    desk_close(at);
}

static void a_large_map_gets_a_small_preview(void **state) {
    (void)state;
    desk *at = desk_open("large");
    new_level(at, FP_GRID_SQUARE, 1000, 300);
    document_paint(&at->ed->doc, (fp_cell){0, 0}, 500, FP_WALL);
    desk_close(at);
    at = desk_open("large");
    assert_true(offer_recovery(at->ed));
    const leftover *listed = &at->ed->recovery.leftovers[0];
    assert_int_equal(listed->width, 1000);
    assert_int_equal(fp_map_width(listed->preview->map), 125);
    assert_int_equal(fp_map_count(listed->preview->map, FP_WALL), 63);
    desk_close(at);
}

static void preferences_are_remembered_and_damage_is_ignored(void **state) {
    (void)state;
    preferences prefs;
    fp_message message = {""};
    write_text("preferences.json", "{\"window_width\": -5, \"speed\": 99, \"recent\": [3]}");
    preferences_load(&prefs, ".");
    assert_int_equal(prefs.window_width, 1400);
    assert_int_equal(prefs.speed, USUAL_SPEED);
    prefs.window_width = 1111;
    prefs.light_theme = true;
    for (int i = 0; i < 20; i++) {
        preferences_add_recent(&prefs, (char[]){'/', (char)('a' + i % 10), '\0'});
    }
    assert_true(preferences_save(&prefs, ".", &message));
    preferences_load(&prefs, ".");
    assert_int_equal(prefs.window_width, 1111);
    assert_true(prefs.light_theme);
    assert_int_equal(prefs.recent_count, MAX_RECENT);
    assert_string_equal(prefs.recent[0].text, "/j");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deleted_file_is_reported_and_quitting_asks),
        cmocka_unit_test(an_editor_that_is_ended_keeps_its_last_edit),
        cmocka_unit_test(edges_and_heights_are_recovered),
        cmocka_unit_test(a_dialog_s_preview_stays_out_of_the_copy),
        cmocka_unit_test(a_folder_that_cannot_be_written_is_a_warning),
        cmocka_unit_test(recovery_is_offered_after_a_warning),
        cmocka_unit_test(work_is_recovered_but_not_from_an_editor_that_is_open),
        cmocka_unit_test(a_recovered_level_with_no_file_keeps_its_name),
        cmocka_unit_test(recovering_asks_about_the_work_that_it_would_replace),
        cmocka_unit_test(a_stale_list_cannot_discard_what_another_editor_has_recovered),
        cmocka_unit_test(a_damaged_copy_is_listed_and_kept),
        cmocka_unit_test(a_large_map_gets_a_small_preview),
        cmocka_unit_test(preferences_are_remembered_and_damage_is_ignored),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
