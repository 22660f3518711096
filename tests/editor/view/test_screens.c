/* What is in sight at first, and the editor on small screens and under fingers. With SCREENS set to
 * a folder, each screen that is checked is saved there, as a PPM. */
#include "commands.h"
#include "files/opening.h"
#include "tools/tools.h"
#include "user.h"

#include <level/edit.h>

#include <stdlib.h>

typedef struct screen {
    int width, height;
} screen;

static user *start_with(const char *sample) {
    user *at = user_start(NULL);
    fp_filepath path;
    assert_true(fp_filepath_join(&path, at->program->ed->host.data_folder, sample));
    app_editor(at->program)->prefs.every_control = false;
    request_open(app_editor(at->program), INTENT_SAMPLE, path.text);
    user_look(at);
    return at;
}

static user *start_touch(const char *sample, screen size) {
    user *at = start_with(sample);
    user_resize(at, size.width, size.height, 1);
    app_use_touch(at->program);
    user_look(at);
    return at;
}

static const screen phone = {390, 844};

static void run(user *at, const char *name) {
    const command chosen = command_named(at->program->ed, name);
    assert_non_null(chosen.name);
    command_run(app_editor(at->program), &chosen);
    user_look(at);
}

static void finger(user *at, input_kind kind, vertex place, bool swipes) {
    user_send(at, (input){.kind = kind,
                          .x = place.x,
                          .y = place.y,
                          .clicks = 1,
                          .by_finger = true,
                          .swipes = swipes});
}

static void tap_at(user *at, vertex place) {
    finger(at, INPUT_PRESS, place, false);
    finger(at, INPUT_RELEASE, place, false);
    user_send(at, (input){.kind = INPUT_LEAVE});
}

static void tap(user *at, const char *label) {
    tap_at(at, user_find(at, label));
}

static void swipe(user *at, vertex from, vertex to, bool cancels) {
    finger(at, INPUT_PRESS, from, true);
    finger(at, INPUT_MOVE, (vertex){(from.x + to.x) / 2, (from.y + to.y) / 2}, false);
    finger(at, INPUT_MOVE, to, false);
    user_send(at, (input){.kind = INPUT_RELEASE,
                          .x = to.x,
                          .y = to.y,
                          .by_finger = true,
                          .interrupted = cancels,
                          .cancels = cancels});
    user_send(at, (input){.kind = INPUT_LEAVE});
    user_look(at);
}

static void a_feature_shows_once_it_is_asked_for_or_used(void **state) {
    (void)state;
    user *at = start_with("levels/harbour.json");
    assert_sees(at, brush_tool.icon);
    assert_does_not_see(at, box_tool.icon);
    assert_does_not_see(at, link_tool.icon);
    assert_does_not_see(at, "Arrows");
    assert_does_not_see(at, "Newest first");
    user_click(at, "Estimate, weight and ties");
    assert_sees(at, "Newest first");
    user_key(at, 'r', 0);
    user_key(at, 'b', 0);
    assert_sees(at, box_tool.icon);
    user_choose(at, "Layers", "Parent arrows");
    assert_sees(at, "Arrows");
    user_choose(at, ICON_MORE, "More goals");
    assert_ptr_equal(at->program->ed->chosen_tool, &more_goals_tool);
    assert_does_not_see(at, link_tool.icon);
    user_open_text(at, "linked.json",
                   "{\"footpath\": 2, \"map\": [\"....\"],"
                   " \"links\": [{\"from\": [0, 0], \"to\": [3, 0], \"cost\": 1}]}");
    assert_sees(at, link_tool.icon);
    assert_does_not_see(at, block_tool.icon);
    user_choose(at, "View", "Show every control");
    assert_sees(at, block_tool.icon);
    user_stop(at);
}

static void the_map_stays_put(void **state) {
    (void)state;
    static const char *const changes[] = {"Routes tab", "Show every control", "Routes tab"};
    user *at = start_with("levels/harbour.json");
    user_resize(at, 1000, 700, 1);
    run(at, "Show coordinates");
    const vertex before = user_cell(at, 20, 15, 0, 0);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        run(at, changes[i]);
        const vertex after = user_cell(at, 20, 15, 0, 0);
        assert_true(after.x == before.x && after.y == before.y);
    }
    user_stop(at);
}

