/* The example game's controls, and the referee of its trial. */
#include "game/game.h"
#include "game/orders.h"
#include "testing.h"
#include "trial/referee.h"
#include "window/input.h"

typedef struct session {
    game *play;
    player user;
} session;

static session new_session(fp_grid grid) {
    const session made = {game_create(grid, 1), {.scripted = true}};
    assert_non_null(made.play);
    return made;
}

static void drag(session *now, uint8_t button, fp_cell from, fp_cell to) {
    for (int up = 0; up < 2; up++) {
        const SDL_FPoint point = centre_of(fp_map_grid(now->play->ground.map), up ? to : from);
        const SDL_Event event = {.button = {.type = up ? SDL_MOUSEBUTTONUP : SDL_MOUSEBUTTONDOWN,
                                            .button = button,
                                            .x = (int32_t)point.x,
                                            .y = (int32_t)point.y}};
        input_handle(&now->user, now->play, &event);
    }
}

static void click(session *now, uint8_t button, fp_cell cell) {
    drag(now, button, cell, cell);
}

static int count_selected(const game *play) {
    int count = 0;
    for (int i = 0; i < WALKER_COUNT; i++) {
        count += play->walkers[i].selected;
    }
    return count;
}

static void play_fairly(game *play, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        const positions before = positions_of(play);
        assert_int_equal(game_update(play), FP_OK);
        assert_null(referee_find_fault(play, &before));
    }
}

static void the_mouse_selects_sends_and_works_gates(void **state) {
    (void)state;
    for (int hex = 0; hex < 2; hex++) {
        session now = new_session(hex ? HEX_GRID : FP_GRID_SQUARE);
        const gate *first = &now.play->ground.gates[0];
        click(&now, SDL_BUTTON_LEFT, first->corner);
        play_fairly(now.play, 1);
        assert_int_equal(fp_map_get(now.play->ground.map, first->corner), FP_WALL);
        assert_false(now.user.scripted);

        click(&now, SDL_BUTTON_LEFT, fp_occupant_pose(now.play->walkers[7].body).cell);
        assert_true(now.play->walkers[7].selected && count_selected(now.play) == 1);
        drag(&now, SDL_BUTTON_LEFT, (fp_cell){YARD_SIDE, YARD_SIDE}, (fp_cell){0, 0});
        assert_int_equal(count_selected(now.play), WALKER_COUNT / SQUAD_COUNT);

        const fp_cell wall = {2 * YARD_SIDE + WALL, 0};
        assert_int_equal(fp_map_get(now.play->ground.map, wall), FP_WALL);
        click(&now, SDL_BUTTON_RIGHT, wall);
        play_fairly(now.play, 30 * FRAMES_A_SECOND);
        assert_in_range(count_arrived(now.play), 48, WALKER_COUNT / SQUAD_COUNT);
        game_destroy(now.play);
    }
}

/* Clicks anywhere, in the window or beyond it. Returns where everyone ends. */
static positions play_at_random(fp_grid grid) {
    session now = new_session(grid);
    uint64_t seed = 5;
    for (int turn = 0; turn < 150; turn++) {
        fp_cell cells[3];
        for (size_t i = 0; i < COUNT(cells); i++) {
            cells[i].x = random_below(&seed, MAP_WIDTH + 10) - 5;
            cells[i].y = random_below(&seed, MAP_HEIGHT + 10) - 5;
        }
        click(&now, SDL_BUTTON_LEFT, now.play->ground.gates[turn % GATE_COUNT].corner);
        drag(&now, SDL_BUTTON_LEFT, cells[0], cells[1]);
        click(&now, SDL_BUTTON_RIGHT, cells[2]);
        play_fairly(now.play, random_below(&seed, 12));
    }
    const positions last = positions_of(now.play);
    game_destroy(now.play);
    return last;
}

static void wild_orders_break_no_rule_and_replay_alike(void **state) {
    (void)state;
    play_at_random(FP_GRID_SQUARE);
    const positions first = play_at_random(HEX_GRID);
    const positions second = play_at_random(HEX_GRID);
    assert_memory_equal(&first, &second, sizeof first);
}

static void the_referee_sees_each_fault(void **state) {
    (void)state;
    game *play = new_session(FP_GRID_SQUARE).play;
    const positions before = positions_of(play);
    walker *last = &play->walkers[WALKER_COUNT - 1];
    last->next.cell = before.cells[0];
    last->frames_left = 1;
    assert_string_equal(referee_find_fault(play, &before), "two units overlap");
    fp_occupant_move(last->body, (fp_pose){{0, 0}, 0});
    assert_string_equal(referee_find_fault(play, &before), "a unit jumped");
    fp_map_set(play->ground.map, (fp_cell){before.cells[0].x + 1, before.cells[0].y}, FP_WALL);
    assert_string_equal(referee_find_fault(play, &before), "a unit is in a wall");
    assert_int_equal(referee_count_arrived(play), 0);
    game_destroy(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mouse_selects_sends_and_works_gates),
        cmocka_unit_test(wild_orders_break_no_rule_and_replay_alike),
        cmocka_unit_test(the_referee_sees_each_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
