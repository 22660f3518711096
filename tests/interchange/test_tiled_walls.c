/* The ways in which people mark walls in Tiled, whole cells and edges, and the doubts that remain.
 */
#include "reading.h"

#include "builder.h"
#include "scratch.h"

#include <formats/source_map.h>
#include <level/message.h>
#include <stdlib.h>
#include <string.h>

#define WALLS SAMPLES "walls/"

#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define PROPERTIES(list) "<properties>" list "</properties>"
#define TILE(id, list) "<tile id='" id "'>" PROPERTIES(list) "</tile>"
#define TILESET(tiles)                                                                             \
    "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'>" tiles "</tileset>"
#define LAYER(attributes, ids)                                                                     \
    "<layer width='3' height='3' " attributes "><data encoding='csv'>" ids "</data></layer>"
#define GRASS LAYER("name='Ground'", "9,9,9, 9,9,9, 9,9,9")
#define MIDDLE(attributes, id) LAYER(attributes, "0,0,0, 0," id ",0, 0,0,0")
#define MIDDLE_OBJECT(attributes, list)                                                            \
    "<object x='16' y='16' width='16' height='16' " attributes ">" PROPERTIES(list) "</object>"
#define MAP(body) "<map " SQUARES "width='3' height='3'>" body "</map>"

static read_outcome with(const char *map, fp_load_options options) {
    return read_string("a.tmx", map, options);
}

/* `expected` is the middle cell's character, then the sides by which it cannot be entered, a slash,
 * and those by which it cannot be left, as in ".UL/R". Frees the level. */
static void assert_middle(read_outcome outcome, const char *expected) {
    if (outcome.level == NULL) {
        fail_msg("%s", outcome.message.text);
        return;
    }
    const fp_map *map = outcome.level->map;
    const fp_cell middle = {1, 1};
    fp_message actual = {{(char)fp_map_get(map, middle)}};
    for (int32_t i = 0; i < 8; i++) {
        const int32_t side = i % 4;
        const uint8_t kind =
            i < 4
                ? fp_map_edge(map, fp_grid_neighbour(FP_GRID_SQUARE, middle, side), (side + 2) % 4)
                : fp_map_edge(map, middle, side);
        fp_message_add(&actual, "%s%.*s", i == 4 ? "/" : "", kind != FP_NO_EDGE, &"RDLU"[side]);
    }
    assert_string_equal(actual.text, expected);
    fp_level_destroy(outcome.level);
}

/* The cost of the cheapest path, or -1. */
static double solve(const fp_level *level, fp_route route) {
    const fp_unit_def def = fp_level_unit_def(level, 0);
    const fp_query query = fp_route_query(&route);
    fp_unit *unit = NULL;
    fp_search *search = NULL;
    assert_int_equal(fp_unit_create(level->map, &def, &unit), FP_OK);
    assert_int_equal(fp_search_create(&search), FP_OK);
    assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
    const double cost =
        fp_search_advance(search, UINT64_MAX) == FP_STATUS_FOUND ? fp_search_cost(search) : -1;
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    return cost;
}

static void each_sample_gives_its_answer_with_no_option_and_no_warning(void **state) {
    (void)state;
    static const struct {
        const char *path;
        double cost; /* of its own route, or else from 0,0 to 2,0 */
    } MAPS[] = {{WALLS "thin-L.tmx", -1},         {WALLS "fence-edge.tmx", -1},
                {WALLS "inner-walls.tmx", -1},    {WALLS "tile-class-wall.tmx", -1},
                {WALLS "walkable-false.tmx", -1}, {WALLS "wallpaper.tmx", 4},
                {WALLS "object-cost.tmx", 53},    {WALLS "edge-hint.tmx", 2},
                {WALLS "edge-silent.tmx", -1},    {WALLS "point-shape.tmx", 2},
                {WALLS "thin-shape.tmx", 2},      {WALLS "top-tile-wins.tmx", -1}};
    for (size_t i = 0; i < COUNT(MAPS); i++) {
        const read_outcome outcome = read_file(MAPS[i].path, NO_OPTIONS);
        const fp_level *level = outcome.level;
        assert_string_equal(outcome.message.text, "");
        assert_close(
            solve(level, level->route_count > 0 ? level->routes[0] : (fp_route){.goal = {2, 0}}),
            MAPS[i].cost);
        fp_level_destroy(outcome.level);
    }
    assert_rows(read_file(WALLS "top-tile-wins.tmx", NO_OPTIONS), "..#");
    assert_rows(read_file(WALLS "capsule.tmx", NO_OPTIONS),
                "..####../.######./########/########/########/########/.######./..####..");
    assert_rows(read_tmx(SQUARES "width='7' height='4'",
                         "<objectgroup name='Walls'><object width='112' "
                         "height='64'><capsule/></object></objectgroup>"),
                ".#####./#######/#######/.#####.");
}

