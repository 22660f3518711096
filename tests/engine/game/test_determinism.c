/* A game in lockstep needs the same bits on every machine. Each build of the tests must get these
 * digests: gcc and clang, with and without SSE2, and Windows. */
#include "scenes.h"

enum { SIDE = 40, OCCUPANTS = 12 };

static void digest_move(uint64_t *digest, fp_move move, double cost) {
    uint64_t words[5] = {(uint64_t)move.to.cell.x, (uint64_t)move.to.cell.y,
                         (uint64_t)move.to.heading};
    memcpy(&words[3], &move.cost, sizeof move.cost);
    memcpy(&words[4], &cost, sizeof cost);
    for (size_t i = 0; i < COUNT(words); i++) {
        *digest = (*digest ^ *digest >> 32 ^ words[i]) * 1099511628211U;
    }
}

/* Occupants follow a field. Now and then one also searches, through an edit. */
static uint64_t play(fp_grid grid, bool turns) {
    fp_map *map = blank_map(grid, SIDE, SIDE);
    scatter(map, 3);
    fp_unit_def def = fp_default_unit_def();
    fp_shape_named(grid, "2x1", &def.shape);
    def.costs[','] = 2.7;
    def.turns = turns;
    def.turn_cost = 0.3;
    def.facing = (fp_facing){turns, 1.1, 0, 1.9};
    fp_unit *unit = unit_on(map, &def);
    fp_occupant *occupants[OCCUPANTS];
    for (int32_t i = 0; i < OCCUPANTS; i++) {
        occupants[i] = new_occupant(map, unit, (fp_cell){2, 2 + 3 * i});
    }
    fp_flow *flow = new_flow();
    fp_search *search = new_search();
    fp_query query = fp_default_flow_query((fp_cell){SIDE - 3, SIDE / 2});
    assert_int_equal(fp_flow_begin(flow, unit, &query), FP_OK);
    assert_int_equal(fp_flow_advance(flow, FP_ALL_STEPS), FP_STATUS_FOUND);
    uint64_t digest = 0;
    for (int32_t turn = 0; turn < 30 * OCCUPANTS; turn++) {
        fp_occupant *self = occupants[turn % OCCUPANTS];
        query.start = fp_occupant_pose(self);
        query.avoid = (fp_avoid){.self = self};
        const fp_move move =
            fp_occupant_claim(self, fp_flow_steer(flow, query.start, &query.avoid).to);
        digest_move(&digest, move, fp_flow_at(flow, move.to).cost);
        fp_occupant_move(self, move.to);
        if (turn % 11 == 0) {
            assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
            fp_search_advance(search, 10);
            fp_map_set(map, (fp_cell){SIDE - 1, turn % SIDE}, FP_WALL);
            fp_search_advance(search, FP_ALL_STEPS);
            fp_move moves[8] = {0};
            fp_search_moves(search, moves, COUNT(moves));
            digest_move(&digest, moves[7], fp_search_cost(search));
        }
    }
    fp_search_destroy(search);
    fp_flow_destroy(flow);
    for (size_t i = 0; i < OCCUPANTS; i++) {
        fp_occupant_destroy(occupants[i]);
    }
    fp_unit_destroy(unit);
    fp_map_destroy(map);
    return digest;
}

static void a_game_plays_the_same_to_the_last_bit(void **state) {
    (void)state;
    const uint64_t digests[] = {play(FP_GRID_SQUARE, false), play(FP_GRID_SQUARE, true),
                                play(FP_GRID_HEX_EVEN_Q, false), play(FP_GRID_HEX_ODD_R, true)};
    const uint64_t expected[] = {0xf88d339270271800, 0x39db9e10e174c535, 0x82dda7f885a7e964,
                                 0x07e2688be222f2d2};
    for (size_t i = 0; i < COUNT(digests); i++) {
        assert_int_equal(digests[i], expected[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_game_plays_the_same_to_the_last_bit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