static void a_presentation_is_not_edited_and_has_its_key_and_score(void **state) {
    (void)state;
    user *at = start_with("levels/harbour.json");
    user_key(at, KEY_F11, 0);
    user_look(at);
    user_click_at(at, user_cell(at, 12, 14, 0, 0));
    user_drag_cells(at, (fp_cell){20, 13}, (fp_cell){18, 13});
    user_key(at, 'k', 0);
    user_key(at, KEY_ENTER, 0);
    user_key(at, 'k', 0);
    assert_false(editor_is_unsaved(at->program->ed));
    assert_false(at->program->ed->panning);
    assert_sees(at, "Ground it covers");
    user_key(at, 'p', 0);
    user_click_at(at, user_cell(at, 12, 14, 0, 0));
    assert_reads(at, "Score: 0 of 1.");
    user_stop(at);
}

static void the_ends_of_a_shadings_key_are_clear_of_the_edge(void **state) {
    (void)state;
    user *at = start_with("levels/harbour.json");
    user_key(at, '3', 0);
    user_look(at);
    for (int i = 0; i < 120 * 8; i++) {
        const div_t place = div(i, 8);
        assert_int_equal(user_pixel(at, (vertex){1279 - place.rem, 690 - place.quot}),
                         at->colors.window.panel);
    }
    user_stop(at);
}

static void save_screen(const user *at, const char *name) {
    const char *folder = getenv("SCREENS");
    char path[4096];
    if (folder == NULL) {
        return;
    }
    snprintf(path, sizeof path, "%s/%d-%s.ppm", folder, at->frame.width, name);
    FILE *out = fopen(path, "wb");
    assert_non_null(out);
    fprintf(out, "P6 %d %d 255\n", at->frame.width, at->frame.height);
    for (int i = 0; i < 3 * at->frame.width * at->frame.height; i++) {
        const div_t place = div(i / 3, at->frame.width);
        fputc((int)(surface_row(&at->frame, place.quot)[place.rem] >> (16 - i % 3 * 8)) & 255, out);
    }
    assert_int_equal(fclose(out), 0);
}

/* Tab goes to every control, which must then lie wholly in sight. */
static size_t unreachable_controls(user *at) {
    const ui *gui = &at->program->gui;
    size_t count = 0;
    for (size_t i = gui->keyboard.count; i > 0 && gui->popup.owner == 0; i--) {
        user_key(at, KEY_TAB, 0);
        const rect area = gui->keyboard.area;
        const rect shown = rect_overlap(area, rect_overlap(gui->keyboard.clip, gui->window));
        count += shown.w < area.w || shown.h < lesser(area.h, gui->keyboard.clip.h);
    }
    return count;
}

static bool is_sound(user *at, const char *name) {
    user_look(at);
    save_screen(at, name);
    const int text = user_least_text();
    const double target = app_least_target(at->program);
    /* A description is longer than its field on any screen. */
    const bool is_cut =
        user_text_cut_short() != NULL &&
        strstr(fp_level_description(user_level(at)).text, user_text_cut_short()) == NULL;
    if (is_cut) {
        print_message("%s cuts \"%s\" short\n", name, user_text_cut_short());
    }
    const size_t unreachable = unreachable_controls(at);
    ui_drop_focus(&at->program->gui);
    at->program->gui.editing.focus = at->program->gui.editing.focus_request = 0;
    const bool sound = text >= 12 && target >= 40 && !is_cut && unreachable == 0;
    if (!sound) {
        print_message("%s at %d: text of %d, a target of %.0f, %zu out of reach\n", name,
                      at->frame.width, text, target, unreachable);
    }
    return sound;
}

static bool sheets_are_sound(user *at, const char *prefix) {
    short_text name;
    bool sound = true;
    for (sheet_kind sheet = at->program->ed->tab == TAB_WATCH ? SHEET_NONE : SHEET_TAB;
         sheet <= SHEET_TAB; sheet++) {
        at->program->sheet = sheet;
        snprintf(name.text, sizeof name.text, "%s-sheet-%d", prefix, (int)sheet);
        sound &= is_sound(at, name.text);
    }
    at->program->sheet = SHEET_NONE;
    return sound;
}

static bool dialogs_are_sound(user *at) {
    bool sound = true;
    command each;
    for (size_t i = 0; (each = command_at(at->program->ed, i)).name != NULL; i++) {
        if (each.asks) {
            run(at, each.name);
            sound &= at->program->ed->dialog.kind == DIALOG_NONE || is_sound(at, each.name);
            editor_close_dialog(app_editor(at->program));
            editor_clear_messages(app_editor(at->program));
        }
    }
    return sound;
}