static void a_wall_s_name_has_a_whole_word(void **state) {
    (void)state;
    static const char *const NAMES[] = {"Inner Walls", "wallsTop",     "NPCWall",
                                        "tile_SOLIDS", "wall2",        "map.obstacle",
                                        "COLLISION",   "no roof walls"};
    static const char *const OTHERS[] = {"Wallpaper",   "drywall",   "consolidated", "", "s",
                                         "NoCollision", "non-solid", "wall\xC3\xA9"};
    for (size_t i = 0; i < COUNT(NAMES); i++) {
        assert_non_null(fp_wall_word(NAMES[i]));
        assert_null(fp_wall_word(OTHERS[i]));
    }
    assert_middle(with(MAP("<objectgroup>" MIDDLE_OBJECT("name='north wall'", "") "</objectgroup>"),
                       NO_OPTIONS),
                  "#/");
    assert_middle(with(MAP("<objectgroup>" MIDDLE_OBJECT("name='north wall' type='sign'",
                                                         "") "</objectgroup>"),
                       NO_OPTIONS),
                  "./");
}

static void properties_shut_the_sides_that_their_games_do(void **state) {
    (void)state;
    static const char *const TILES[][2] = {
        {PROPERTY("ge_collide", "true"), "#/"},
        {PROPERTY("ge_collide_up", "true") PROPERTY("ge_collide_left", "false"), ".U/"},
        {PROPERTY("passable", "false"), "#/"},
        {PROPERTY("walkable", "0"), "#/"},
        {PROPERTY("walkable", "true") PROPERTY("solid", "true"), "#/"},
        {PROPERTY("enter_from", ""), "#/"},
        {PROPERTY("enter_from", "up, Left"), ".RD/"},
        {PROPERTY("exit_from", "down"), ".D/RLU"},
        {PROPERTY("enter_from", "up") PROPERTY("exit_from", "left,down") PROPERTY("endure", "down"),
         ".RDL/RLU"},
        {PROPERTY("enter_from", "") PROPERTY("key", "slide"), "./"},
        {"<property name='body' type='class'>" PROPERTIES(PROPERTY("solid", "true")) "</property>",
         "#/"},
        {"<property name='body' type='class'>" PROPERTIES(
             PROPERTY("enter_from", "up")) "</property>",
         ".RDL/"}};
    for (size_t i = 0; i < COUNT(TILES); i++) {
        assert_middle(
            read_bytes("a.tmx",
                       formatted(MAP(TILESET(TILE("0", "%s")) GRASS MIDDLE("", "1")), TILES[i][0]),
                       NO_OPTIONS),
            TILES[i][1]);
        assert_middle(read_bytes("a.tmx",
                                 formatted(MAP(GRASS "<objectgroup>" MIDDLE_OBJECT(
                                               "", "%s") "</objectgroup>"),
                                           TILES[i][0]),
                                 NO_OPTIONS),
                      TILES[i][1]);
    }
    assert_middle(
        read_string(
            "a.tmj",
            "{\"orientation\": \"orthogonal\", \"tilewidth\": 8, \"tileheight\": 8, \"width\": 3, "
            "\"height\": 3, \"layers\": [{\"type\": \"objectgroup\", \"objects\": "
            "[{\"width\": 24, \"height\": 24, \"properties\": [{\"name\": \"a\", \"value\": "
            "{\"b\": {\"walkable\": false}}}]}]}]}",
            NO_OPTIONS),
        "#/");
}

