/* The preferences and the recovery copy that 0.1.0 wrote. Only the folder in their paths has been
 * renamed since. */
#include "storage/recovering.h"
#include "user.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define STATE RELEASED "/editor-state/"
#define COPY "recovery/fM5HOi"

static void copy_here(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, STATE "%s", name);
    char *text = read_text(path);
    write_text(name, text);
    free(text);
}

static user *start_after_a_crash(void) {
    mkdir("recovery", S_IRWXU);
    mkdir(COPY, S_IRWXU);
    copy_here(COPY "/level.json");
    copy_here(COPY "/origin");
    user *at = user_start(".");
    offer_recovery(app_editor(at->program));
    assert_sees(at, "/maps/harbour.json");
    return at;
}

static void every_preference_is_read(void **state) {
    (void)state;
    preferences prefs;
    preferences_load(&prefs, STATE);
    assert_int_equal(prefs.window_width, 1200);
    assert_int_equal(prefs.window_height, 700);
    assert_int_equal(prefs.scale_percent, 125);
    assert_int_equal(prefs.speed, 6);
    assert_int_equal(prefs.brush_size, 3);
    assert_true(prefs.light_theme && prefs.parent_arrows);
    assert_int_equal(prefs.recent_count, 2);
    assert_string_equal(prefs.recent[0].text, "/maps/港口 quay.json");
    assert_string_equal(prefs.recent[1].text, "/maps/gates.json");
}

static void the_preferences_show_in_the_window(void **state) {
    (void)state;
    copy_here("preferences.json");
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

static void the_recovery_copy_opens_whole(void **state) {
    (void)state;
    user *at = start_after_a_crash();
    user_click(at, "Recover");
    user_look(at);
    assert_string_equal(app_title(at->program).text, "harbour.json* - Footpath");
    save(user_level(at), "recovered.json");
    char *released = read_text(STATE COPY "/level.json");
    strpbrk(released, "1")[0] = '3'; /* a save has the newest format */
    assert_file_holds("recovered.json", released);
    free(released);
    user_stop(at);
}

static void the_recovery_copy_waits_or_is_discarded(void **state) {
    (void)state;
    user *at = start_after_a_crash();
    user_click(at, "Later");
    user_stop(at);
    assert_int_equal(access(COPY "/level.json", F_OK), 0);
    at = start_after_a_crash();
    user_click(at, "Discard");
    user_stop(at);
    assert_int_not_equal(access(COPY, F_OK), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_preference_is_read),
                                       cmocka_unit_test(the_preferences_show_in_the_window),
                                       cmocka_unit_test(the_recovery_copy_waits_or_is_discarded),
                                       cmocka_unit_test(the_recovery_copy_opens_whole)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
