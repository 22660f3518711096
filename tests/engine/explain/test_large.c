/* Maps wide enough for floods to cross words, and large enough for a brief explanation to take its
 * shortcuts. They are too large for the brute force, so the search is the judge. */
#include "world_unit.h"

#include <stdlib.h>

enum { WIDTH = 190, HEIGHT = 90 };

/* A small random world, repeated over a large map and cut by a wall that may have a slit. */
static world large_world(uint64_t *seed, int mix) {
    world place = random_world(seed, (world_options){.terrain = mix % 7 == 0,
                                                     .turns = mix % 4 == 0,
                                                     .facing = mix % 5 == 0,
                                                     .links = mix % 3 == 0,
                                                     .goals = mix % 11 == 0});
    fp_map *tile = place.map;
    place.map = blank_map(fp_map_grid(tile), WIDTH + mix % 3, HEIGHT);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i += 1 + random_below(seed, 8)) {
        const fp_cell cell = {i % WIDTH, i / WIDTH};
        const fp_cell source = {cell.x % fp_map_width(tile), cell.y % fp_map_height(tile)};
        fp_map_set(place.map, cell, fp_map_get(tile, source));
    }
    fp_map_destroy(tile);
    const int32_t slit = random_below(seed, 2 * HEIGHT);
    const int32_t thickness = 1 + random_below(seed, 2);
    for (int32_t y = 0; y < HEIGHT; y++) {
        const fp_cell first = {mix % 2 == 0 ? 62 + mix % 3 : 40 + y, y};
        fp_map_fill(place.map, first, thickness, 1, y == slit ? FP_FLOOR : FP_WALL);
    }
    place.query.start.cell = (fp_cell){5 + random_below(seed, 30), 5 + random_below(seed, 80)};
    place.query.goal = (fp_cell){140 + random_below(seed, 45), 5 + random_below(seed, 80)};
    place.query.goal_count = 0;
    for (size_t i = 0; i < place.link_count; i++) {
        fp_cell *end = i % 2 == 0 ? &place.links[i].from : &place.links[i].to;
        end->x += 120 * random_below(seed, 2);
    }
    return place;
}

static fp_status search_status(const world *place, fp_search *search) {
    fp_unit *unit = world_unit(place);
    const fp_query query = world_query(place);
    const fp_status status = solve(search, unit, &query);
    fp_unit_destroy(unit);
    return status;
}

static bool opens_without(const world *place, fp_search *search, fp_cell_list cells,
                          size_t spared) {
    world repaired = *place;
    assert_int_equal(fp_map_copy(place->map, fp_map_grid(place->map), &repaired.map), FP_OK);
    for (size_t i = 0; i < cells.count; i++) {
        if (i != spared) {
            fp_map_set(repaired.map, cells.cells[i], FP_FLOOR);
        }
    }
    const bool opens = search_status(&repaired, search) == FP_STATUS_FOUND;
    fp_map_destroy(repaired.map);
    return opens;
}

/* The search has just failed, so it has closed all that the unit can reach. */
static void check_places(const world *place, const fp_search *search, const fp_explanation *why) {
    if (why->has_gap) {
        assert_int_equal(fp_search_node(search, why->gap_from).state, FP_NODE_CLOSED);
        assert_true(brute_move_cost(place, why->gap_from, why->gap_to) < 0);
    }
    if (why->cause >= FP_CAUSE_ONE_WAY_LINK && why->cause <= FP_CAUSE_CANNOT_TURN) {
        assert_int_equal(fp_search_node(search, why->cause_pose).state, FP_NODE_CLOSED);
    }
    if (why->cause == FP_CAUSE_ONE_WAY_LINK) {
        assert_true(same_pose(why->cause_pose,
                              (fp_pose){place->links[why->link].to, why->cause_pose.heading}));
    }
}

/* The other causes are judged by the repair, which may differ. */
static fp_cause rule_blamed(const fp_explanation *why) {
    return why->cause >= FP_CAUSE_TERRAIN || why->cause == FP_CAUSE_NO_ROOM_TO_TURN
               ? FP_CAUSE_NO_WAY
               : why->cause;
}

static void a_brief_explanation_keeps_the_promises_of_a_full_one(void **state) {
    (void)state;
    uint64_t seed = 1;
    fp_search *search = new_search();
    uint32_t causes = 0;
    for (int mix = 0; mix < 240; mix++) {
        world place = large_world(&seed, mix);
        fp_unit *unit = world_unit(&place);
        const fp_query query = world_query(&place);
        fp_explanation brief;
        fp_explanation full;
        assert_int_equal(fp_explain_briefly(unit, &query, NULL, NULL, &brief), FP_OK);
        assert_int_equal(fp_explain(unit, &query, NULL, NULL, &full), FP_OK);
        assert_int_equal(brief.status, solve(search, unit, &query));
        assert_int_equal(brief.largest, full.largest);
        assert_int_equal(rule_blamed(&brief), rule_blamed(&full));
        assert_int_equal(brief.repairable, full.repairable);
        assert_int_equal(brief.has_gap, brief.status == FP_STATUS_NO_PATH && brief.repairable);
        assert_int_equal(brief.clear.count == 1, full.clear.count == 1);
        if (brief.status == FP_STATUS_NO_PATH) {
            check_places(&place, search, &brief);
        }
        if (brief.clear.count > 0) {
            assert_true(opens_without(&place, search, brief.clear, SIZE_MAX));
            assert_false(
                opens_without(&place, search, brief.clear, (size_t)mix % brief.clear.count));
        }
        causes |= 1U << brief.cause;
        fp_explanation_free(&brief);
        fp_explanation_free(&full);
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    const uint32_t wanted = 1U << FP_CAUSE_NONE | 1U << FP_CAUSE_ONE_WAY_LINK |
                            1U << FP_CAUSE_CORNERS | 1U << FP_CAUSE_TOO_BIG | 1U << FP_CAUSE_NO_WAY;
    assert_int_equal(causes & wanted, wanted);
    fp_search_destroy(search);
}

/* Where the two sides are nearest, the route's own blocked cells lie between them. */
static void a_repair_is_found_far_from_the_goal(void **state) {
    (void)state;
    enum { LENGTH = 400, BARRIER = 390 };
    fp_map *map = blank_map(FP_GRID_SQUARE, LENGTH, 50);
    fp_map_fill(map, (fp_cell){20, 0}, LENGTH - 20, 50, FP_WALL);
    fp_map_fill(map, (fp_cell){0, 0}, LENGTH, 1, FP_FLOOR);
    fp_cell blocked[BARRIER];
    for (int32_t i = 0; i < BARRIER; i++) {
        blocked[i] = (fp_cell){LENGTH - 1 - i, 1};
    }
    fp_query query = fp_default_query((fp_cell){LENGTH - 1, 0}, (fp_cell){LENGTH - 1, 2});
    query.blocked = blocked;
    query.blocked_count = BARRIER;
    fp_map_set(map, query.goal, FP_FLOOR);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_explanation why;
    assert_int_equal(fp_explain_briefly(unit, &query, NULL, NULL, &why), FP_OK);
    assert_true(why.repairable);
    assert_int_equal(why.clear.count, LENGTH - 21);
    fp_explanation_free(&why);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_brief_explanation_keeps_the_promises_of_a_full_one),
        cmocka_unit_test(a_repair_is_found_far_from_the_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
