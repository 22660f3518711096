/* Opening, saving and reloading while something else is under way. */
#include "editor.h"
#include "files/opening.h"
#include "files/saving.h"
#include "user.h"

#include <sys/stat.h>

static int open_room(void **state) {
    *state = user_start(NULL);
    user_open_text(*state, "room.json", "{\"footpath\": 1, \"map\": [\"....\", \"....\"]}");
    return 0;
}

static int stop(void **state) {
    user_stop(*state);
    return 0;
}

static int32_t width(user *at) {
    user_look(at);
    return fp_map_width(user_level(at)->map);
}

static void a_typed_folder_is_entered(void **state) {
    user *at = *state;
    assert_int_equal(mkdir("levels", S_IRWXU), 0);
    write_text("levels/inside.json", "");
    user_key(at, 's', WITH_CTRL | WITH_SHIFT);
    user_fill(at, "Name", "levels");
    user_click(at, "Save");
    assert_sees(at, "inside.json");
}

static void a_file_dropped_on_a_preview_does_not_keep_it(void **state) {
    user *at = *state;
    user_choose(at, "Generate", "Noise");
    user_fill(at, "Walls, %", "60");
    user_open(at, LEVELS "/gates.json");
    assert_int_equal(width(at), 26);
}

static void a_change_on_disk_waits_for_the_dialog(void **state) {
    user *at = *state;
    user_choose(at, "Edit", "Resize");
    write_text("room.json", "{\"footpath\": 1, \"map\": [\"..\"]}");
    user_wait(at, 2);
    assert_int_equal(width(at), 4);
    user_click(at, "Cancel");
    user_wait(at, 2);
    assert_int_equal(width(at), 2);
}

static void our_own_export_is_not_a_change_on_disk(void **state) {
    user *at = *state;
    user_open_text(at, "small.map", "type octile\nheight 1\nwidth 3\nmap\n...\n");
    user_click_at(at, user_cell(at, 1, 0, 0, 0));
    user_choose(at, "File", "Export a Moving AI map");
    user_fill(at, "Name", "small.map");
    user_click(at, "Export");
    user_click(at, "Replace");
    user_key(at, KEY_ESCAPE, 0);
    user_click_at(at, user_cell(at, 2, 0, 0, 0));
    user_wait(at, 2);
    assert_does_not_see(at, "changed on disk");
    assert_memory_equal(fp_map_cells(user_level(at)->map), ".##", 3);
}

static void an_export_in_place_of_a_save_drops_what_was_waiting(void **state) {
    user *at = *state;
    user_key(at, 'n', WITH_CTRL);
    user_click(at, "Create");
    user_click_at(at, user_cell(at, 1, 0, 0, 0));
    user_open(at, LEVELS "/gates.json");
    user_click(at, "Save");
    user_fill(at, "Name", "picture.png");
    user_click(at, "Save");
    assert_int_equal(width(at), 4);
    user_key(at, 's', WITH_CTRL);
    user_click(at, "Save");
    assert_int_equal(width(at), 4);
    assert_string_equal(app_title(at->program).text, "untitled.json - Footpath");
}

static void the_level_is_not_replaced_under_a_save(void **state) {
    (void)state;
    editor *ed = editor_create(
        &(host){.data_folder = PROJECT_DIR, .task_mode = FP_TASK_SLICED, .shows_every_job = true});
    request_write(ed, "busy.json", true);
    request_open(ed, INTENT_OPEN, LEVELS "/gates.json");
    editor_finish_work(ed);
    assert_int_equal(fp_map_width(ed->doc.level->map), 30);
    editor_destroy(ed);
}

#define IN_ROOM(test) cmocka_unit_test_setup_teardown(test, open_room, stop)

int main(void) {
    const struct CMUnitTest tests[] = {IN_ROOM(a_typed_folder_is_entered),
                                       IN_ROOM(a_file_dropped_on_a_preview_does_not_keep_it),
                                       IN_ROOM(a_change_on_disk_waits_for_the_dialog),

                                       IN_ROOM(our_own_export_is_not_a_change_on_disk),
                                       IN_ROOM(an_export_in_place_of_a_save_drops_what_was_waiting),
                                       cmocka_unit_test(the_level_is_not_replaced_under_a_save)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
