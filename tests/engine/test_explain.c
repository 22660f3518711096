/* Explanations and clearances: against the brute force on small maps, against the search on large
 * ones, and in cases that random levels seldom reach. */
#include "checks.h"
#include "explain/draft.h"

#include <stdlib.h>

/* Sets the bit of its cause, destroys the map, and returns how much there is to clear. */
static size_t check_level(const world *place, uint32_t *causes) {
    fp_unit *unit = world_unit(place);
    fp_explanation why;
    const fp_query query = world_query(place);
    assert_int_equal(fp_explain(unit, &query, NULL, NULL, &why), FP_OK);
    assert_explanation(place, &why);
    *causes |= 1U << why.cause;
    assert_int_equal(why.cause == FP_CAUSE_NONE,
                     strcmp(fp_cause_text(why.cause), "there is a path") == 0);
    const size_t count = why.clear.count + why.clear_edges.count;
    fp_explanation_free(&why);
    fp_unit_destroy(unit);
    fp_map_destroy(place->map);
    return count;
}

/* With `features` it must meet every cause, and goes on past the scaled rounds until it has. */
static void check_random_levels(uint64_t seed, bool links, bool features) {
    const uint32_t wanted = features ? (2U << FP_CAUSE_NO_WAY) - 1 : 0;
    const int rounds = features ? 5000 : 1200;
    uint32_t causes = 0;
    int several = 0;
    for (int i = 0; i < scaled(rounds) || (i < rounds && (causes & wanted) != wanted); i++) {
        world place =
            random_world(&seed, (world_options){.width = features ? 8 : 11,
                                                .height = features ? 8 : 11,
                                                .terrain = i % 3 == 0,
                                                .turns = i % (features ? 2 : 4) == 0,
                                                .facing = features && i % 5 > 0,
                                                .goals = features && i % 7 > 3,
                                                .blocked = features && i % 11 > 6,
                                                .links = links && (!features || i % 13 > 8)});
        for (int walls = random_below(&seed, 25); walls > 0; walls--) {
            fp_map_set(place.map, (fp_cell){random_below(&seed, 11), random_below(&seed, 11)}, '#');
        }
        several += check_level(&place, &causes) > 1;
    }
    assert_true(several > scaled(100));
    assert_int_equal(causes & wanted, wanted);
}

static void explanations_hold_on_random_levels(void **state) {
    (void)state;
    check_random_levels(1, false, false);
}

static void explanations_hold_with_one_way_links(void **state) {
    (void)state;
    check_random_levels(3, true, false);
}

static void explanations_hold_with_facing_goals_and_blocked_cells(void **state) {
    (void)state;
    check_random_levels(4, true, true);
}

static void add_edges(world *place, uint64_t *seed, int edits) {
    const int flags = 1 + random_below(seed, 7);
    choose_edge_rules(place, seed, random_below(seed, 3) == 0);
    for (; edits > 0; edits--) {
        edit_edges(place, seed, flags);
    }
}

/* The unit cannot cross floor, and most of it becomes water. */
static void make_boat(world *place, uint64_t *seed) {
    for (size_t at = 0; brute_pose(place, at).heading == 0; at++) {
        const fp_cell cell = brute_pose(place, at).cell;
        if (fp_map_get(place->map, cell) == FP_FLOOR && random_below(seed, 12) > 0) {
            fp_map_set(place->map, cell, 'w');
        }
    }
    place->def.costs[FP_FLOOR] = FP_IMPASSABLE;
    place->def.costs['w'] = 1;
}

static void explanations_hold_with_edges_and_heights(void **state) {
    (void)state;
    uint64_t seed = 6;
    uint32_t causes = 0;
    int several = 0;
    for (int i = 0; i < scaled(5000); i++) {
        world place = random_world(&seed, (world_options){.width = 8,
                                                          .height = 8,
                                                          .terrain = i % 3 == 0,
                                                          .turns = i % 2 == 0,
                                                          .facing = i % 5 > 2,
                                                          .goals = i % 7 > 4,
                                                          .blocked = i % 11 > 7,
                                                          .links = i % 13 > 9});
        add_edges(&place, &seed, random_below(&seed, 60));
        if (i % 17 == 0) {
            make_boat(&place, &seed);
        }
        several += check_level(&place, &causes) > 1;
    }
    assert_true(several > scaled(600));
    assert_true(causes >> FP_CAUSE_EDGE & 1);
}

