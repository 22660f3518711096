/* The example game's demo gets every squad across and back, whatever the gates do. */
#include "game.h"
#include "testing.h"

static void the_squads_change_corners(void **state) {
    (void)state;
    for (int hex = 0; hex < 2; hex++) {
        game play;
        assert_int_equal(game_init(&play, hex ? FP_GRID_HEX_ODD_R : FP_GRID_SQUARE), FP_OK);
        for (int round = 1; round <= 1 + FULL_RUN; round++) {
            int ticks = 0;
            do {
                assert_int_equal(game_tick(&play, ticks == 0), FP_OK);
                assert_true(++ticks < 150 * TICKS_A_SECOND);
            } while (game_count(&play, FP_MEMBER_ARRIVED) < MEMBERS);
            for (size_t id = 0; id < MEMBERS; id++) {
                const fp_cell cell = fp_crowd_member(play.crowd, id).to.cell;
                const size_t corner = (cell.x > WIDTH / 2) + 2U * (cell.y > HEIGHT / 2);
                assert_int_equal(corner, round % 2 == 0 ? id % SQUADS : SQUADS - 1 - id % SQUADS);
            }
        }
        game_free(&play);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_squads_change_corners)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
