/* The engine's lists of moves, against the brute force. */
#include "search/search.h"
#include "worlds.h"

enum { SIDE = 9 };

static world_options mixed_options(int round) {
    return (world_options){.width = SIDE,
                           .height = SIDE,
                           .terrain = round % 2 == 0,
                           .turns = round % 3 == 0,
                           .links = round % 5 > 0,
                           .facing = round % 7 > 2};
}

/* Every listed move is legal, and the cheapest to each pose costs what the brute force says. */
static void check_moves_at(const world *place, const pose_graph *graph, fp_pose pose,
                           direction way) {
    enum { MOST_POSES = SIDE * SIDE * MAX_HEADINGS };
    double least[MOST_POSES];
    for (size_t i = 0; i < MOST_POSES; i++) {
        least[i] = INFINITY;
    }
    move_cursor moves = legal_moves(graph, pose, way, ALL_MOVES);
    for (transition next; next_move(&moves, &next);) {
        assert_true(same_pose(way == FORWARD ? next.from : next.to, pose));
        assert_true(same_pose(fp_indexed_pose(graph, next.from_index), next.from));
        assert_true(same_pose(fp_indexed_pose(graph, next.to_index), next.to));
        assert_true(same_pose(move_end(graph, next.from, next.made, FORWARD), next.to));
        double *cost = &least[brute_index(place, way == FORWARD ? next.to : next.from)];
        *cost = fmin(*cost, move_cost(graph, &next));
    }
    for (size_t i = 0; i < MOST_POSES && i < brute_pose_count(place); i++) {
        const fp_pose other = brute_pose(place, i);
        const double cost = way == FORWARD             ? brute_move_cost(place, pose, other)
                            : brute_fits(place, other) ? brute_move_cost(place, other, pose)
                                                       : -1;
        assert_close(isinf(least[i]) ? -1 : least[i], cost);
    }
}

static void moves_are_listed_forward_and_backward(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < scaled(300); i++) {
        world place = random_world(&seed, mixed_options(i));
        place.def.turn_run = 0;
        fp_unit *unit = world_unit(&place);
        pose_graph graph;
        fp_graph_init(&graph, unit, place.query.start.heading);
        for (size_t at = 0; at < brute_pose_count(&place); at++) {
            const fp_pose pose = brute_pose(&place, at);
            if (graph_holds(&graph, pose) && brute_fits(&place, pose)) {
                check_moves_at(&place, &graph, pose, FORWARD);
                check_moves_at(&place, &graph, pose, BACKWARD);
            }
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
}

/* A game's own search over fp_unit_moves gets the brute force's cost for every pose. */
static void listed_moves_reach_all_that_the_unit_can(void **state) {
    (void)state;
    uint64_t seed = 6;
    for (int i = 0; i < scaled(600); i++) {
        world place = random_world(&seed, mixed_options(i));
        fp_unit *unit = world_unit(&place);
        double *costs = brute_costs(&place);
        bool *supported = calloc(brute_pose_count(&place), sizeof *supported);
        supported[brute_index(&place, place.query.start)] = true;
        const bool fits = brute_fits(&place, place.query.start);
        for (size_t at = 0; fits && at < brute_pose_count(&place); at++) {
            fp_move moves[2 * MOST_LINKS + 12];
            size_t left = isinf(costs[at])
                              ? 0
                              : fp_unit_moves(unit, brute_pose(&place, at), moves, COUNT(moves));
            while (left-- > 0) {
                const size_t to = brute_index(&place, moves[left].to);
                assert_true(costs[to] <= (costs[at] + moves[left].cost) * (1 + 1e-9));
                supported[to] |= costs[to] >= (costs[at] + moves[left].cost) * (1 - 1e-9);
            }
        }
        for (size_t at = 0; fits && at < brute_pose_count(&place); at++) {
            assert_int_equal(supported[at], !isinf(costs[at]));
        }
        free(supported);
        free(costs);
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
}

/* Each link costs far more than the ring spans, so its end waits in the overflow. More wait there
 * than the ring had entries, and of equal cost the newest still comes first. */
static void links_beyond_the_ring_keep_their_order(void **state) {
    (void)state;
    enum { ISLANDS = 600 };
    fp_map *map = blank_map(FP_GRID_SQUARE, 2 * ISLANDS + 1, 1);
    fp_link links[ISLANDS];
    for (int32_t i = 0; i < ISLANDS; i++) {
        fp_map_set(map, (fp_cell){2 * i + 1, 0}, FP_WALL);
        links[i] = (fp_link){.to = {2 * i + 2, 0}, .cost = i < ISLANDS / 2 ? 5000 : 100};
    }
    fp_unit_def def = fp_default_unit_def();
    def.links = links;
    def.link_count = ISLANDS;
    fp_unit *unit = unit_on(map, &def);
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){0, 0});
    query.flood = true;
    assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
    assert_true(search->mode.ring);
    fp_search_advance(search, 1);
    for (int32_t i = ISLANDS; i-- > 0;) {
        assert_int_equal(fp_search_advance(search, 1), FP_STATUS_SEARCHING);
        assert_int_equal(fp_search_last_step(search).pose.cell.x, links[i].to.x);
    }
    assert_int_equal(fp_search_advance(search, 1), FP_STATUS_NO_PATH);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_are_listed_forward_and_backward),
        cmocka_unit_test(listed_moves_reach_all_that_the_unit_can),
        cmocka_unit_test(links_beyond_the_ring_keep_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