/* A repair is tried with one kind of cell for a wall and one kind of edge for an opening, and this
 * map and unit leave neither free. */
static void a_map_with_every_kind_is_repaired(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, FP_KINDS + 1, 1);
    fp_unit_def def = fp_default_unit_def();
    for (int32_t kind = 0; kind < FP_KINDS; kind++) {
        fp_map_set(map, (fp_cell){kind, 0}, (uint8_t)kind);
        fp_map_set_edge(map, (fp_cell){kind, 0}, 0, (uint8_t)kind, FP_BOTH_WAYS);
        def.costs[kind] = 1;
        def.edge_costs[kind] = kind % 2 == 0 ? FP_SHUT : 0;
    }
    fp_unit *unit = unit_on(map, &def);
    const fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){FP_KINDS, 0});
    fp_explanation why;
    assert_int_equal(fp_explain(unit, &query, NULL, NULL, &why), FP_OK);
    assert_int_equal(why.clear_edges.count, FP_KINDS / 2 - 1);
    assert_true(why.has_gap && why.gap_from.cell.x == 0 && why.clear_edges.edges[0].cell.x == 0);
    fp_explanation_free(&why);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* The floods look again only at the box, and a diagonal past an edge ends beyond both its cells. */
static void clearing_an_edge_of_a_draft_names_every_pose_that_gains_a_move(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 6, 6);
    const obstacle fence = {{2, 2}, 0};
    fp_map_set_edge(map, fence.cell, fence.side, FP_WALL, FP_BOTH_WAYS);
    fp_unit *unit = shaped_unit(map, "1x1");
    map_draft draft;
    assert_int_equal(fp_draft_create(unit, unit->def, &(fp_query){0}, &draft), FP_OK);
    const cell_box changed = fp_draft_set(&draft, fence, true);
    int gainers = 0;
    for (int32_t i = 0; i < 36; i++) {
        const fp_pose pose = {{i % 6, i / 6}, 0};
        if (fp_unit_moves(draft.unit, pose, NULL, 0) > fp_unit_moves(unit, pose, NULL, 0)) {
            assert_true(box_holds(changed, pose.cell));
            gainers++;
        }
    }
    assert_int_equal(gainers, 6);
    fp_draft_free(&draft);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void *allocate_but_one(void *countdown, size_t size) {
    return (*(int *)countdown)-- == 0 ? NULL : malloc(size);
}

static void deallocate(void *context, void *block) {
    (void)context;
    free(block);
}

/* The start stands across a step that is too high, and a wall lies further on. */
static void a_repair_of_edges_fails_cleanly_without_memory(void **state) {
    (void)state;
    int left = -1;
    fp_map *map = NULL;
    const fp_allocator allocator = {allocate_but_one, deallocate, &left};
    assert_int_equal(fp_map_create_with(&allocator, FP_GRID_SQUARE, 6, 1, &map), FP_OK);
    fp_map_set(map, (fp_cell){3, 0}, FP_WALL);
    fp_map_set_height_at(map, (fp_cell){0, 0}, 2);
    fp_unit *unit = shaped_unit(map, "2x1");
    const fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){5, 0});
    for (int fatal = 0; left < 0; fatal++) {
        fp_explanation why;
        left = fatal;
        const fp_error error = fp_explain(unit, &query, NULL, NULL, &why);
        assert_int_equal(error, left < 0 ? FP_ERROR_MEMORY : FP_OK);
        assert_int_equal(why.clear.count + why.clear_edges.count + why.blocking_edges.count,
                         error == FP_OK ? 3 : 0);
        fp_explanation_free(&why);
    }
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* A long unit that only drives forward has few ways, so one blocked sweep often decides. */
static void check_cars(int edge_edits) {
    uint64_t seed = 5;
    uint32_t causes = 0;
    for (int i = 0; i < scaled(1000); i++) {
        world place = random_world(&seed, (world_options){.width = 1, .height = 1, .turns = true});
        const fp_grid grid = fp_map_grid(place.map);
        fp_map_destroy(place.map);
        place.map = blank_map(grid, 7, 7);
        world_set_shape(&place, i % 2 == 0 ? "2x1" : "3x1");
        place.def.facing.enabled = true;
        place.def.turn_run = 1 + i % 3 / 2;
        place.query.start.cell = (fp_cell){3, 3};
        place.query.goal = (fp_cell){random_below(&seed, 7), random_below(&seed, 7)};
        for (int walls = 0; walls < 8; walls++) {
            fp_map_set(place.map, (fp_cell){random_below(&seed, 7), random_below(&seed, 7)}, '#');
        }
        if (edge_edits > 0) {
            add_edges(&place, &seed, edge_edits);
        }
        check_level(&place, &causes);
    }
    assert_true(causes >> FP_CAUSE_NO_ROOM_TO_TURN & 1);
}