static void every_panel_and_dialog_suits_fingers(void **state) {
    user *at = start_touch("levels/harbour.json", *(const screen *)*state);
    bool sound = sheets_are_sound(at, "first");
    run(at, "Show every control");
    run(at, "First step");
    run(at, "One step");
    run(at, "Link");
    user_drag_cells(at, (fp_cell){3, 12}, (fp_cell){12, 14});
    user_key(at, '3', 0);
    sound &= sheets_are_sound(at, "all");
    user_key(at, '1', 0);
    run(at, "Routes tab");
    sound &= sheets_are_sound(at, "routes");
    run(at, "Routes tab");
    run(at, "Compare searches");
    sound &= sheets_are_sound(at, "compare");
    run(at, "Compare searches");
    run(at, "Present");
    sound &= is_sound(at, "present");
    run(at, "Present");
    tap(at, "View");
    sound &= is_sound(at, "menu");
    user_key(at, KEY_ESCAPE, 0);
    user_key(at, 'u', 0);
    fp_level_unit *unit = &app_editor(at->program)->doc.level->units[0];
    unit->turns = true;
    unit->facing = (fp_facing){true, 1.5, 2, 2};
    sound &= is_sound(at, "a unit that faces");
    unit->turns = false;
    unit->facing = (fp_facing){0};
    user_key(at, KEY_ESCAPE, 0);
    sound &= dialogs_are_sound(at);
    run(at, "Quit");
    sound &= is_sound(at, "prompt");
    user_stop(at);

    at = start_touch("levels/archer.json", *(const screen *)*state);
    run(at, danger_tool.name);
    sound &= sheets_are_sound(at, "danger");
    run(at, "Routes tab");
    sound &= sheets_are_sound(at, "sight");
    run(at, "Edit the unit");
    sound &= is_sound(at, "points");
    user_stop(at);

    at = start_touch("levels/sofa.json", *(const screen *)*state);
    run(at, "Name and rules");
    sound &= is_sound(at, "square rules");
    user_key(at, KEY_ESCAPE, 0);
    run(at, "Show every control");
    run(at, height_tool.name);
    sound &= sheets_are_sound(at, "heights");
    run(at, edge_tool.name);
    sound &= sheets_are_sound(at, "edges");
    run(at, "Add terrain");
    sound &= is_sound(at, "edge terrain");
    user_key(at, KEY_ESCAPE, 0);
    user_open_text(at, "digits.txt", "0 0 1 0\n0 0 1 0\n0 0 0 0\n");
    editor_choose_tab(app_editor(at->program), TAB_MAP);
    at->program->sheet = SHEET_TAB;
    assert_sees(at, "digits.txt: 4 × 3");
    sound &= sheets_are_sound(at, "map");
    user_stop(at);
    assert_true(sound);
}

static void a_swipe_scrolls_and_runs_nothing(void **state) {
    (void)state;
    user *at = start_touch("levels/harbour.json", (screen){390, 600});
    const editor *ed = at->program->ed;
    tap(at, "Edit");
    assert_does_not_see(at, "Turn the goal");
    swipe(at, user_find(at, "Rotate"), (vertex){100, 20}, false);
    swipe(at, user_find(at, "Add a unit"), user_find(at, "Name and rules"), false);
    assert_sees(at, "Turn the goal");
    tap(at, "Help");
    assert_sees(at, "Keys and gestures");
    tap(at, "File");
    tap(at, "Sample levels");
    const vertex first = {200, 150};
    user_look(at);
    const rgb before = user_pixel(at, (vertex){60, 150});
    swipe(at, (vertex){200, 480}, first, false);
    assert_int_equal(ed->dialog.kind, DIALOG_GALLERY);
    assert_true(user_pixel(at, (vertex){60, 150}) != before || !user_sees(at, "Breadth-first"));
    tap(at, "Cancel");

    tap(at, "Level");
    const vertex mud = user_find(at, "mud");
    swipe(at, mud, (vertex){mud.x, mud.y - 60}, false);
    assert_true(user_find(at, "mud").y == mud.y - 60);
    swipe(at, user_find(at, "mud"), user_cell(at, 12, 3, 0, 0), false);
    assert_int_equal(editor_paint(ed), FP_WALL);
    assert_false(editor_is_unsaved(ed));
    tap(at, "Level");
    assert_does_not_see(at, "GRID");
    user_stop(at);
}

