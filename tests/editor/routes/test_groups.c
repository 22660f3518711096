/* Units that move together: making a group, watching its plan, and what is said without one. */
#include "app_state.h"
#include "commands.h"
#include "editor.h"
#include "edits/groups.h"
#include "export/picture.h"
#include "files/opening.h"
#include "files/share_url.h"
#include "update/playback.h"
#include "update/update.h"
#include "user.h"

#include <level/edit.h>
#include <math.h>
#include <stdio.h>

/* A corridor along row 1, with a bay at (2, 0) unless that is `bay`'s wall. Two routes swap its
 * ends. `unit` and `both` are further members, each with a comma before it. */
static user *open_corridor(char bay, const char *unit, const char *both) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"footpath\": 3, \"moves\": 4, \"map\": [\"##%c######\", \".........\", "
             "\"#########\"], \"units\": [{\"name\": \"cart\"%s}], \"routes\": ["
             "{\"name\": \"east\", \"start\": [0, 1], \"goal\": [8, 1]%s},"
             "{\"name\": \"west\", \"start\": [8, 1], \"goal\": [0, 1]%s}]}",
             bay, unit, both, both);
    user *at = user_start(NULL);
    app_editor(at->program)->prefs.every_control = false;
    user_open_text(at, "corridor.json", text);
    editor_choose_tab(app_editor(at->program), TAB_WATCH);
    user_look(at);
    return at;
}

#define GROUPED ", \"group\": \"carts\""

static const editor *model(const user *at) {
    return at->program->ed;
}

static const group_plan *plan_of(user *at) {
    user_look(at);
    return editor_movement(model(at)).plan;
}

/* Clear of a unit's label and of its way. */
static rgb color_at(user *at, int32_t x, int32_t y, double across) {
    user_look(at);
    return user_pixel(at, user_cell(at, x, y, across, 0.33));
}

static void click_cell(user *at, int32_t x, int32_t y) {
    user_click_at(at, user_cell(at, x, y, 0, 0));
}

static void seek(user *at, uint32_t tick) {
    user_look(at);
    playback_seek(app_editor(at->program), tick);
}

static void groups_stay_out_of_sight_until_asked_for(void **state) {
    (void)state;
    user *at = open_corridor('.', "", "");
    assert_does_not_see(at, "The group");
    assert_does_not_see(at, "Each alone");
    user_key(at, 'g', WITH_SHIFT);
    assert_sees(at, "There is no group yet");
    user_key(at, 'w', 0);
    assert_does_not_see(at, "Group them all");
    user_click(at, "Units that move together");
    user_click(at, "Group them all");
    assert_reads(at, "2 units arrive in 13 ticks, at a cost of 21");
    assert_sees(at, "Each alone");
    assert_does_not_see(at, "Numbers");
    user_key(at, 'j', WITH_SHIFT);
    assert_null(user_level(at)->routes[0].group);
    assert_sees(at, "PATH FOUND");
    user_click(at, "The group");
    assert_reads(at, "1 unit arrives in 8 ticks");
    user_key(at, 'z', WITH_CTRL);
    assert_reads(at, "2 units arrive");
    user_key(at, 'z', WITH_CTRL);
    assert_does_not_see(at, "The group");
    user_stop(at);
}

static void units_glide_on_the_timeline_forward_and_back(void **state) {
    (void)state;
    user *at = open_corridor('.', "", GROUPED);
    const rgb west = route_color(&at->colors, 1);
    assert_sees(at, "Tick 13 of 13");
    assert_int_equal(color_at(at, 0, 1, 0), west);
    user_key(at, ' ', 0);
    user_look(at);
    user_wait(at, 0.5);
    assert_true(fabs(playback_time(model(at), &model(at)->play) - 2.5) < 1e-6);
    assert_int_equal(color_at(at, 5, 1, 0.5), west);
    user_key(at, ' ', 0);
    user_wait(at, 0.5);
    assert_sees(at, "Tick 3 of 13");
    assert_int_equal(color_at(at, 5, 1, 0), west);
    assert_int_equal(color_at(at, 5, 1, 0.45), at->colors.floor);
    user_key(at, KEY_LEFT, 0);
    assert_int_equal(color_at(at, 5, 1, 0), west);
    user_wait(at, 0.5);
    assert_int_equal(color_at(at, 6, 1, 0), west);
    user_key(at, ' ', 0);
    user_wait(at, 4);
    assert_true(model(at)->play.at_end && !model(at)->play.playing);
    assert_false(editor_is_planning(model(at)));
    user_stop(at);
}