static void explanations_hold_for_cars(void **state) {
    (void)state;
    check_cars(0);
    check_cars(12);
}

/* Clearing a cell here frees only a sweep, for a run that begins where the start cannot yet get. */
static void a_cleared_sweep_opens_the_run_before_it(void **state) {
    (void)state;
    static const char *const rows[] = {"...#...", "..#..#.", "#....#.", "#......",
                                       "...#...", "....#..", "......."};
    world place = {.map = drawn_map(rows, COUNT(rows)),
                   .def = fp_default_unit_def(),
                   .query = {.start = {{3, 3}, 3}, .goal = {0, 2}}};
    world_set_shape(&place, "3x1");
    place.def.turns = place.def.facing.enabled = true;
    place.def.turn_run = 2;
    uint32_t causes = 0;
    assert_true(check_level(&place, &causes) > 1);
}

static void a_boat_is_told_which_land_stops_it(void **state) {
    (void)state;
    static const char *const rows[] = {".......", "~~~.~~~", "......."};
    fp_map *map = drawn_map(rows, COUNT(rows));
    const fp_unit_def def = {.rules = fp_default_rules(), .costs['~'] = 1};
    fp_unit *boat = unit_on(map, &def);
    const fp_query query = fp_default_query((fp_cell){0, 1}, (fp_cell){6, 1});
    fp_explanation why;
    assert_int_equal(fp_explain_briefly(boat, &query, NULL, NULL, &why), FP_OK);
    assert_int_equal(why.cause, FP_CAUSE_TERRAIN);
    assert_int_equal(why.culprits.count, 1);
    assert_true(same_pose((fp_pose){why.culprits.cells[0], 0}, (fp_pose){{3, 1}, 0}));
    assert_false(why.repairable);
    assert_null(why.reachable);
    fp_explanation_free(&why);
    fp_unit_destroy(boat);
    fp_map_destroy(map);
}

static void a_pocket_is_sealed_only_against_the_way_in(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 400, 400);
    fp_map_write(map, (fp_cell){10, 10}, 3, 3, (const uint8_t *)"####.####");
    const fp_query query = fp_default_query((fp_cell){5, 5}, (fp_cell){11, 11});
    for (int inward = 0; inward < 2; inward++) {
        const fp_cell ends[] = {query.goal, {399, 399}};
        const fp_link link = {.from = ends[inward], .to = ends[!inward]};
        fp_unit_def def = fp_default_unit_def();
        def.links = &link;
        def.link_count = 1;
        fp_unit *unit = unit_on(map, &def);
        fp_explanation why;
        assert_int_equal(fp_explain_briefly(unit, &query, NULL, NULL, &why), FP_OK);
        assert_int_equal(why.cause, inward ? FP_CAUSE_NONE : FP_CAUSE_ONE_WAY_LINK);
        fp_explanation_free(&why);
        fp_unit_destroy(unit);
    }
    fp_map_destroy(map);
}

static bool stop_at_once(void *context, double share) {
    (void)context;
    (void)share;
    return false;
}

