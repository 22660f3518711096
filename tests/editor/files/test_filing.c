/* Nothing is lost: saving, asking, reloading and recovering. */
#include "desk.h"
#include "files/opening.h"
#include "state/dialog.h"
#include "storage/recovering.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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

static bool is_offered_recovery(desk *at) {
    offer_recovery(at->ed);
    return at->ed->prompt.kind == PROMPT_RECOVER;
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
    assert_false(is_offered_recovery(second));
    click(second, 5, 5);
    pass_time(second, 3);
    press(second, 'q', WITH_CTRL);
    reply(second, ANSWER_NO);
    desk_close(second);
    desk_close(first);

    for (int start = 0; start < 3; start++) {
        desk *next = desk_open("state");
        assert_true(is_offered_recovery(next));
        reply(next, start == 0 ? ANSWER_CANCEL : ANSWER_YES);
        assert_int_equal(wall_count(next), start == 0 ? 0 : 2);
        if (start == 2) {
            assert_string_equal(next->ed->file.title.text, "origin.json");
            press(next, 's', WITH_CTRL);
        }
        pass_time(next, 3);
        desk_close(next);
    }
    desk *last = desk_open("state");
    assert_false(is_offered_recovery(last));
    desk_close(last);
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
        cmocka_unit_test(saving_and_reopening_keep_the_level),
        cmocka_unit_test(unsaved_work_is_never_dropped_without_asking),
        cmocka_unit_test(a_failed_save_says_why_and_stays_unsaved),
        cmocka_unit_test(an_imported_file_is_not_overwritten_and_an_export_is_not_a_save),
        cmocka_unit_test(a_file_that_changes_on_disk_is_reloaded),

        cmocka_unit_test(work_is_recovered_but_not_from_an_editor_that_is_open),
        cmocka_unit_test(preferences_are_remembered_and_damage_is_ignored),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