static void a_chosen_unit_says_for_whom_it_waits(void **state) {
    (void)state;
    /* A step costs more than a wait, so no plan that steps to and fro is as cheap. */
    user *at = open_corridor('.', ", \"costs\": {\".\": 2}", GROUPED);
    assert_reads(at, "“east” arrives in tick 13 at a cost of 23; alone, 16. It waits");
    const movement moving = editor_movement(model(at));
    uint32_t tick = 1;
    while (tick < 13 && !movement_waits(moving, 0, tick)) {
        tick++;
    }
    const fp_cell place = movement_pose(moving, 0, tick).cell;
    seek(at, tick);
    assert_reads(at, "1 unit moves and 1 waits. “east” waits for “west”");
    click_cell(at, 8 - (int32_t)tick, 1);
    assert_reads(at, "“west” arrives in tick 8 at a cost of 16; alone, 16. It never waits.");
    assert_int_equal(playback_step(model(at)), tick);
    assert_false(document_is_modified(&model(at)->doc));
    user_key(at, KEY_END, 0);
    user_look(at);
    const vertex corner = user_cell(at, place.x, place.y, 0.42, 0.42);
    assert_int_equal(user_pixel(at, corner), at->colors.floor);
    user_click(at, "Waiting");
    const waiting_places *waits = &plan_of(at)->waits;
    assert_int_not_equal(user_pixel(at, corner), at->colors.floor);
    uint32_t waited = 0;
    for (size_t i = 0; i < waits->count; i++) {
        waited += waits->items[i].ticks;
    }
    assert_int_equal(waited, 3);
    user_click(at, "east");
    assert_int_equal(model(at)->route, 0);
    user_stop(at);
}

static void one_switch_goes_between_the_group_and_a_search(void **state) {
    (void)state;
    user *at = open_corridor('.', "", GROUPED);
    user_click(at, "One route’s search");
    assert_reads(at, "Cost 8, in 8 moves.");
    assert_does_not_see(at, "Each alone");
    user_key(at, 'g', WITH_SHIFT);
    assert_sees(at, "Tick 13 of 13");
    user_key(at, 'd', 0);
    assert_does_not_see(at, "Tick 13");
    user_click(at, "The group");
    assert_sees(at, "Tick 13 of 13");
    user_key(at, 'n', 0);
    assert_sees(at, "Dijkstra");
    user_stop(at);
}

static void a_menu_chooses_among_several_groups(void **state) {
    (void)state;
    user *at = open_corridor('.', "", GROUPED);
    assert_does_not_see(at, "carts");
    change_group(app_editor(at->program), "vans");
    user_click(at, "vans");
    user_click(at, "carts");
    assert_reads(at, "“west” arrives in tick 8");
    user_stop(at);
}

static void recovered_work_opens_at_its_group(void **state) {
    (void)state;
    user *at = user_start("state");
    app_editor(at->program)->planning.most_slices = 1;
    user_key(at, 'u', WITH_SHIFT);
    user_click(at, "Keep");
    user_stop(at);
    at = user_start("state");
    app_editor(at->program)->planning.most_slices = SLICES_A_SECOND / 20;
    user_choose(at, "File", "Recover unsaved work");
    user_click(at, "Recover");
    assert_reads(at, "20 units arrive");
    user_stop(at);
}

static void going_alone_marks_the_collisions(void **state) {
    (void)state;
    user *at = open_corridor('.', "", GROUPED);
    user_click(at, "Each alone");
    assert_reads(at, "1 collision.");
    assert_sees(at, "Tick 8 of 8");
    seek(at, 4);
    assert_reads(at, "“east” and “west” collide at (4, 1).");
    assert_int_equal(color_at(at, 4, 1, 0), route_color(&at->colors, 0));
    assert_true(user_count_near(at, user_cell(at, 4, 1, 0, 0), 16, at->colors.goal) > 200);
    user_stop(at);
}

static void without_a_plan_it_says_why_and_painting_mends_it(void **state) {
    (void)state;
    user *at = open_corridor('#', "", GROUPED);
    assert_reads(at, "There can be no plan.");
    assert_reads(at, "cannot get past each other");
    const fp_cell place = fp_plan_unit_at(plan_of(at)->group.plan, 0).place;
    assert_true(user_count_near(at, user_cell(at, place.x, place.y, 0, 0), 16, at->colors.goal) >
                200);
    fp_message message = {""};
    assert_false(picture_save(at->program, &(picture_options){0}, "none.gif", NULL, &message));
    assert_non_null(strstr(message.text, "cannot get past each other"));
    user_key(at, 'e', 0);
    click_cell(at, 2, 0);
    assert_true(editor_is_planning(model(at)));
    assert_int_equal(editor_movement(model(at)).plan->summary.stuck, 2);
    assert_reads(at, "2 units arrive in 13 ticks");
    assert_does_not_see(at, "stuck");
    user_stop(at);
}