static void a_narrow_gate_is_named(void **state) {
    (void)state;
    static const char *const rows[] = {"....#....", "....#....", ".........", "....#....",
                                       "....#...."};
    fp_map *map = drawn_map(rows, COUNT(rows));
    fp_unit *tank = shaped_unit(map, "2x2");
    fp_query query = fp_default_query((fp_cell){0, 1}, (fp_cell){8, 1});
    fp_explanation why;
    assert_int_equal(fp_explain(tank, &query, stop_at_once, NULL, &why), FP_ERROR_CANCELLED);
    assert_int_equal(fp_explain(tank, &query, NULL, NULL, &why), FP_OK);
    assert_int_equal(why.largest, 1);
    assert_int_equal(why.clear.count, 1);
    assert_true(same_pose((fp_pose){why.clear.cells[0], 0}, (fp_pose){{4, 1}, 0}));
    assert_true(same_pose(why.gap_to, (fp_pose){{3, 1}, 0}));
    assert_true(same_pose(why.nearest_path[why.nearest_length - 1], (fp_pose){{2, 1}, 0}));
    fp_explanation_free(&why);

    query.start.cell = (fp_cell){3, 0};
    assert_int_equal(fp_explain(tank, &query, NULL, NULL, &why), FP_OK);
    assert_int_equal(why.status, FP_STATUS_START_BLOCKED);
    assert_int_equal(why.blockers.count, 2);
    fp_explanation_free(&why);
    fp_unit_destroy(tank);
    fp_map_destroy(map);
}