#define LEDGES                                                                                     \
    TILESET(TILE("0", PROPERTY("enter_from", "")) TILE("1", PROPERTY("enter_from", "up,down"))     \
                TILE("2", PROPERTY("ge_collide_up", "true"))                                       \
                    TILE("3", PROPERTY("ge_collide_down", "true"))                                 \
                        TILE("4", PROPERTY("surfable", "0")))

static void the_uppermost_tile_decides_and_an_object_before_any(void **state) {
    (void)state;
    static const char *const MAPS[][2] = {
        {MIDDLE("", "1") MIDDLE("", "2"), ".RL/"},
        {MIDDLE("", "2") MIDDLE("", "1"), "#/"},
        {MIDDLE("", "1") MIDDLE("", "9"), "#/"},
        {MIDDLE("", "2") MIDDLE("visible='0'", "1"), ".RL/"},
        {MIDDLE("name='Collisions'", "2"), ".RL/"},
        {MIDDLE("name='Walls'", "9") MIDDLE("", "2"), "#/"},
        {MIDDLE("", "3") MIDDLE("", "4"), ".DU/"},
        {MIDDLE("", "3") MIDDLE("", "4") MIDDLE("", "2"), "#/"},
        {MIDDLE("", "5") MIDDLE("", "2"), ".RL/"},
        {"<objectgroup>" MIDDLE_OBJECT("type='collision'", "") MIDDLE_OBJECT(
             "type='collision'", PROPERTY("enter_from", "left")) "</objectgroup>" MIDDLE("", "1"),
         ".RDU/"}};
    for (size_t i = 0; i < COUNT(MAPS); i++) {
        assert_middle(
            read_bytes("a.tmx", formatted(MAP(LEDGES GRASS "%s"), MAPS[i][0]), NO_OPTIONS),
            MAPS[i][1]);
    }
    assert_cost(with(MAP(LEDGES MIDDLE("", "5") MIDDLE("", "9")), NO_OPTIONS), (fp_cell){1, 1},
                FP_IMPASSABLE);
    assert_cost(with(MAP(LEDGES MIDDLE("", "5")), OPTIONS(.tile_costs = "water=3")),
                (fp_cell){1, 1}, 3);
}

#define FENCE                                                                                      \
    "<objectgroup name='Collisions'><object name='gate' type='fence' x='32'><polyline "            \
    "points='0,16 0,32'/></object></objectgroup>"

static void the_options_reach_edges_too(void **state) {
    (void)state;
    static const char BOTH[] = MAP(LEDGES GRASS MIDDLE("name='Ledges'", "3") FENCE);
    assert_middle(with(BOTH, NO_OPTIONS), ".RU/R");
    assert_middle(with(BOTH, OPTIONS(.ignore_layers = "Ledges")), ".R/R");
    assert_middle(with(BOTH, OPTIONS(.ignore_layers = "Collisions")), ".U/");
    assert_middle(with(BOTH, OPTIONS(.floor_tiles = "3")), ".R/R");
    assert_middle(with(BOTH, OPTIONS(.floor_tiles = "gate")), ".U/");
    assert_middle(with(BOTH, OPTIONS(.wall_tiles = "fence")), ".R/R");
    assert_middle(with(BOTH, OPTIONS(.tile_costs = "3=2")), ",RU/R");
    assert_warned(with(BOTH, OPTIONS(.has_grid = true, .grid = FP_GRID_HEX_ODD_R)),
                  "between cells are left out");
}

