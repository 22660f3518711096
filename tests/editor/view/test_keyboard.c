/* The editor with no pointer at all. */
#include "edits/routes.h"
#include "state/state.h"
#include "user.h"

static int start(void **state) {
    *state = user_start(NULL);
    user_look(*state);
    return 0;
}

static int stop(void **state) {
    user_stop(*state);
    return 0;
}

static void press_times(user *at, int key, unsigned modifiers, int times) {
    for (int i = 0; i < times; i++) {
        user_key(at, key, modifiers);
    }
}

static bool has_focus(user *at, vertex place) {
    const ui_keyboard *keys = &at->program->gui.keyboard;
    return keys->focus != 0 && rect_holds(keys->area, place.x, place.y);
}

static void tab_to(user *at, const char *label) {
    const vertex place = user_find(at, label);
    for (int tabs = 0; !has_focus(at, place); tabs++) {
        assert_true(tabs < 60);
        user_key(at, KEY_TAB, 0);
    }
}

static void menus_open_and_choose(void **state) {
    user *at = *state;
    user_key(at, KEY_F10, 0);
    assert_sees(at, "Sample levels");
    press_times(at, KEY_RIGHT, 0, 2);
    assert_sees(at, "Caves");
    user_key(at, KEY_END, 0);
    user_key(at, KEY_ENTER, 0);
    assert_sees(at, "Walls, %");
    user_key(at, KEY_ESCAPE, 0);
    user_key(at, 'h', WITH_ALT);
    user_key(at, KEY_ENTER, 0);
    assert_sees(at, "Middle drag");
}

static void tab_reaches_lists_switches_and_drop_downs(void **state) {
    user *at = *state;
    const editor *ed = app_editor(at->program);
    tab_to(at, "wall");
    user_key(at, KEY_DOWN, 0);
    user_key(at, KEY_ENTER, 0);
    assert_int_equal(editor_paint(ed), FP_FLOOR);
    tab_to(at, "1×1");
    user_key(at, KEY_RIGHT, 0);
    user_key(at, ' ', 0);
    assert_string_equal(user_level(at)->units[0].shape_name, "2x2");
    press_times(at, KEY_TAB, 0, 2);
    user_key(at, KEY_LEFT, 0);
    user_key(at, KEY_ENTER, 0);
    assert_sees(at, "5 cells");
    tab_to(at, "A*");
    user_key(at, KEY_ENTER, 0);
    user_key(at, KEY_DOWN, 0);
    user_key(at, KEY_ENTER, 0);
    assert_int_equal(pane_settings(ed, 0).algorithm, FP_ALGORITHM_DIJKSTRA);
    assert_false(ed->play.playing);
    user_key(at, KEY_ESCAPE, 0);
    user_key(at, ' ', 0);
    assert_true(ed->play.playing);
}

static void the_focus_scrolls_a_long_list(void **state) {
    user *at = *state;
    for (int i = 0; i < 30; i++) {
        add_route(app_editor(at->program));
    }
    editor_choose_route(app_editor(at->program), 0);
    user_key(at, 'w', 0);
    tab_to(at, "route 1");
    press_times(at, KEY_DOWN, 0, 25);
    user_key(at, KEY_ENTER, 0);
    assert_string_equal(editor_route(app_editor(at->program))->name, "route 26");
    assert_true(has_focus(at, user_find(at, "route 26")));
}

static void the_cell_cursor_paints_drags_erases_and_places(void **state) {
    user *at = *state;
    const fp_cell from = user_level(at)->routes[0].start.cell;
    user_key(at, 'k', 0);
    user_key(at, KEY_UP, WITH_CTRL);
    user_key(at, KEY_ENTER, 0);
    assert_int_equal(user_kind(at, from.x, from.y - 5), FP_WALL);
    user_key(at, KEY_DELETE, 0);
    assert_int_equal(user_kind(at, from.x, from.y - 5), FP_FLOOR);

    user_key(at, 'r', 0);
    press_times(at, KEY_RIGHT, WITH_SHIFT, 3);
    press_times(at, KEY_UP, WITH_SHIFT, 2);
    user_key(at, KEY_RIGHT, 0);
    assert_int_equal(fp_map_count(user_level(at)->map, FP_WALL), 10);
    user_key(at, 'g', 0);
    user_key(at, KEY_ENTER, 0);
    assert_true(same_cell(user_level(at)->routes[0].goal, (fp_cell){from.x + 4, from.y - 7}));
    press_times(at, 'z', WITH_CTRL, 2);
    assert_int_equal(fp_map_count(user_level(at)->map, FP_WALL), 0);
    user_key(at, KEY_ESCAPE, 0);
    user_key(at, KEY_HOME, 0);
    user_key(at, KEY_RIGHT, 0);
    assert_sees(at, "Step 1 of");
}

static void dialogs_and_the_gallery_need_no_pointer(void **state) {
    user *at = *state;
    user_key(at, 'u', 0);
    tab_to(at, "Can turn");
    user_key(at, ' ', 0);
    tab_to(at, "Cancel");
    user_key(at, KEY_ENTER, 0);
    assert_false(user_level(at)->units[0].turns);
    user_key(at, 'g', WITH_CTRL);
    user_key(at, KEY_RIGHT, 0);
    user_key(at, KEY_ENTER, 0);
    assert_sees(at, "Dijkstra sorts");
}

#define WITH_EDITOR(test) cmocka_unit_test_setup_teardown(test, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {WITH_EDITOR(menus_open_and_choose),
                                       WITH_EDITOR(tab_reaches_lists_switches_and_drop_downs),
                                       WITH_EDITOR(the_focus_scrolls_a_long_list),
                                       WITH_EDITOR(the_cell_cursor_paints_drags_erases_and_places),
                                       WITH_EDITOR(dialogs_and_the_gallery_need_no_pointer)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
