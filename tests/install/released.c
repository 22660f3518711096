/* A program as written against release 0.1.0: it uses every function, struct field and constant of
 * both libraries' headers. released.txt is what it prints with that release, so neither may change.
 * It writes level files in the current folder. */
#include <footpath/level.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define SHOW(...)                                                                                  \
    show(#__VA_ARGS__, (const double[]){__VA_ARGS__}, COUNT(((double[]){__VA_ARGS__})))
#define REQUIRE(condition) require((condition), #condition)

/* Prints the start of an expression's text, and its values. */
static void show(const char *text, const double *values, size_t count) {
    printf("%.*s:", (int)strcspn(text, "(,"), text);
    for (size_t i = 0; i < count; i++) {
        printf(" %.8g", values[i]);
    }
    printf("\n");
}

static void require(bool condition, const char *text) {
    if (!condition) {
        printf("failed: %s\n", text);
        exit(1);
    }
}

static void show_poses(const char *name, const fp_pose *poses, size_t count) {
    printf("%s:", name);
    for (size_t i = 0; i < count; i++) {
        printf(" %d,%d,%d", (int)poses[i].cell.x, (int)poses[i].cell.y, (int)poses[i].heading);
    }
    printf("\n");
}

static void show_cells(const char *name, fp_cell_list list) {
    printf("%s:", name);
    for (size_t i = 0; i < list.count; i++) {
        printf(" %d,%d", (int)list.cells[i].x, (int)list.cells[i].y);
    }
    printf("\n");
}

static void use_constants(void) {
    SHOW(FP_OK, FP_ERROR_MEMORY, FP_ERROR_SIZE, FP_ERROR_SHAPE, FP_ERROR_COST, FP_ERROR_RULES,
         FP_ERROR_OFF_MAP, FP_ERROR_HEADING, FP_ERROR_OPTION, FP_ERROR_CANCELLED, FP_ERROR_JPS_HEX,
         FP_ERROR_JPS_TERRAIN, FP_ERROR_JPS_TURNING, FP_ERROR_JPS_RULES);
    SHOW(FP_GRID_SQUARE, FP_GRID_HEX_ODD_R, FP_GRID_HEX_EVEN_R, FP_GRID_HEX_ODD_Q,
         FP_GRID_HEX_EVEN_Q);
    SHOW(FP_MAX_SIDE, FP_KINDS, FP_FLOOR, FP_WALL, FP_MAX_OFFSET, FP_SHAPE_SIDE,
         FP_MAX_SHAPE_CELLS);
    SHOW(FP_IMPASSABLE, FP_MIN_COST, FP_MAX_COST, FP_MIN_LENGTH, FP_MAX_LENGTH, FP_MAX_WEIGHT);
    SHOW(FP_CORNERS_NEVER, FP_CORNERS_ONE, FP_CORNERS_ALWAYS, FP_ARRIVE_COVER, FP_ARRIVE_ANCHOR);
    SHOW(FP_TIES_NEWEST, FP_TIES_OLDEST, FP_TIES_NEAREST);
    SHOW(FP_ALGORITHM_ASTAR, FP_ALGORITHM_DIJKSTRA, FP_ALGORITHM_GREEDY, FP_ALGORITHM_BFS,
         FP_ALGORITHM_JPS);
    SHOW(FP_HEURISTIC_EXACT, FP_HEURISTIC_MANHATTAN, FP_HEURISTIC_OCTILE, FP_HEURISTIC_EUCLIDEAN,
         FP_HEURISTIC_CHEBYSHEV, FP_HEURISTIC_ZERO);
    SHOW(FP_STATUS_IDLE, FP_STATUS_SEARCHING, FP_STATUS_FOUND, FP_STATUS_NO_PATH,
         FP_STATUS_START_BLOCKED, FP_STATUS_GOAL_BLOCKED, FP_STATUS_MAP_CHANGED,
         FP_STATUS_OUT_OF_MEMORY);
    SHOW(FP_NODE_UNSEEN, FP_NODE_OPEN, FP_NODE_CLOSED, FP_OUTCOME_OPENED, FP_OUTCOME_IMPROVED,
         FP_OUTCOME_SKIPPED);
    SHOW(FP_MESSAGE_SIZE, FP_SHAPE_NAME_SIZE, FP_MAX_TERRAINS, FP_MAX_UNITS, FP_MAX_ROUTES,
         FP_EXPECT_PATH, FP_EXPECT_NO_PATH);
    SHOW((fp_algorithm)1, (fp_arrive)1, (fp_corners)1, (fp_expect)1, (fp_heuristic)1,
         (fp_node_state)1, (fp_outcome)1, (fp_ties)1);
    printf("%s\n", fp_error_text(FP_ERROR_OFF_MAP));
}

static void use_geometry(void) {
    for (fp_grid grid = FP_GRID_SQUARE; grid <= FP_GRID_HEX_EVEN_Q; grid++) {
        const fp_cell cell = fp_grid_add(grid, (fp_cell){3, 5}, (fp_offset){3, -1});
        const fp_offset between = fp_grid_between(grid, (fp_cell){0, 0}, cell);
        const fp_offset turned = fp_grid_turn(grid, between, -1);
        SHOW(fp_grid_headings(grid), cell.x, cell.y, turned.a, turned.b,
             fp_grid_ring(grid, between));
    }
    fp_shape shape;
    fp_offset offsets[4];
    REQUIRE(fp_shape_named(FP_GRID_SQUARE, "Triangle", &shape) == FP_OK);
    REQUIRE(fp_shape_set(&shape, (fp_offset){-2, -1}, true) == FP_OK);
    REQUIRE(fp_shape_offsets(&shape, offsets, COUNT(offsets)) == 4);
    SHOW(offsets[0].a, offsets[0].b, fp_shape_has(&shape, offsets[3]), sizeof shape.bits,
         shape.bits[264]);
}

static const char yard[] = "....#......."
                           "....#..,,..."
                           "....#..,,..."
                           ".......,,..."
                           "............"
                           "............"
                           "....#.......";

static fp_map *make_yard(void) {
    fp_map *map = NULL;
    REQUIRE(fp_map_create(FP_GRID_SQUARE, 12, 7, &map) == FP_OK);
    REQUIRE(fp_map_write(map, (fp_cell){0, 0}, 12, 7, (const uint8_t *)yard) == FP_OK);
    return map;
}

static void use_maps(void) {
    fp_map *map = make_yard();
    fp_map *copy = NULL;
    REQUIRE(fp_map_copy(map, FP_GRID_HEX_ODD_Q, &copy) == FP_OK);
    SHOW(fp_map_set(map, (fp_cell){12, 0}, FP_WALL), fp_map_grid(copy), fp_map_width(copy),
         fp_map_height(copy), fp_map_contains(copy, (fp_cell){11, 7}),
         fp_map_get(copy, (fp_cell){7, 1}), fp_map_cells(copy)[4], fp_map_count(copy, ','));
    fp_map_destroy(copy);
    fp_map_destroy(map);
}

static void show_step(fp_search *search) {
    const fp_step step = fp_search_last_step(search);
    const fp_node node = fp_search_node(search, step.pose);
    SHOW(node.state, node.g, node.h, node.f, node.parent.cell.x, node.parent.cell.y,
         fp_search_estimate(search, step.pose.cell));
    for (size_t i = 0; i < step.successor_count; i++) {
        const fp_successor next = step.successors[i];
        SHOW(next.outcome, next.pose.cell.x, next.pose.cell.y, next.pose.heading, next.previous_g);
    }
}

static void show_search(fp_search *search, const fp_unit *unit, const fp_query *query) {
    fp_pose path[64];
    const fp_error error = fp_search_begin(search, unit, query);
    const fp_status status = fp_search_advance(search, FP_ALL_STEPS);
    SHOW(status, error, fp_search_expanded(search), fp_search_cost(search));
    show_poses("path", path, fp_search_path(search, path, COUNT(path)));
}

static void use_searches(void) {
    fp_map *map = make_yard();
    /* Built from zero and in order, so a new field must come last and mean nothing when zero. */
    fp_unit_def def = {{{0}}, {8, FP_CORNERS_ONE, 10, 14}, {0}, true, 5};
    fp_query query = {{{1, 1}, 1},        {11, 0}, FP_ARRIVE_COVER, FP_ALGORITHM_ASTAR,
                      FP_HEURISTIC_EXACT, 1,       FP_TIES_NEWEST,  false};
    def.costs[FP_FLOOR] = 1;
    def.costs[','] = 2.5;
    fp_unit *unit = NULL;
    fp_search *search = NULL;
    REQUIRE(fp_shape_named(FP_GRID_SQUARE, "3x1", &def.shape) == FP_OK);
    REQUIRE(fp_unit_create(map, &def, &unit) == FP_OK && fp_search_create(&search) == FP_OK);
    fp_cell cells[3];
    show_cells("cells",
               (fp_cell_list){cells, fp_unit_cells(unit, query.start, cells, COUNT(cells))});
    SHOW(fp_unit_fits(unit, query.start), fp_unit_map(unit) == map,
         fp_unit_definition(unit)->turn_cost);

    REQUIRE(fp_search_begin(search, unit, &query) == FP_OK);
    REQUIRE(fp_search_advance(search, 9) == FP_STATUS_SEARCHING);
    show_step(search);
    fp_map_set(map, (fp_cell){11, 6}, FP_WALL);
    SHOW(fp_search_status(search));
    for (query.algorithm = 0; query.algorithm <= FP_ALGORITHM_JPS; query.algorithm++) {
        show_search(search, unit, &query);
    }
    query = fp_default_query(query.start.cell, query.goal);
    SHOW(query.arrive, query.algorithm, query.heuristic, query.weight, query.ties, query.flood);
    query.flood = true;
    show_search(search, unit, &query);
    fp_pose path[64];
    show_poses("path_to", path, fp_search_path_to(search, (fp_pose){{9, 5}, 3}, path, COUNT(path)));
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static bool keep_going(void *context, double share) {
    return *(const bool *)context && share <= 1;
}

static void show_explanation(const fp_unit *unit, fp_cell start, fp_cell goal) {
    const fp_query query = fp_default_query(start, goal);
    fp_progress_fn *report = keep_going;
    fp_explanation why;
    REQUIRE(fp_explain(unit, &query, report, &(bool){false}, &why) == FP_ERROR_CANCELLED);
    REQUIRE(fp_explain(unit, &query, report, &(bool){true}, &why) == FP_OK);
    SHOW(why.status, why.largest, why.repairable, why.has_gap, why.reachable && why.reachable[13]);
    show_cells("blockers", why.blockers);
    show_cells("clear", why.clear);
    show_poses("nearest", why.nearest_path, why.nearest_length);
    show_poses("gap", (fp_pose[]){why.gap_from, why.gap_to}, 2);
    fp_explanation_free(&why);
}

static void use_explanations(void) {
    fp_map *map = make_yard();
    fp_unit_def def = fp_default_unit_def();
    const fp_rules rules = fp_default_rules();
    SHOW(rules.moves, rules.corners, rules.straight, rules.diagonal, def.rules.moves, def.turns);
    fp_unit *unit = NULL;
    def.costs[','] = 1;
    REQUIRE(fp_shape_named(FP_GRID_SQUARE, "4x4", &def.shape) == FP_OK);
    REQUIRE(fp_unit_create(map, &def, &unit) == FP_OK);
    show_explanation(unit, (fp_cell){1, 1}, (fp_cell){11, 0});
    show_explanation(unit, (fp_cell){3, 1}, (fp_cell){11, 0});
    uint8_t sizes[sizeof yard - 1];
    REQUIRE(fp_clearance(unit, sizes) == FP_OK);
    SHOW(sizes[0], sizes[4], sizes[13], sizes[44]);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* The level frees its strings with free. */
static char *owned(const char *text) {
    char *copy = malloc(strlen(text) + 1);
    REQUIRE(copy != NULL);
    return memcpy(copy, text, strlen(text) + 1);
}

static fp_level *make_level(void) {
    fp_level *level = NULL;
    REQUIRE(fp_level_create(FP_GRID_SQUARE, 12, 7, &level) == FP_OK);
    REQUIRE(fp_map_write(level->map, (fp_cell){0, 0}, 12, 7, (const uint8_t *)yard) == FP_OK);
    free(level->name);
    level->name = owned("Yard");
    level->extra = owned("{\"author\": \"me\"}");
    level->rules.corners = FP_CORNERS_ALWAYS;
    fp_terrain *mud = fp_level_add_terrain(level, ',', "mud");
    fp_level_unit *tank = fp_level_add_unit(level, "tank");
    fp_route *route = fp_level_add_route(level, "across");
    REQUIRE(mud != NULL && tank != NULL && route != NULL);
    mud->cost = 3;
    mud->has_color = true;
    mud->color = 0xC9B08A;
    mud->extra = owned("{\"sound\": 2}");
    tank->shape_name[0] = '\0';
    fp_shape_set(&tank->shape, (fp_offset){1, 1}, true);
    tank->turns = true;
    tank->turn_cost = 0.5;
    tank->overrides[tank->override_count++] = (fp_cost_override){',', 1.5};
    tank->extra = owned("{\"armour\": 7}");
    route->unit = 1;
    route->start = (fp_pose){{1, 1}, 2};
    route->goal = (fp_cell){10, 1};
    route->arrive = FP_ARRIVE_ANCHOR;
    route->expect = FP_EXPECT_PATH;
    route->has_max_cost = true;
    route->max_cost = 20;
    route->extra = owned("{\"note\": true}");
    return level;
}

static void show_level(const fp_level *level) {
    const fp_route *route = &level->routes[0];
    const fp_level_unit *owner = &level->units[route->unit];
    printf("%s, %s, %s, %s\n", level->name, level->terrains[0].name, owner->name, route->name);
    SHOW(level->terrain_count, level->unit_count, level->route_count, fp_map_grid(level->map),
         fp_level_terrain(level, ',')->kind, owner->overrides[0].kind, owner->overrides[0].cost);
    const fp_unit_def def = fp_level_unit_def(level, route->unit);
    const fp_query query = fp_route_query(route);
    fp_unit *unit = NULL;
    fp_search *search = NULL;
    REQUIRE(fp_unit_create(level->map, &def, &unit) == FP_OK && fp_search_create(&search) == FP_OK);
    show_search(search, unit, &query);
    SHOW(fp_route_holds(route, fp_search_status(search), fp_search_cost(search)),
         fp_route_holds(route, FP_STATUS_FOUND, 21));
    fp_search_destroy(search);
    fp_unit_destroy(unit);
}

static void show_file(const char *path) {
    FILE *file = fopen(path, "rb");
    REQUIRE(file != NULL);
    for (int byte; (byte = fgetc(file)) != EOF;) {
        putchar(byte);
    }
    fclose(file);
}

static void use_levels(void) {
    fp_level *made = make_level();
    fp_level *level = NULL;
    fp_message message;
    REQUIRE(fp_level_copy(made, &level) == FP_OK);
    fp_level_destroy(made);
    REQUIRE(fp_level_save(level, "yard.json", &message) && message.text[0] == '\0');
    REQUIRE(fp_level_save(level, "yard.tmx", &message));
    fp_level_destroy(level);
    show_file("yard.json");

    const fp_load_options options = {
        .wall_layers = NULL, .wall_tiles = NULL, .has_grid = true, .grid = FP_GRID_HEX_EVEN_Q};
    REQUIRE(fp_level_load("yard.json", &options, &level, &message));
    show_level(level);
    fp_level_destroy(level);
    REQUIRE(fp_level_load("yard.tmx", NULL, &level, &message));
    show_level(level);
    fp_level_destroy(level);
    REQUIRE(!fp_level_load("missing.json", NULL, &level, &message));
    REQUIRE(strstr(message.text, "missing.json") != NULL);
}

int main(void) {
    use_constants();
    use_geometry();
    use_maps();
    use_searches();
    use_explanations();
    use_levels();
    return 0;
}