static void an_edge_on_a_tile_is_flipped_with_it(void **state) {
    (void)state;
    static const char *const TILES[] = {
        "<tile id='0'><objectgroup><object x='16'><polyline points='0,0 "
        "0,16'/></object></objectgroup></tile>",
        TILE("0", PROPERTY("footpath.edge", "#") PROPERTY("footpath.side", "0"))};
    /* By the bits for diagonal, y and x. */
    static const char *const SIDES[] = {".R/R", ".D/D", ".R/R", ".U/U",
                                        ".L/L", ".D/D", ".L/L", ".U/U"};
    for (uint32_t i = 0; i < 2 * COUNT(SIDES); i++) {
        assert_middle(read_bytes("a.tmx",
                                 formatted(MAP(TILESET("%s") GRASS MIDDLE("", "%u")), TILES[i / 8],
                                           1 | i % 8 << 29),
                                 NO_OPTIONS),
                      SIDES[i % 8]);
    }
    assert_middle(with(MAP(TILESET("<tile id='0'><objectgroup><object><polyline points='0,0 9,0 "
                                   "0,9 0,0'/></object></objectgroup></tile>") MIDDLE("", "1")),
                       NO_OPTIONS),
                  "#/");
}

static void an_object_has_no_edge_at_a_cell_that_it_covers(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        const byte_buffer map = formatted(
            "<map orientation='hexagonal' staggeraxis='%s' staggerindex='%s' hexsidelength='8' "
            "width='9' height='9' tilewidth='16' tileheight='16'><objectgroup name='Walls'>"
            "<object x='30' y='30' width='60' height='60'/></objectgroup></map>",
            i % 2 ? "x" : "y", i < 2 ? "odd" : "even");
        fp_opened opened;
        fp_message message;
        write_text("a.tmx", map.bytes);
        free(map.bytes);
        assert_true(fp_open("a.tmx", &(fp_open_request){0}, &opened, &message));
        const fp_label *label = opened.import->layers[1].labels;
        /* Each corner may cut one edge. */
        assert_true(label->count > 12 && label->edge_count <= 4);
        fp_opened_free(&opened);
    }
}

static void a_tile_object_has_its_tile_s_fence_and_cost(void **state) {
    (void)state;
    assert_middle(
        with(MAP(TILESET("<tile id='0'>" PROPERTIES(PROPERTY(
                 "cost",
                 "2")) "<objectgroup><object><polyline points='0,0 "
                       "16,0'/></object></objectgroup></tile>") "<objectgroup><object gid='1' "
                                                                "x='16' y='32'/></objectgroup>"),
             NO_OPTIONS),
        ",U/U");
}

static void a_layer_s_class_or_walkable_marks_its_tiles(void **state) {
    (void)state;
    assert_middle(with(MAP(MIDDLE("name='Trees' class='SolidLayer'", "1")), NO_OPTIONS), "#/");
    assert_middle(
        with(MAP("<group>" PROPERTIES(PROPERTY("walkable", "false")) MIDDLE("", "1") "</group>"),
             NO_OPTIONS),
        "#/");
    assert_middle(
        with(MAP("<group>" PROPERTIES(PROPERTY("walkable", "true")) MIDDLE("", "1") "</group>"),
             NO_OPTIONS),
        "./");
}

static void a_diagonal_flip_turns_south_to_east_and_a_hex_by_a_side(void **state) {
    (void)state;
#define SOUTH                                                                                      \
    TILESET(TILE("0", PROPERTY("footpath.edge", "#") PROPERTY("footpath.side", "1")))              \
    MIDDLE("", "536870913")
    assert_middle(with(MAP(SOUTH), NO_OPTIONS), ".R/R");
    fp_level *level = read_tmx("orientation='hexagonal' staggeraxis='x' hexsidelength='8' "
                               "width='3' height='3' tilewidth='16' tileheight='16'",
                               SOUTH)
                          .level;
    assert_int_equal(fp_map_edge(level->map, (fp_cell){1, 1}, 2), FP_WALL);
    fp_level_destroy(level);
}