static void units_with_points_or_a_run_are_named(void **state) {
    (void)state;
    static const char *const units[][2] = {{", \"points\": 3", "has points for each round"},
                                           {", \"turn_cost\": 1, \"facing\": {}, \"turn_run\": 1",
                                            "needs straight steps before a turn"}};
    for (size_t i = 0; i < COUNT(units); i++) {
        user *at = open_corridor('.', units[i][0], GROUPED);
        assert_reads(at, "“east” cannot move with a group: its unit, “cart”,");
        assert_reads(at, units[i][1]);
        user_stop(at);
    }
}

/* Every pair in every tick, as a check on the sweep that finds them. */
static size_t count_collisions(const group_plan *plan) {
    const fp_group *group = &plan->group;
    size_t count = 0;
    for (uint32_t tick = 1; tick <= plan->alone.ticks; tick++) {
        for (size_t pair = 0; pair < group->count * group->count; pair++) {
            const size_t units[] = {pair / group->count, pair % group->count};
            fp_move from[2] = {{0}};
            fp_move to[2] = {{0}};
            for (size_t i = 0; i < 2; i++) {
                from[i].to = lone_pose(&plan->alone, units[i], tick - 1);
                to[i].to = lone_pose(&plan->alone, units[i], tick);
                to[i].kind = same_pose(from[i].to, to[i].to) ? FP_MOVE_NONE : FP_MOVE_STEP;
            }
            const fp_unit *a = member_unit(group, units[0]);
            const fp_unit *b = member_unit(group, units[1]);
            count += units[0] < units[1] &&
                     fp_moves_collide(a, from[0].to, &to[0], b, from[1].to, &to[1], NULL) &&
                     !fp_moves_collide(a, from[0].to, &from[0], b, from[1].to, &from[1], NULL);
        }
    }
    return count;
}

static void scattered_units_have_a_plan_and_are_one_undo_step(void **state) {
    user *at = user_start(NULL);
    editor *ed = app_editor(at->program);
    const fp_grid grid = strcmp(*state, "square") == 0 ? FP_GRID_SQUARE : FP_GRID_HEX_ODD_R;
    ed->planning.most_slices = SLICES_A_SECOND / 20;
    document_set_grid(&ed->doc, grid);
    document_commit(&ed->doc);
    user_key(at, 'u', WITH_SHIFT);
    assert_int_equal(plan_of(at)->group.count, 20);
    user_key(at, KEY_ESCAPE, 0);
    assert_true(user_level(at)->route_count == 1 && user_level(at)->unit_count == 1);
    for (int again = 0; again < 2; again++) {
        user_key(at, 'u', WITH_SHIFT);
        user_fill(at, "Units", "24");
        if (!again) {
            user_click(at, scattered_size_name(grid, 2));
        }
        user_click(at, "Another");
        user_click(at, "Keep");
        assert_true(user_level(at)->route_count == 25 && user_level(at)->unit_count == 3);
        assert_true(has_plan(plan_of(at)));
    }
    user_click(at, "Each alone");
    assert_true(plan_of(at)->alone.collision_count > 10);
    assert_int_equal(plan_of(at)->alone.collision_count, count_collisions(plan_of(at)));
    user_key(at, 'z', WITH_CTRL);
    user_key(at, 'z', WITH_CTRL);
    assert_true(user_level(at)->route_count == 1 && user_level(at)->unit_count == 1);
    user_stop(at);
}

static void the_window_is_drawn_while_every_route_is_being_replaced(void **state) {
    (void)state;
    user *at = open_corridor('.', "", ", \"group\": \"scattered\"");
    editor *ed = app_editor(at->program);
    ed->host.shows_every_job = true;
    user_key(at, 'u', WITH_SHIFT);
    assert_int_equal(ed->doc.level->route_count, 0);
    app_draw(at->program, &at->frame);
    job_cancel(ed);
    assert_reads(at, "2 units arrive in 13 ticks");
    assert_false(document_is_modified(&ed->doc));
    user_stop(at);
}

