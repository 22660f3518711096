/* The preferences and the recovery copies that 0.1.0 and 0.2.0 wrote, and the dialog that lists
 * the copies. Only the folder in their paths has been renamed since. */
#include "files/recovery.h"
#include "user.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#define STATE_1 PROJECT_DIR "/tests/released/0.1.0/editor-state/"
#define STATE_2 PROJECT_DIR "/tests/released/0.2.0/editor-state/"

/* The newest first. */
static const struct {
    const char *state, *folder, *title, *time;
    size_t walls;
} copies[] = {{STATE_2, "recovery/46hvXB", "portals.json", "09 Mar 2025 at 14:30", 4},
              {STATE_1, "recovery/fM5HOi", "harbour.json", "08 Mar 2025 at 14:30", 48},
              {STATE_2, "recovery/VXzByR", "untitled", "07 Mar 2025 at 14:30", 41}};

static fp_filepath joined(const char *folder, const char *name) {
    fp_filepath path;
    assert_true(fp_filepath_join(&path, folder, name));
    return path;
}

static void copy_here(const char *state, const char *name) {
    char *text = read_text(joined(state, name).text);
    write_text(name, text);
    free(text);
}

static user *start_after_three_crashes(void) {
    for (int i = 0; i < (int)COUNT(copies); i++) {
        const fp_filepath level = leftover_level_path(copies[i].folder);
        assert_int_equal(fp_folder_make(copies[i].folder), FP_IO_OK);
        copy_here(copies[i].state, level.text);
        copy_here(copies[i].state, joined(copies[i].folder, "origin").text);
        if (i != 1) {
            copy_here(copies[i].state, joined(copies[i].folder, "stamp").text);
        }
        const time_t then = mktime(&(struct tm){.tm_year = 125,
                                                .tm_mon = 2,
                                                .tm_mday = 9 - i,
                                                .tm_hour = 14,
                                                .tm_min = 30,
                                                .tm_isdst = -1});
        assert_int_equal(utime(level.text, &(struct utimbuf){then, then}), 0);
    }
    user *at = user_start(".");
    offer_recovery(app_editor(at->program));
    return at;
}

static void every_preference_is_read(void **state) {
    (void)state;
    preferences prefs;
    preferences_load(&prefs, STATE_1);
    assert_int_equal(prefs.window_width, 1200);
    assert_int_equal(prefs.window_height, 700);
    assert_int_equal(prefs.scale_percent, 125);
    assert_int_equal(prefs.speed, 6);
    assert_int_equal(prefs.brush_size, 3);
    assert_true(prefs.light_theme && prefs.parent_arrows);
    assert_int_equal(prefs.recent_count, 2);
    assert_string_equal(prefs.recent[0].text, "/maps/港口 quay.json");
    assert_string_equal(prefs.recent[1].text, "/maps/gates.json");

    preferences_load(&prefs, STATE_2);
    assert_int_equal(prefs.window_height, 700);
    assert_int_equal(prefs.speed, 4);
    assert_int_equal(prefs.brush_size, 2);
    assert_true(prefs.light_theme && prefs.parent_arrows);
    assert_string_equal(prefs.recent[0].text, "/maps/portals.json");
}

static void the_preferences_show_in_the_window(void **state) {
    (void)state;
    copy_here(STATE_1, "preferences.json");
    user *at = user_start(".");
    fp_message message;
    assert_true(theme_load(&at->colors, PROJECT_DIR, "light", &message));
    assert_sees(at, "size 3");
    assert_int_equal(user_pixel(at, (vertex){1, 1}), at->colors.window.panel);
    user_click(at, "File");
    assert_sees(at, "港口 quay.json");
    user_stop(at);
    unlink("preferences.json");
}

static void the_list_has_each_copy_s_name_time_and_picture(void **state) {
    (void)state;
    user *at = start_after_three_crashes();
    double above = 0;
    for (size_t i = 0; i < COUNT(copies); i++) {
        const vertex name = user_find(at, copies[i].title);
        assert_true(name.y > above);
        above = name.y;
        assert_sees(at, copies[i].time);
        assert_true(user_count_near(at, (vertex){name.x - 125, name.y + 25}, 30, at->colors.floor) >
                    500);
    }
    assert_sees(at, "/maps/harbour.json");
    user_stop(at);
}

static void a_copy_waits_or_is_discarded(void **state) {
    (void)state;
    user *at = start_after_three_crashes();
    user_click(at, "Later");
    assert_does_not_see(at, "portals.json");
    user_choose(at, "File", "Recover unsaved work");
    user_key(at, KEY_DOWN, 0);
    user_key(at, KEY_DELETE, 0);
    assert_reads(at, "changes to harbour.json will be gone");
    user_click(at, "Cancel");
    assert_true(fp_folder_exists(copies[1].folder));
    user_click(at, "Discard");
    user_click(at, "Discard");
    assert_does_not_see(at, "harbour.json");
    assert_sees(at, "portals.json");
    for (size_t i = 0; i < COUNT(copies); i++) {
        assert_int_equal(fp_folder_exists(copies[i].folder), i != 1);
    }
    user_stop(at);
}

static void each_copy_opens_whole(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(copies); i++) {
        user *at = start_after_three_crashes();
        user_click(at, copies[i].title);
        user_click(at, "Recover");
        user_look(at);
        editor *ed = app_editor(at->program);
        assert_string_equal(ed->file.title.text, copies[i].title);
        assert_true(editor_is_unsaved(ed));
        assert_int_equal(fp_map_count(user_level(at)->map, FP_WALL), copies[i].walls);
        assert_int_equal(user_level(at)->link_count, i == 0 ? 2 : 0);

        fp_level *released =
            load(leftover_level_path(joined(copies[i].state, copies[i].folder).text).text);
        save(released, "released.json");
        save(user_level(at), "recovered.json");
        char *text = read_text("released.json");
        assert_file_holds("recovered.json", text);
        free(text);
        fp_level_destroy(released);
        user_key(at, 'q', WITH_CTRL);
        user_click(at, "Discard");
        user_stop(at);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_preference_is_read),
        cmocka_unit_test(the_preferences_show_in_the_window),
        cmocka_unit_test(the_list_has_each_copy_s_name_time_and_picture),
        cmocka_unit_test(a_copy_waits_or_is_discarded),
        cmocka_unit_test(each_copy_opens_whole),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