static void a_slip_in_an_edge_s_tile_is_named(void **state) {
    (void)state;
    static const char *const SLIPS[][2] = {
        {PROPERTY("footpath.edge", "r") PROPERTY("footpath.side", "0"), "must be # or a character"},
        {PROPERTY("footpath.edge", "#") PROPERTY("footpath.side", "4"), "from 0 to 3"},
        {PROPERTY("footpath.side", "1"), "needs both"},
        {PROPERTY("footpath.height", "256"), "from 0 to 255"},
        {"<property name='a' type='class'>" PROPERTIES(
             PROPERTY("footpath.height", "2")) "</property>",
         "make it a property"}};
    for (size_t i = 0; i < COUNT(SLIPS); i++) {
        assert_not_read(
            read_bytes("a.tmx",
                       formatted(MAP(TILESET(TILE("0", "%s")) MIDDLE("", "1")), SLIPS[i][0]),
                       NO_OPTIONS),
            SLIPS[i][1]);
    }
}

static void costs_count_on_objects_and_by_grid_engine_s_name(void **state) {
    (void)state;
    const fp_cell middle = {1, 1};
    assert_cost(with(MAP(TILESET(TILE("0", PROPERTY("ge_cost", "4"))) MIDDLE("", "1")), NO_OPTIONS),
                middle, 4);
    assert_cost(with(MAP("<objectgroup>" PROPERTIES(PROPERTY("cost", "5"))
                             MIDDLE_OBJECT("", "") "</objectgroup>"),
                     NO_OPTIONS),
                middle, 5);
    assert_cost(with(MAP("<objectgroup>" MIDDLE_OBJECT("", PROPERTY("cost", "2"))
                             MIDDLE_OBJECT("", PROPERTY("cost", "3")) "</objectgroup>"),
                     NO_OPTIONS),
                middle, 3);
    assert_warned(with(MAP("<objectgroup>" MIDDLE_OBJECT("name='sword'",
                                                         PROPERTY("cost", "5e6")) "</objectgroup>"),
                       NO_OPTIONS),
                  "--accept unread");
}

#define CORNER_WALL LAYER("name='Walls'", "9,0,0, 0,0,0, 0,0,0")

/* Following either remedy of the one suggestion leaves no warning. */
static void assert_settled(const char *map, const char *warning, const char *middle) {
    write_text("a.tmx", map);
    fp_opened opened;
    fp_message message;
    assert_true(fp_open("a.tmx", &(fp_open_request){0}, &opened, &message));
    assert_non_null(strstr(message.text, warning));
    fp_suggestions suggestions;
    fp_legend_suggest(opened.import, NULL, &suggestions);
    assert_int_equal(suggestions.count, 1);
    assert_int_equal(suggestions.items[0].remedy_count, 2);
    assert_null(strstr(suggestions.items[0].sentence, "--"));
    for (size_t i = 0; i < 2; i++) {
        fp_load_options options = {0};
        assert_true(fp_options_follow(&options, &suggestions.items[0].remedies[i]));
        const read_outcome outcome = with(map, options);
        assert_string_equal(outcome.message.text, "");
        assert_int_equal(fp_map_get(outcome.level->map, (fp_cell){0, 0}), FP_WALL);
        assert_middle(outcome, i == 0 ? middle : "./");
        fp_options_free(&options);
    }
    fp_opened_free(&opened);
}

static void a_doubt_is_said_beside_other_walls_and_can_be_settled(void **state) {
    (void)state;
    assert_warned(read_file(WALLS "void.tmx", NO_OPTIONS), "3 cells have no tile");
    assert_rows_unwarned(with(MAP(GRASS CORNER_WALL "<objectgroup>" MIDDLE_OBJECT(
                                  "name='blocker' type='event'", "") "</objectgroup>"),
                              NO_OPTIONS),
                         "#../.../...");
    assert_settled(MAP(LAYER("", "9,9,9, 9,0,9, 9,9,9") CORNER_WALL), "--tile-costs 0=wall", "#/");
    assert_settled(
        MAP(GRASS CORNER_WALL "<objectgroup>" MIDDLE_OBJECT("name='blocker'", "") "</objectgroup>"),
        "--tile-costs \"blocker=wall\"", "#/");
    assert_settled(
        MAP(TILESET(TILE("0", PROPERTY("isImpassable", "true"))) GRASS CORNER_WALL MIDDLE("", "1")),
        "\"isImpassable\" sounds like a wall", "#/");
}