static void scattering_stops_when_there_is_no_room(void **state) {
    (void)state;
    user *at = open_corridor('#', "", "");
    app_editor(at->program)->planning.most_slices = 1;
    user_key(at, 'u', WITH_SHIFT);
    assert_sees(at, "There is room for only 9.");
    user_click(at, "1 × 1");
    assert_reads(at, "There is no room for such a unit");
    assert_int_equal(user_level(at)->route_count, 2);
    user_stop(at);
}

static user *open_army(void) {
    user *at = user_start(NULL);
    app_editor(at->program)->planning.most_slices = SLICES_A_SECOND / 5;
    user_open(at, LEVELS "/army.json");
    return at;
}

static void the_plan_waits_while_watched_and_ends_alike_however_sliced(void **state) {
    (void)state;
    user *whole = open_army();
    const fp_plan_summary wanted = plan_of(whole)->summary;
    assert_true(wanted.cost < plan_of(whole)->costs[0].cost && wanted.cost >= wanted.lower_bound);
    assert_sees(whole, "Lower bound");
    user_click(whole, "Plan for longer");
    assert_true(editor_is_planning(model(whole)));
    user_key(whole, KEY_ESCAPE, 0);
    assert_false(editor_is_planning(model(whole)));
    user_stop(whole);

    user *at = user_start(NULL);
    editor *ed = app_editor(at->program);
    ed->planning.most_slices = SLICES_A_SECOND / 5;
    adopt_level(ed, load(LEVELS "/army.json"));
    editor_press_key(ed, ' ', 0);
    size_t turns = 0;
    while (editor_extend_recordings(ed, 0)) {
        turns++;
    }
    assert_in_range(turns, 10, 1000);
    assert_true(has_plan(plan_of(at)));
    assert_false(plan_of(at)->is_at_rest);
    user_key(at, KEY_END, 0);
    assert_true(plan_of(at)->is_at_rest);
    assert_true(plan_of(at)->summary.cost == wanted.cost);
    assert_int_equal(plan_of(at)->summary.steps, wanted.steps);
    user_stop(at);
}

static void an_animation_has_several_frames_a_tick(void **state) {
    (void)state;
    user *at = open_corridor('.', "", GROUPED);
    const picture_options options = {.kind = PICTURE_ANIMATION, .width = 400, .height = 200};
    fp_message message = {""};
    assert_true(picture_describe(at->program, &options, &message));
    assert_non_null(strstr(message.text, "53 frames"));
    assert_true(picture_save(at->program, &options, "carts.gif", NULL, &message));
    user_stop(at);
}

/* NOLINTNEXTLINE(*non-const-global*): the page's hook has no context. */
static char shared_fragment[2048];

static void keep_fragment(const char *fragment) {
    snprintf(shared_fragment, sizeof shared_fragment, "%s", fragment);
}

static void a_share_url_holds_the_tick_and_what_is_watched(void **state) {
    (void)state;
    static const page_host page = {.share = keep_fragment, .largest_side = 100};
    static const char *const cases[][2] = {{"The group", "Tick 5 of 13"},
                                           {"Each alone", "Tick 5 of 8"},
                                           {"One route’s search", "Step 5"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        user *at = open_corridor('.', "", GROUPED);
        editor *ed = app_editor(at->program);
        user_click(at, cases[i][0]);
        seek(at, 5);
        ed->host.page = &page;
        copy_share_url(ed);
        ed->host.page = NULL;
        user_open(at, LEVELS "/harbour.json");
        open_share_url(ed, shared_fragment);
        assert_sees(at, cases[i][1]);
        user_stop(at);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(groups_stay_out_of_sight_until_asked_for),
        cmocka_unit_test(units_glide_on_the_timeline_forward_and_back),
        cmocka_unit_test(a_chosen_unit_says_for_whom_it_waits),
        cmocka_unit_test(one_switch_goes_between_the_group_and_a_search),
        cmocka_unit_test(a_menu_chooses_among_several_groups),
        cmocka_unit_test(recovered_work_opens_at_its_group),
        cmocka_unit_test(going_alone_marks_the_collisions),
        cmocka_unit_test(without_a_plan_it_says_why_and_painting_mends_it),
        cmocka_unit_test(units_with_points_or_a_run_are_named),
        ON_BOTH_GRIDS(scattered_units_have_a_plan_and_are_one_undo_step),
        cmocka_unit_test(the_window_is_drawn_while_every_route_is_being_replaced),
        cmocka_unit_test(scattering_stops_when_there_is_no_room),
        cmocka_unit_test(the_plan_waits_while_watched_and_ends_alike_however_sliced),
        cmocka_unit_test(an_animation_has_several_frames_a_tick),
        cmocka_unit_test(a_share_url_holds_the_tick_and_what_is_watched)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
