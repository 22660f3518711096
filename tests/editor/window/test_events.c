/* SDL's events into the editor, and what losing the focus does to each kind of drag. */
#include "events.h"
#include "user.h"

#include <math.h>

typedef struct rig {
    user *at;
    event_state events;
} rig;

static int start(void **state) {
    rig *made = calloc(1, sizeof *made);
    *made = (rig){user_start(NULL), {.density = 1}};
    user_open(made->at, LEVELS "/gates.json");
    *state = made;
    return 0;
}

static int stop(void **state) {
    user_stop(((rig *)*state)->at);
    free(*state);
    return 0;
}

static void send(rig *with, SDL_Event event) {
    const input made = event_translate(&with->events, &event);
    if (made.kind != INPUT_NONE) {
        user_send(with->at, made);
    }
}

static void move(rig *with, vertex to) {
    send(with, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = (int)to.x, .y = (int)to.y}});
}

static void button(rig *with, Uint32 type, Uint8 which, vertex place) {
    move(with, place);
    send(with,
         (SDL_Event){
             .button = {.type = type, .button = which, .x = (int)place.x, .y = (int)place.y}});
}

static void lose_focus(rig *with) {
    for (input made; (made = event_release_next(&with->events)).kind != INPUT_NONE;) {
        user_send(with->at, made);
    }
}

static void a_stroke_ends_as_one_undo_step(void **state) {
    rig *with = *state;
    user *at = with->at;
    button(with, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, user_cell(at, 5, 8, 0, 0));
    move(with, user_cell(at, 6, 8, 0, 0));
    lose_focus(with);
    move(with, user_cell(at, 8, 8, 0, 0));
    assert_memory_equal(&fp_map_cells(user_level(at)->map)[8 * 26 + 5], "##..", 4);
    user_key(at, 'z', WITH_CTRL);
    assert_memory_equal(&fp_map_cells(user_level(at)->map)[8 * 26 + 5], "....", 4);
}

static void erasing_and_panning_end_together(void **state) {
    rig *with = *state;
    user *at = with->at;
    const vertex wall = user_cell(at, 12, 12, 0, 0);
    button(with, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT, wall);
    button(with, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_MIDDLE, wall);
    lose_focus(with);
    move(with, user_cell(at, 12, 14, 0, 0));
    assert_int_equal(user_kind(at, 12, 12), FP_FLOOR);
    assert_int_equal(user_kind(at, 12, 14), FP_WALL);
    assert_true(user_cell(at, 12, 12, 0, 0).y == wall.y);
}

static void a_slider_lets_go(void **state) {
    rig *with = *state;
    const vertex end = user_find(with->at, ICON_LAST);
    button(with, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, (vertex){end.x + 100, end.y});
    move(with, (vertex){0, end.y});
    assert_sees(with->at, "Step 0 of");
    lose_focus(with);
    move(with, (vertex){end.x + 100, end.y});
    assert_sees(with->at, "Step 0 of");
}

static void a_scroll_bar_lets_go(void **state) {
    rig *with = *state;
    user_choose(with->at, "File", "Sample levels");
    app_resize(with->at->program, with->at->frame.width, with->at->frame.height = 540, 1);
    const double top = user_find(with->at, "Lesson 4: A*").y;
    const vertex bar = {user_find(with->at, "Cancel").x + 35, top - 60};
    button(with, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, bar);
    move(with, (vertex){bar.x, bar.y + 5});
    const double scrolled = user_find(with->at, "Lesson 4: A*").y;
    assert_true(scrolled < top);
    lose_focus(with);
    move(with, (vertex){bar.x, bar.y + 200});
    assert_true(user_find(with->at, "Lesson 4: A*").y == scrolled);
}

static void a_held_button_or_menu_item_is_not_clicked(void **state) {
    rig *with = *state;
    const vertex hex = user_find(with->at, "Hex");
    button(with, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, hex);
    lose_focus(with);
    button(with, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, hex);
    assert_int_equal(fp_map_grid(user_level(with->at)->map), FP_GRID_SQUARE);

    button(with, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, user_find(with->at, "File"));
    const vertex item = user_find(with->at, "New");
    move(with, item);
    lose_focus(with);
    button(with, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, item);
    assert_does_not_see(with->at, "New level");
}

static void held_modifiers_are_forgotten(void **state) {
    (void)state;
    event_state events = {.density = 2};
    const SDL_Event shift = {.key = {.type = SDL_KEYDOWN, .keysym.mod = KMOD_LSHIFT}};
    const SDL_Event motion = {.motion = {.type = SDL_MOUSEMOTION, .x = 10, .y = 20}};
    event_translate(&events, &shift);
    const input moved = event_translate(&events, &motion);
    assert_int_equal(moved.modifiers, WITH_SHIFT);
    assert_true(floor(moved.x) == 20 && floor(moved.y) == 40);
    event_release_next(&events);
    assert_int_equal(event_translate(&events, &motion).modifiers, 0);
}

#define WITH_RIG(test) cmocka_unit_test_setup_teardown(test, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {WITH_RIG(a_stroke_ends_as_one_undo_step),
                                       WITH_RIG(erasing_and_panning_end_together),
                                       WITH_RIG(a_slider_lets_go),
                                       WITH_RIG(a_scroll_bar_lets_go),
                                       WITH_RIG(a_held_button_or_menu_item_is_not_clicked),
                                       cmocka_unit_test(held_modifiers_are_forgotten)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