static void empty_cells_are_no_holes_without_ground_beside_them(void **state) {
    (void)state;
    assert_rows_unwarned(with(MAP(CORNER_WALL MIDDLE("name='Coins'", "9")), NO_OPTIONS),
                         "#../.../...");
    assert_rows_unwarned(with(MAP(LAYER("name='Ground'", "9,9,0, 9,9,0, 9,9,0")
                                      LAYER("name='Walls'", "0,9,0, 0,9,0, 0,9,0")),
                              NO_OPTIONS),
                         ".#./.#./.#.");
    assert_rows_unwarned(with(MAP(TILESET(TILE("0", PROPERTY("solid", "true")))
                                      LAYER("name='Ground'", "0,0,0, 0,9,0, 1,1,1")),
                              NO_OPTIONS),
                         ".../.../###");
    assert_warned(with(MAP(CORNER_WALL MIDDLE("name='Ground'", "9")), NO_OPTIONS), "holes");
}

static void a_linked_level_follows_its_map_s_edges(void **state) {
    (void)state;
    write_text("level.json", "{\"footpath\": 3, \"source\": {\"file\": \"a.tmx\"}}");
    write_text("a.tmx", MAP(GRASS FENCE));
    assert_middle(read_file("level.json", NO_OPTIONS), ".R/R");
    write_text("a.tmx", MAP(LEDGES GRASS MIDDLE("", "3")));
    assert_middle(read_file("level.json", NO_OPTIONS), ".U/");
}

static void a_linked_level_has_the_edge_terrain_and_heights_of_a_level_or_an_export(void **state) {
    (void)state;
    write_text("a.json",
               "{\"footpath\": 3, \"edge_terrain\": {\"r\": {\"name\": \"river\", \"cost\": 2}},"
               " \"map\": [\"..\"], \"edges\": [{\"side\": 0, \"rows\": [\"r\"]}], \"heights\": "
               "[\"0 1\"]}");
    fp_level *source = read_file("a.json", NO_OPTIONS).level;
    fp_message message;
    assert_true(fp_level_save(source, "a.tmx", &message));
    fp_level_destroy(source);
    for (int i = 0; i < 2; i++) {
        const byte_buffer text = formatted("{\"footpath\": 3, \"source\": {\"file\": \"a.%s\"}, "
                                           "\"units\": [{\"name\": \"a\", \"climb_cost\": 4}]}",
                                           i == 0 ? "json" : "tmx");
        write_text("level.json", text.bytes);
        free(text.bytes);
        fp_level *level = read_file("level.json", NO_OPTIONS).level;
        assert_close(solve(level, (fp_route){.goal = {1, 0}}), 1 + 2 + 4);
        fp_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sample_gives_its_answer_with_no_option_and_no_warning),
        cmocka_unit_test(a_wall_s_name_has_a_whole_word),
        cmocka_unit_test(properties_shut_the_sides_that_their_games_do),
        cmocka_unit_test(the_uppermost_tile_decides_and_an_object_before_any),
        cmocka_unit_test(the_options_reach_edges_too),
        cmocka_unit_test(an_edge_on_a_tile_is_flipped_with_it),
        cmocka_unit_test(an_object_has_no_edge_at_a_cell_that_it_covers),
        cmocka_unit_test(a_tile_object_has_its_tile_s_fence_and_cost),
        cmocka_unit_test(a_layer_s_class_or_walkable_marks_its_tiles),
        cmocka_unit_test(a_diagonal_flip_turns_south_to_east_and_a_hex_by_a_side),
        cmocka_unit_test(a_slip_in_an_edge_s_tile_is_named),
        cmocka_unit_test(costs_count_on_objects_and_by_grid_engine_s_name),
        cmocka_unit_test(a_doubt_is_said_beside_other_walls_and_can_be_settled),
        cmocka_unit_test(empty_cells_are_no_holes_without_ground_beside_them),
        cmocka_unit_test(a_linked_level_follows_its_map_s_edges),
        cmocka_unit_test(a_linked_level_has_the_edge_terrain_and_heights_of_a_level_or_an_export),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