static void a_second_finger_takes_back_what_any_tool_has_done(void **state) {
    (void)state;
    user *at = start_touch("levels/harbour.json", phone);
    for (size_t i = 0; tool_at(i) != NULL; i++) {
        run(at, tool_at(i)->name);
        run(at, "Fit the map");
        swipe(at, user_cell(at, 8, 2, 0, 0), user_cell(at, 12, 9, 0, 0), true);
        if (editor_is_unsaved(at->program->ed) || at->program->ed->panning) {
            fail_msg("%s has changed the level", tool_at(i)->name);
        }
    }
    user_stop(at);
}

static void a_long_press_hovers_and_hints_speak_of_fingers(void **state) {
    (void)state;
    user *at = start_touch("levels/harbour.json", phone);
    assert_sees(at, "Drag to paint · pinch to zoom");
    finger(at, INPUT_MOVE, user_cell(at, 3, 6, 0, 0), false);
    assert_sees(at, "(3, 6) is ");
    finger(at, INPUT_MOVE, user_find(at, ICON_UNDO), false);
    assert_sees(at, "Undo");
    assert_does_not_see(at, "Ctrl");
    for (size_t i = 0; tool_at(i) != NULL; i++) {
        static const char *const words[] = {"lick", "ight-", "wheel", "Esc", "Ctrl", "Shift"};
        run(at, tool_at(i)->name);
        for (size_t word = 0; word < COUNT_OF(words); word++) {
            assert_does_not_see(at, words[word]);
        }
    }
    user_stop(at);
}

static void the_swatch_chooses_what_the_tool_paints(void **state) {
    (void)state;
    user *at = start_touch("levels/harbour.json", phone);
    const editor *ed = at->program->ed;
    const vertex undo = user_find(at, ICON_UNDO);
    const vertex swatch = {undo.x - FINGER_SIZE, undo.y};
    tap_at(at, swatch);
    tap(at, "water");
    assert_string_equal(fp_level_kind_name(user_level(at), editor_paint(ed)), "water");
    tap(at, ICON_MORE);
    tap(at, edge_tool.name);
    tap_at(at, swatch);
    tap(at, "no edge");
    assert_int_equal(editor_edge_paint(ed), FP_NO_EDGE);
    run(at, height_tool.name);
    tap_at(at, swatch);
    tap(at, "Lower");
    assert_int_equal(ed->height_mode, 1);
    user_stop(at);
}

static void a_narrow_window_gives_the_map_its_width_and_stacks_panes(void **state) {
    (void)state;
    user *at = start_with("levels/harbour.json");
    user_resize(at, 500, 900, 1);
    user_look(at);
    save_screen(at, "mouse");
    assert_true(user_cell(at, 22, 0, 0, 0).x - user_cell(at, 0, 0, 0, 0).x > 400);
    assert_true(user_find(at, ICON_PLAY).y > user_cell(at, 0, 16, 0, 0).y);
    run(at, "Compare searches");
    const rect *panes = at->program->panes;
    assert_true(panes[1].x == panes[0].x && panes[1].y >= panes[0].y + panes[0].h);
    user_stop(at);
}

int main(void) {
    screen sizes[] = {phone, {844, 390}, {1024, 768}, {360, 640}, {1366, 1024}};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_feature_shows_once_it_is_asked_for_or_used),
        cmocka_unit_test(the_map_stays_put),
        cmocka_unit_test(a_presentation_is_not_edited_and_has_its_key_and_score),
        cmocka_unit_test(the_ends_of_a_shadings_key_are_clear_of_the_edge),
        cmocka_unit_test_prestate(every_panel_and_dialog_suits_fingers, &sizes[0]),
        cmocka_unit_test_prestate(every_panel_and_dialog_suits_fingers, &sizes[1]),
        cmocka_unit_test_prestate(every_panel_and_dialog_suits_fingers, &sizes[2]),
        cmocka_unit_test_prestate(every_panel_and_dialog_suits_fingers, &sizes[3]),
        cmocka_unit_test_prestate(every_panel_and_dialog_suits_fingers, &sizes[4]),
        cmocka_unit_test(a_swipe_scrolls_and_runs_nothing),
        cmocka_unit_test(a_second_finger_takes_back_what_any_tool_has_done),
        cmocka_unit_test(a_long_press_hovers_and_hints_speak_of_fingers),
        cmocka_unit_test(the_swatch_chooses_what_the_tool_paints),
        cmocka_unit_test(a_narrow_window_gives_the_map_its_width_and_stacks_panes)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
