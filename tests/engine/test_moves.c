/* The engine's list of moves, and searches over one-way and long ones, against the brute force. */
#include "search/search.h"
#include "world_unit.h"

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
    for (int i = 0; i < 300; i++) {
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

/* The path's moves are legal and add up to its cost. Returns how many are links. */
static int check_path(const world *place, fp_search *search) {
    enum { LONGEST = 1024 };
    fp_move moves[LONGEST];
    const size_t length = fp_search_moves(search, moves, LONGEST);
    assert_in_range(length, 1, LONGEST);
    assert_true(same_pose(moves[0].to, place->query.start));
    assert_int_equal(moves[0].kind, FP_MOVE_NONE);
    assert_true(brute_arrives(place, moves[length - 1].to));
    double cost = 0;
    int links = 0;
    for (size_t i = 1; i < length; i++) {
        assert_true(brute_move_cost(place, moves[i - 1].to, moves[i].to) >= 0);
        cost += moves[i].cost;
        if (moves[i].kind == FP_MOVE_LINK) {
            assert_close(moves[i].cost, place->links[moves[i].link].cost);
            links++;
        }
    }
    assert_close(fp_search_cost(search), cost);
    return links;
}

static void paths_take_links_and_say_so(void **state) {
    (void)state;
    uint64_t seed = 2;
    fp_search *search = new_search();
    int links = 0;
    for (int i = 0; i < 4000; i++) {
        world place = random_world(&seed, mixed_options(i));
        fp_unit *unit = world_unit(&place);
        double cost = 0;
        const fp_status status = brute_solve(&place, &cost);
        for (fp_algorithm algorithm = 0; algorithm <= FP_ALGORITHM_BFS; algorithm++) {
            place.query.algorithm = algorithm;
            place.query.ties = algorithm == FP_ALGORITHM_ASTAR ? FP_TIES_NEWEST : i % 3;
            assert_int_equal(solve(search, unit, &place.query), status);
            links += status == FP_STATUS_FOUND ? check_path(&place, search) : 0;
            if (status == FP_STATUS_FOUND && algorithm <= FP_ALGORITHM_DIJKSTRA) {
                assert_close(fp_search_cost(search), cost);
            }
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    assert_true(links > 500);
    fp_search_destroy(search);
}

static void jumps_are_read_out_as_steps(void **state) {
    (void)state;
    uint64_t seed = 3;
    fp_search *search = new_search();
    for (int i = 0; i < 300; i++) {
        world place = random_world(&seed, (world_options){.jumpable = true, .links = i % 10 == 0});
        place.query.algorithm = FP_ALGORITHM_JPS;
        fp_unit *unit = world_unit(&place);
        if (unit->links.count > 0) {
            assert_int_equal(fp_search_begin(search, unit, &place.query), FP_ERROR_JPS_LINKS);
        } else if (solve(search, unit, &place.query) == FP_STATUS_FOUND) {
            check_path(&place, search);
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    fp_search_destroy(search);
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
        cmocka_unit_test(paths_take_links_and_say_so),
        cmocka_unit_test(jumps_are_read_out_as_steps),
        cmocka_unit_test(links_beyond_the_ring_keep_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