static void clearance_is_the_largest_size_that_fits(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < scaled(1000); i++) {
        world place = random_world(&seed, (world_options){.width = 11, .height = 11});
        add_edges(&place, &seed, i % 2 * random_below(&seed, 8));
        fp_unit *unit = unit_on(place.map, &place.def);
        uint8_t sizes[11 * 11];
        assert_int_equal(fp_clearance(unit, sizes), FP_OK);
        const int square = fp_map_grid(place.map) == FP_GRID_SQUARE;
        for (int size = 1; size <= (square ? 11 : 6); size++) {
            char name[32];
            name_size(&place, size - !square, name);
            world_set_shape(&place, name);
            for (size_t at = 0; brute_pose(&place, at).heading == 0; at++) {
                assert_int_equal(sizes[at] >= size, brute_fits(&place, brute_pose(&place, at)));
            }
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
}

/* Maps wide enough for floods to cross words, and large enough for a brief explanation to take its
 * shortcuts. */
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

static bool opens_by_search(const world *place, fp_search *search, const fp_explanation *why,
                            size_t spared) {
    const world repaired = repaired_world(place, why->clear, why->clear_edges, spared);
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

static void check_repair_by_search(const world *place, fp_search *search, const fp_explanation *why,
                                   size_t spared) {
    const size_t count = why->clear.count + why->clear_edges.count;
    if (count > 0) {
        assert_true(opens_by_search(place, search, why, SIZE_MAX));
        assert_false(opens_by_search(place, search, why, spared % count));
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
    const uint32_t wanted = 1U << FP_CAUSE_NONE | 1U << FP_CAUSE_ONE_WAY_LINK |
                            1U << FP_CAUSE_CORNERS | 1U << FP_CAUSE_TOO_BIG | 1U << FP_CAUSE_NO_WAY;
    for (int mix = 0; mix < scaled(240) || (mix < 240 && (causes & wanted) != wanted); mix++) {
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
        check_repair_by_search(&place, search, &brief, (size_t)mix);
        causes |= 1U << brief.cause;
        fp_explanation_free(&brief);
        fp_explanation_free(&full);
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    assert_int_equal(causes & wanted, wanted);
    fp_search_destroy(search);
}

static void edges_are_repaired_on_large_maps(void **state) {
    (void)state;
    uint64_t seed = 8;
    fp_search *search = new_search();
    int mixed = 0;
    for (int mix = 0; mix < scaled(100); mix++) {
        world place = large_world(&seed, mix);
        add_edges(&place, &seed, 500);
        for (int32_t i = 0; i < 3 * HEIGHT; i++) {
            fp_map_set_edge(place.map, (fp_cell){135, i / 3},
                            (i % 3 + 5) % 6 % fp_grid_headings(fp_map_grid(place.map)), FP_WALL,
                            FP_BOTH_WAYS);
        }
        fp_unit *unit = world_unit(&place);
        const fp_query query = world_query(&place);
        fp_explanation why;
        assert_int_equal(
            (mix % 4 == 1 ? fp_explain : fp_explain_briefly)(unit, &query, NULL, NULL, &why),
            FP_OK);
        assert_int_equal(why.status, solve(search, unit, &query));
        if (why.status == FP_STATUS_NO_PATH) {
            assert_int_equal(why.has_gap, why.repairable);
            check_places(&place, search, &why);
        }
        check_repair_by_search(&place, search, &why, (size_t)mix);
        mixed += why.clear.count > 0 && why.clear_edges.count > 0;
        fp_explanation_free(&why);
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    assert_true(mixed > scaled(25));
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

static fp_explanation explanation_of(const fp_unit *unit, fp_cell start, fp_cell goal) {
    const fp_query query = fp_default_query(start, goal);
    fp_explanation why;
    assert_int_equal(fp_explain(unit, &query, NULL, NULL, &why), FP_OK);
    return why;
}

static void assert_only_cell(fp_cell_list list, int32_t x, int32_t y) {
    assert_int_equal(list.count, 1);
    assert_int_equal(list.cells[0].x, x);
    assert_int_equal(list.cells[0].y, y);
}

/* The first way through the walls needs two cells, neither of them spare, but another way needs
 * only one. */
static void one_cell_is_found_off_the_first_way_through_the_walls(void **state) {
    (void)state;
    static const char *const rows[] = {"...#.", ".#...", ".....", "#....", "..#.."};
    fp_map *map = drawn_map(rows, COUNT(rows));
    fp_unit_def def = fp_default_unit_def();
    fp_shape_named(FP_GRID_SQUARE, "3x1", &def.shape);
    def.turns = true;
    fp_unit *unit = unit_on(map, &def);
    fp_explanation why = explanation_of(unit, (fp_cell){1, 0}, (fp_cell){1, 4});
    assert_only_cell(why.clear, 1, 1);
    fp_explanation_free(&why);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* The one cell is so far out of the way that the first way needs two, and the sides meet at a row
 * of tiles. */
static void one_cell_is_found_at_the_far_end_of_a_wall(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 700, 70);
    fp_map_fill(map, (fp_cell){0, 62}, 700, 2, FP_WALL);
    fp_map_set(map, (fp_cell){699, 63}, FP_FLOOR);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_explanation why = explanation_of(unit, (fp_cell){0, 0}, (fp_cell){0, 69});
    assert_only_cell(why.clear, 699, 62);
    fp_explanation_free(&why);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* Destroys the map. */
static void assert_blamed(fp_map *map, const fp_unit_def *def, fp_query query, fp_cause cause,
                          fp_corners corners) {
    fp_unit *unit = unit_on(map, def);
    fp_explanation why;
    assert_int_equal(fp_explain(unit, &query, NULL, NULL, &why), FP_OK);
    assert_int_equal(why.cause, cause);
    assert_int_equal(why.corners, corners);
    fp_explanation_free(&why);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void a_unit_in_two_pieces_can_cover_a_goal_that_is_walled_in(void **state) {
    (void)state;
    static const char *const rows[] = {".##.#", "#.##."};
    fp_unit_def def = fp_default_unit_def();
    fp_shape_set(&def.shape, (fp_offset){3, 0}, true);
    assert_blamed(drawn_map(rows, COUNT(rows)), &def, (fp_query){.goal = {4, 1}}, FP_CAUSE_CORNERS,
                  FP_CORNERS_ALWAYS);
}

static void cutting_one_corner_helps_a_unit_that_veers(void **state) {
    (void)state;
    static const char *const rows[] = {"..", "#."};
    fp_unit_def def = fp_default_unit_def();
    def.facing = (fp_facing){.enabled = true, .veer = 1};
    assert_blamed(drawn_map(rows, COUNT(rows)), &def, (fp_query){.goal = {1, 1}}, FP_CAUSE_CORNERS,
                  FP_CORNERS_ONE);
}

static void turning_helps_a_square_put_its_anchor_on_the_goal(void **state) {
    (void)state;
    fp_unit_def def = fp_default_unit_def();
    fp_shape_named(FP_GRID_SQUARE, "2x2", &def.shape);
    assert_blamed(blank_map(FP_GRID_SQUARE, 3, 3), &def,
                  (fp_query){.goal = {2, 1}, .arrive = FP_ARRIVE_ANCHOR}, FP_CAUSE_CANNOT_TURN,
                  FP_CORNERS_NEVER);
}

static void floor_is_no_repair_for_a_boat(void **state) {
    (void)state;
    static const char *const rows[] = {"~~#~~"};
    fp_map *map = drawn_map(rows, COUNT(rows));
    const fp_unit_def def = {.rules = fp_default_rules(), .costs['~'] = 1};
    fp_unit *boat = unit_on(map, &def);
    fp_explanation why = explanation_of(boat, (fp_cell){0, 0}, (fp_cell){4, 0});
    assert_int_equal(why.status, FP_STATUS_NO_PATH);
    assert_false(why.repairable);
    assert_int_equal(why.clear.count, 0);
    fp_explanation_free(&why);
    fp_unit_destroy(boat);
    fp_map_destroy(map);
}

typedef struct countdown {
    int reports_left;
    double share;
} countdown;

static bool stop_at_zero(void *context, double share) {
    countdown *user = context;
    assert_true(share >= user->share && share <= 1);
    user->share = share;
    return user->reports_left-- > 0;
}

/* Stopping at each report in turn, on a map large enough that every stage makes some. */
static void an_explanation_stops_whenever_it_is_asked(void **state) {
    (void)state;
    const int32_t side = 400;
    fp_map *map = blank_map(FP_GRID_SQUARE, side, side);
    for (int32_t i = 0; i < 2 * side; i++) {
        fp_map_set(map, (fp_cell){side / 2 + i % 2, i / 2}, FP_WALL);
    }
    fp_unit *unit = shaped_unit(map, "1x1");
    const fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){side - 1, side - 1});
    fp_error error = FP_ERROR_CANCELLED;
    for (int reports = 0; error != FP_OK; reports++) {
        countdown user = {reports, 0};
        fp_explanation why;
        memset(&why, 0xAB, sizeof why);
        error = fp_explain(unit, &query, stop_at_zero, &user, &why);
        assert_int_equal(error, user.reports_left < 0 ? FP_ERROR_CANCELLED : FP_OK);
        assert_int_equal(why.clear.count, error == FP_OK ? 2 : 0);
        fp_explanation_free(&why);
    }
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(explanations_hold_on_random_levels),
        cmocka_unit_test(explanations_hold_with_one_way_links),
        cmocka_unit_test(explanations_hold_with_facing_goals_and_blocked_cells),
        cmocka_unit_test(explanations_hold_with_edges_and_heights),
        cmocka_unit_test(a_map_with_every_kind_is_repaired),
        cmocka_unit_test(a_repair_of_edges_fails_cleanly_without_memory),
        cmocka_unit_test(clearing_an_edge_of_a_draft_names_every_pose_that_gains_a_move),
        cmocka_unit_test(edges_are_repaired_on_large_maps),
        cmocka_unit_test(explanations_hold_for_cars),
        cmocka_unit_test(a_cleared_sweep_opens_the_run_before_it),
        cmocka_unit_test(a_boat_is_told_which_land_stops_it),
        cmocka_unit_test(a_pocket_is_sealed_only_against_the_way_in),
        cmocka_unit_test(a_narrow_gate_is_named),
        cmocka_unit_test(clearance_is_the_largest_size_that_fits),
        cmocka_unit_test(a_brief_explanation_keeps_the_promises_of_a_full_one),
        cmocka_unit_test(a_repair_is_found_far_from_the_goal),
        cmocka_unit_test(one_cell_is_found_off_the_first_way_through_the_walls),
        cmocka_unit_test(one_cell_is_found_at_the_far_end_of_a_wall),
        cmocka_unit_test(a_unit_in_two_pieces_can_cover_a_goal_that_is_walled_in),
        cmocka_unit_test(cutting_one_corner_helps_a_unit_that_veers),
        cmocka_unit_test(turning_helps_a_square_put_its_anchor_on_the_goal),
        cmocka_unit_test(floor_is_no_repair_for_a_boat),
        cmocka_unit_test(an_explanation_stops_whenever_it_is_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
