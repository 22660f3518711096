/* A linked level is saved, its map is edited, and the level must still ask the same question. */
#include "reading.h"
#include "scratch.h"

#include <formats/source_map.h>
#include <level/edit.h>
#include <level/route.h>
#include <stdlib.h>
#include <string.h>

#define OLD PROJECT_DIR "/tests/released/0.2.0/linked/"

#define TILESET(first, name, tiles)                                                                \
    "<tileset firstgid='" first "' name='" name "'>" tiles "</tileset>"
#define COSTLY(id, class, cost)                                                                    \
    "<tile id='" id "' type='" class "'><properties><property name='cost' value='" cost "'/>"      \
                                     "</properties></tile>"
#define ROW(name, ids)                                                                             \
    "<layer name='" name "' width='4' height='1'><data encoding='csv'>" ids "</data></layer>"
#define ONE_WALL ROW("Walls", "0,0,0,1")
#define CHUNK(x, y, ids) "<chunk x='" x "' y='" y "' width='2' height='2'>" ids "</chunk>"
#define CHUNKS(chunks) "<layer name='Walls'><data encoding='csv'>" chunks "</data></layer>"
#define HEXES(axis)                                                                                \
    "orientation='hexagonal' tilewidth='16' tileheight='16' staggeraxis='" axis                    \
    "' staggerindex='odd' "

static void write_map(const char *attributes, const char *body) {
    const byte_buffer text = formatted("<map %s width='4' height='1'>%s</map>", attributes, body);
    write_text("map.tmx", text.bytes);
    free(text.bytes);
}

static void write_squares(const char *body) {
    write_map(SQUARES, body);
}

static fp_level *linked_to(const char *path, fp_load_options options) {
    fp_opened opened;
    fp_message message;
    if (!fp_open(path, &(fp_open_request){.options = options}, &opened, &message) ||
        !fp_level_link_import(opened.level, opened.import, &options, false, &message)) {
        fail_msg("%s", message.text);
    }
    fp_level *level = opened.level;
    opened.level = NULL;
    fp_opened_free(&opened);
    return level;
}

static void save_and_free(fp_level *level) {
    save(level, "level.json");
    fp_level_destroy(level);
}

static void link_with_route(fp_load_options options, fp_cell start, fp_cell goal) {
    fp_level *level = linked_to("map.tmx", options);
    fp_route *route = fp_level_add_route(level, "out");
    route->start.cell = start;
    route->goal = goal;
    save_and_free(level);
}

/* The unit pays 50 for the terrain of this cell of the top row. */
static void link_with_unit_cost(const char *path, fp_load_options options, int32_t x) {
    fp_level *level = linked_to(path, options);
    fp_level_unit_set_override(&level->units[0], fp_map_get(level->map, (fp_cell){x, 0}), 50);
    save_and_free(level);
}

static read_outcome reopened(void) {
    return read_file("level.json", NO_OPTIONS);
}

static void save_again(void) {
    save_and_free(load("level.json"));
}

static void assert_saved(const char *part) {
    char *text = read_text("level.json");
    if (strstr(text, part) == NULL) {
        fail_msg("%s lacks %s", text, part);
    }
    free(text);
}

/* What the unit pays along the top row, with 0 for a cell that it cannot enter. It is the same once
 * the level has been saved again. */
static void assert_costs(const char *expected) {
    for (int round = 0; round < 2; round++) {
        const read_outcome outcome = reopened();
        assert_string_equal(outcome.message.text, "");
        const fp_unit_def def = fp_level_unit_def(outcome.level, 0);
        char actual[100] = "";
        for (int32_t x = 0; x < fp_map_width(outcome.level->map); x++) {
            const double cost = def.costs[fp_map_get(outcome.level->map, (fp_cell){x, 0})];
            snprintf(actual + strlen(actual), sizeof actual - strlen(actual), "%s%g",
                     x > 0 ? " " : "", cost == FP_IMPASSABLE ? 0 : cost);
        }
        assert_string_equal(actual, expected);
        save_and_free(outcome.level);
    }
}

static void assert_cell(fp_cell cell, int32_t x, int32_t y) {
    assert_int_equal(cell.x, x);
    assert_int_equal(cell.y, y);
}

static void every_place_follows_a_map_that_grows(void **state) {
    (void)state;
    write_map(SQUARES "infinite='1'", CHUNKS(CHUNK("0", "0", "0,1,0,0")));
    fp_level *level = linked_to("map.tmx", NO_OPTIONS);
    fp_route *route = fp_level_add_route(level, "out");
    assert_true(fp_route_set_goals(route, (fp_cell[]){{1, 1}, {0, 1}}, 2));
    level->units[0].points = 1;
    for (int list = 0; list < FP_ROUTE_LISTS; list++) {
        assert_true(fp_route_list_add(route, (fp_route_list)list, &(fp_extra){{1, 0}, 2}, 1));
    }
    assert_true(fp_level_add_link(level, &(fp_link){.from = {0, 1}, .to = {1, 1}}));
    save_and_free(level);

    write_map(SQUARES "infinite='1'",
              CHUNKS(CHUNK("-4", "-2", "1,0,0,0") CHUNK("0", "0", "0,1,0,0")));
    for (int round = 0; round < 2; round++) {
        level = load("level.json");
        assert_cell(level->routes[0].start.cell, 4, 2);
        assert_cell(level->routes[0].goal, 5, 3);
        assert_cell(level->routes[0].goals[1], 4, 3);
        for (int list = 0; list < FP_ROUTE_LISTS; list++) {
            assert_cell(fp_route_list_item(&level->routes[0], (fp_route_list)list, 0).cell, 5, 2);
        }
        assert_cell(level->links[0].from, 4, 3);
        assert_cell(level->links[0].to, 5, 3);
        assert_int_equal(fp_map_get(level->map, (fp_cell){5, 2}), FP_WALL);
        save_and_free(level);
    }
    assert_saved("\"origin\": [-4, -2]");
    write_map(SQUARES "infinite='1'", CHUNKS(CHUNK("0", "0", "0,1,0,0")));
    assert_route(reopened(), (fp_cell){0, 0}, (fp_cell){1, 1});
}

static void a_map_that_is_made_infinite_is_followed_too(void **state) {
    (void)state;
    write_squares(ONE_WALL);
    link_with_route(NO_OPTIONS, (fp_cell){0, 0}, (fp_cell){1, 0});
    write_map(SQUARES "infinite='1'",
              CHUNKS(CHUNK("-2", "0", "1,0,0,0") CHUNK("0", "0", "0,0,0,0")));
    assert_route(reopened(), (fp_cell){2, 0}, (fp_cell){3, 0});
}

static void assert_same_offset(const fp_level *level, fp_offset expected) {
    const fp_offset now = fp_grid_between(fp_map_grid(level->map), level->routes[0].start.cell,
                                          level->routes[0].goal);
    assert_memory_equal(&now, &expected, sizeof now);
}

static void hexes_keep_their_neighbours_after_an_odd_shift(void **state) {
    (void)state;
    static const char *const MAPS[] = {HEXES("x") "infinite='1'", HEXES("y") "infinite='1'",
                                       SQUARES "infinite='1'"};
    for (size_t i = 0; i < 2 * COUNT(MAPS); i++) {
        const fp_load_options options = {.has_grid = i % 2,
                                         .grid = i < 2 ? FP_GRID_HEX_ODD_Q : FP_GRID_HEX_EVEN_R};
        write_map(MAPS[i / 2], CHUNKS(CHUNK("0", "0", "0,0,1,0")));
        link_with_route(options, (fp_cell){0, 0}, (fp_cell){1, 1});
        fp_level *level = load("level.json");
        const fp_offset before =
            fp_grid_between(fp_map_grid(level->map), (fp_cell){0, 0}, (fp_cell){1, 1});
        fp_level_destroy(level);

        write_map(MAPS[i / 2], CHUNKS(CHUNK("-3", "-3", "1,0,0,0") CHUNK("0", "0", "0,0,1,0")));
        for (int round = 0; round < 2; round++) {
            level = load("level.json");
            assert_cell(level->routes[0].start.cell, 3, 3);
            assert_same_offset(level, before);
            save_and_free(level);
        }
        /* The start is now left of and above the map, which is padded by an odd number of cells. */
        write_map(MAPS[i / 2], CHUNKS(CHUNK("1", "1", "0,0,1,0")));
        fp_opened opened;
        fp_message message;
        assert_true(
            fp_open("level.json", &(fp_open_request){.survives_source = true}, &opened, &message));
        assert_int_equal(opened.source_state, FP_SOURCE_SHRUNK);
        assert_same_offset(opened.level, before);
        fp_opened_free(&opened);
    }
}

static void a_staggered_map_that_is_widened_keeps_its_routes(void **state) {
    (void)state;
    static const char *const WIDTHS[] = {"2", "4"};
    for (size_t i = 0; i < 2; i++) {
        const byte_buffer text = formatted(
            "<map orientation='staggered' tilewidth='16' tileheight='16' width='%s' height='2'>"
            "<objectgroup><object name='start' x='8' y='8'/><object name='goal' x='32' y='16'/>"
            "</objectgroup></map>",
            WIDTHS[i]);
        write_text("map.tmx", text.bytes);
        free(text.bytes);
        if (i == 0) {
            save_and_free(linked_to("map.tmx", NO_OPTIONS));
        }
    }
    fp_level *plain = read_file("map.tmx", NO_OPTIONS).level;
    assert_int_equal(plain->routes[0].start.cell.y, 3);
    assert_route(reopened(), plain->routes[0].start.cell, plain->routes[0].goal);
    fp_level_destroy(plain);
}

static void a_route_that_the_map_has_left_is_named_and_kept(void **state) {
    (void)state;
    write_map(SQUARES "infinite='1'",
              CHUNKS(CHUNK("-2", "0", "0,0,0,0") CHUNK("0", "0", "0,1,0,0")));
    link_with_route(NO_OPTIONS, (fp_cell){0, 0}, (fp_cell){2, 1});
    write_map(SQUARES "infinite='1'", CHUNKS(CHUNK("0", "0", "0,1,0,0")));
    assert_not_read(reopened(), "the route \"out\" is off the map");
    fp_opened opened;
    fp_message message;
    assert_true(
        fp_open("level.json", &(fp_open_request){.survives_source = true}, &opened, &message));
    save(opened.level, "level.json");
    assert_rows((read_outcome){.level = opened.level}, "##.#/##..");
    opened.level = NULL;
    fp_opened_free(&opened);
    write_map(SQUARES "infinite='1'",
              CHUNKS(CHUNK("-4", "0", "0,0,0,0") CHUNK("0", "0", "0,1,0,0")));
    assert_route(reopened(), (fp_cell){2, 0}, (fp_cell){4, 1});
}

static void a_typed_level_is_asked_for_its_origin(void **state) {
    (void)state;
    write_map(SQUARES "infinite='1'", CHUNKS(CHUNK("-2", "0", "0,0,0,1")));
    write_text("level.json", "{\"footpath\": 3, \"source\": {\"file\": \"map.tmx\"},"
                             " \"routes\": [{\"start\": [0, 0], \"goal\": [1, 0]}]}");
    assert_warned(reopened(), "add \"origin\": [-2, 0]");
    save_again();
    assert_rows_unwarned(reopened(), "../.#");
}

static void the_legend_follows_a_change_of_firstgid(void **state) {
    (void)state;
    write_squares(TILESET("1", "a", "") TILESET("3", "b", "") ROW("Deco", "1,2,3,4"));
    save_and_free(linked_to(
        "map.tmx", OPTIONS(.wall_tiles = "0,2-4", .floor_tiles = "Deco:3", .tile_costs = "1=7")));
    assert_saved("\"wall_tiles\": \"0,a#1,b#0-1\", \"floor_tiles\": \"Deco:b#0\", \"tile_costs\": "
                 "\"a#0=7\"");
    assert_costs("7 0 1 0");
    write_squares(TILESET("1", "b", "") TILESET("11", "a", "") ROW("Deco", "11,12,1,2"));
    assert_costs("7 0 1 0");
    write_squares(TILESET("1", "c", "") TILESET("11", "a", "") ROW("Deco", "11,12,1,2"));
    assert_not_read(reopened(), "the tileset \"b\", which the map does not have");
}

static void tilesets_of_one_name_are_told_apart(void **state) {
    (void)state;
    write_squares(TILESET("1", "t", "<image source='x.png'/>")
                      TILESET("3", "t", "<image source='y.png'/>") ROW("Deco", "1,2,3,4"));
    save_and_free(linked_to("map.tmx", OPTIONS(.wall_tiles = "3")));
    write_squares(TILESET("1", "t", "<image source='y.png'/>")
                      TILESET("3", "t", "<image source='x.png'/>") ROW("Deco", "3,4,1,2"));
    assert_costs("1 1 0 1");
}

static void numbers_that_are_costs_stay_numbers(void **state) {
    (void)state;
    write_squares(TILESET("1", "t", "") ROW("Ground", "2,3,4,4") ONE_WALL);
    save_and_free(linked_to("map.tmx", OPTIONS(.tile_costs = "2-3=number")));
    assert_saved("2-3=number");
    assert_costs("2 3 1 0");
}

static void a_units_cost_follows_its_tile(void **state) {
    (void)state;
    static const char *const EDITS[][2] = {
        /* another cost, and another tile with the old one */
        {TILESET("1", "t", COSTLY("1", "", "8") COSTLY("2", "", "9")) ROW("G", "3,2,1,1") ONE_WALL,
         "9 50 1 0"},
        /* a class */
        {TILESET("1", "t", COSTLY("1", "lava", "9")) ROW("G", "1,2,1,1") ONE_WALL, "1 50 1 0"},
        /* no cost at all */
        {TILESET("1", "t", "") ROW("G", "1,2,1,1") ONE_WALL, "1 50 1 0"},
        /* no cost, over a tile that has one */
        {TILESET("1", "t", COSTLY("2", "", "4")) ROW("F", "0,3,0,0") ROW("G", "1,2,2,1") ONE_WALL,
         "1 4 50 0"},
        /* another firstgid */
        {TILESET("1", "s", "") TILESET("9", "t", COSTLY("1", "", "9")) ROW("G", "2,10,1,1")
             ONE_WALL,
         "1 50 1 0"},
        /* a second tile of the same kind */
        {TILESET("1", "t", COSTLY("1", "", "9") COSTLY("2", "", "9")) ROW("G", "3,2,1,1") ONE_WALL,
         "50 50 1 0"}};
    for (size_t i = 0; i < COUNT(EDITS); i++) {
        write_squares(TILESET("1", "t", COSTLY("1", "", "9")) ROW("G", "1,2,1,1") ONE_WALL);
        link_with_unit_cost("map.tmx", NO_OPTIONS, 1);
        write_squares(EDITS[i][0]);
        assert_costs(EDITS[i][1]);
    }
}

static void a_tile_that_is_erased_and_painted_again_keeps_its_terrain(void **state) {
    (void)state;
    write_squares(TILESET("1", "t", COSTLY("1", "", "9")) ROW("G", "1,2,1,1") ONE_WALL);
    link_with_unit_cost("map.tmx", NO_OPTIONS, 1);
    write_squares(TILESET("1", "t", COSTLY("2", "", "3")) ROW("G", "3,1,1,1") ONE_WALL);
    assert_costs("3 1 1 0");
    write_squares(TILESET("1", "t", COSTLY("1", "", "7") COSTLY("2", "", "3")) ROW("G", "3,1,2,1")
                      ONE_WALL);
    assert_costs("3 1 50 0");
    write_squares(TILESET("1", "u", COSTLY("1", "", "7")) ROW("G", "3,1,2,1") ONE_WALL);
    assert_not_read(reopened(), "its label \"t#1\" is not one of this map's");
}

static void a_terrain_splits_when_its_tiles_cost_differently(void **state) {
    (void)state;
    write_squares(
        TILESET("1", "t", COSTLY("1", "mud", "3") COSTLY("2", "mud", "3") COSTLY("3", "mud", "3"))
            ROW("G", "2,3,4,1") ONE_WALL);
    link_with_unit_cost("map.tmx", NO_OPTIONS, 0);
    write_squares(
        TILESET("1", "t", COSTLY("1", "mud", "3") COSTLY("2", "bog", "6") COSTLY("3", "bog", "6"))
            ROW("G", "2,3,4,1") ONE_WALL);
    assert_costs("50 50 50 0");
    fp_level *level = load("level.json");
    assert_int_equal(level->terrain_count, 2);
    level->units[0].override_count = 0;
    save_and_free(level);
    assert_costs("3 6 6 0");
}

#define MUD_LAYER(name, cost)                                                                      \
    "<layer name='" name "' width='4' height='1'><properties><property name='cost' value='" cost   \
    "'/></properties><data encoding='csv'>0,1,0,0</data></layer>"

static void a_cost_that_is_for_one_layer_stays_there(void **state) {
    (void)state;
    write_squares(TILESET("1", "t", "") ROW("G", "1,1,1,1") MUD_LAYER("Mud", "3") ONE_WALL);
    link_with_unit_cost("map.tmx", NO_OPTIONS, 1);
    write_squares(TILESET("1", "t", "") ROW("G", "1,1,1,1") MUD_LAYER("mud", "4") ONE_WALL);
    assert_costs("1 50 1 0");
    write_squares(TILESET("1", "t", "") ROW("G", "1,1,1,1") MUD_LAYER("Bog", "4") ONE_WALL);
    assert_not_read(reopened(), "its label \"mud:**\"");

    write_squares(TILESET("1", "t", "") ROW("G", "1,1,1,1") ROW("Deco", "0,0,1,0") ONE_WALL);
    link_with_unit_cost("map.tmx", OPTIONS(.tile_costs = "Deco:1=2"), 2);
    assert_costs("1 1 50 0");
}

static void a_levels_own_cost_is_obeyed_or_refused(void **state) {
    (void)state;
    static const char *const EXAMPLES[][2] = {
        {"\"name\": \"water\", \"cost\": null", "has the cost null in the level, but 9 by the map"},
        {"\"labels\": \"t#1\", \"cost\": 4", "has the cost 4 in the level, but 9 by the map"},
        {"\"labels\": \"Walls:t#0\", \"cost\": 4", "but null by the map"},
        {"\"name\": \"lake\", \"cost\": null", "nothing in the map makes terrain '~' (lake)"},
        {"\"labels\": \"t#2-3\", \"cost\": 4", "its label \"t#2-3\" is not one of this map's"}};
    write_squares(TILESET("1", "t", COSTLY("1", "water", "9")) ROW("G", "1,2,3,1") ONE_WALL);
    for (size_t i = 0; i < COUNT(EXAMPLES); i++) {
        const byte_buffer text = formatted(
            "{\"footpath\": 3, \"source\": {\"file\": \"map.tmx\"}, \"terrain\": {\"~\": {%s}}}",
            EXAMPLES[i][0]);
        assert_not_read(read_bytes("level.json", text, NO_OPTIONS), EXAMPLES[i][1]);
    }
    write_text(
        "level.json",
        "{\"footpath\": 3, \"source\": {\"file\": \"map.tmx\"}, \"terrain\": "
        "{\"~\": {\"name\": \"water\", \"cost\": 9}, \"f\": {\"labels\": \"3\", \"cost\": 4}}}");
    assert_costs("1 9 4 0");
    assert_saved("{\"name\": \"water\", \"labels\": \"t#1\"}");
    assert_saved("\"labels\": \"t#2\", \"cost\": 4");

    write_text("map.txt", "#~G.\n#...\n");
    write_text("level.json", "{\"footpath\": 3, \"source\": {\"file\": \"map.txt\"}, \"terrain\": "
                             "{\"~\": {\"cost\": 3}, \"G\": {\"cost\": 5}}}");
    assert_costs("0 3 5 1");
    assert_cost(read_file("level.json", OPTIONS(.tile_costs = "~=7")), (fp_cell){1, 0}, 7);
}

static void a_name_that_the_map_has_lost_is_an_error(void **state) {
    (void)state;
    static const char WHOLE[] = TILESET(
        "1", "t",
        "<tile id='8'><properties><property name='hard' value='true'/></properties></tile>")
        ONE_WALL ROW(
            "Roof",
            "0,0,0,0") "<objectgroup><object type='door' width='16' height='16'/></objectgroup>";
    static const struct {
        fp_load_options options;
        const char *words;
    } EXAMPLES[] = {
        {{.tile_costs = "door=wall"}, "no cell has the label \"door\""},
        {{.wall_tiles = "door"}, "no cell has the label \"door\""},
        {{.ignore_layers = "Roof"}, "no layer is named \"Roof\""},
        {{.floor_tiles = "Roof:1"}, "Roof:t#0"},
        {{.wall_property = "hard", .wall_layers = "Walls"}, "has the property \"hard\""}};
    for (size_t i = 0; i < COUNT(EXAMPLES); i++) {
        write_squares(WHOLE);
        save_and_free(linked_to("map.tmx", EXAMPLES[i].options));
        fp_level_destroy(load("level.json"));
        write_squares(TILESET("1", "t", "") ONE_WALL);
        assert_not_read(reopened(), EXAMPLES[i].words);
    }
}

static void characters_and_costs_in_text_maps_do_not_swap(void **state) {
    (void)state;
    write_text("map.txt", "#\u2248\u2663.\n####\n");
    link_with_unit_cost("map.txt", OPTIONS(.tile_costs = "\u2248=2,\u2663=3,~=4"), 2);
    write_text("map.txt", "~\u2663\u2248.\n####\n");
    assert_costs("4 50 2 1");

    write_text("map.csv", "10,20,0\n0,0,0\n");
    link_with_unit_cost("map.csv", OPTIONS(.wall_tiles = "0", .tile_costs = "1-99=number"), 1);
    write_text("map.csv", "30,20,10\n0,0,0\n");
    assert_costs("30 50 10");

    write_text("a.map", "border_size=0\nGg, Ww, Hh\n");
    link_with_unit_cost("a.map", OPTIONS(.tile_costs = "W*=3,H*=2"), 1);
    write_text("a.map", "border_size=0\nHh, Wwf, Ww\n");
    assert_costs("2 50 50");
}

static void write_project(const char *name, int side, const char *levels) {
    const byte_buffer text = formatted(
        "{\"jsonVersion\": \"1.5.3\", \"defaultGridSize\": %d, \"defs\": {\"layers\": [{\"uid\": 1,"
        " \"intGridValues\": [{\"value\": 1, \"identifier\": \"%s\"}]}]}, \"levels\": [%s]}",
        side, name, levels);
    write_text("map.ldtk", text.bytes);
    free(text.bytes);
}

#define LEVEL(keys, side, values)                                                                  \
    "{" keys ", \"pxWid\": 16, \"pxHei\": 8, \"layerInstances\": [{\"__identifier\": \"Ground\","  \
    " \"__type\": \"IntGrid\", \"layerDefUid\": 1, \"__gridSize\": " side ", \"__cWid\": 2,"       \
    " \"__cHei\": 1, \"intGridCsv\": [" values "]}]}"
#define NAMED(name) "\"identifier\": \"" name "\""
#define NUMBERED(name, iid) NAMED(name) ", \"useAutoIdentifier\": true, \"iid\": \"" iid "\""

static void an_ldtk_level_is_found_after_others_come_and_go(void **state) {
    (void)state;
    const fp_load_options options = {.tile_costs = "1=3", .accept = "no-walls"};
    write_project("mud", 8, LEVEL(NAMED("Cave"), "8", "1,0"));
    link_with_unit_cost("map.ldtk", options, 0);
    write_project("bog", 8, LEVEL(NAMED("Hall"), "8", "0,1") "," LEVEL(NAMED("Cave"), "8", "1,0"));
    assert_costs("50 1");
    write_project("bog", 4, LEVEL(NAMED("Cave"), "4", "1,0"));
    assert_not_read(reopened(), "a cell is now 4 pixels");

    write_project("mud", 8, LEVEL(NUMBERED("Level_0", "a"), "8", "1,0"));
    link_with_unit_cost("map.ldtk", options, 0);
    write_project("mud", 8,
                  LEVEL(NUMBERED("Level_0", "b"), "8", "0,1") "," LEVEL(NUMBERED("Level_1", "a"),
                                                                        "8", "1,0"));
    assert_costs("50 1");
    write_project("mud", 8, LEVEL(NUMBERED("Level_1", "b"), "8", "0,1"));
    assert_not_read(reopened(), "Level_1#a: unknown level");
}

/* The level is `width` cells wide, and its last is a wall. */
static void write_level_at(int x, int y, int width) {
    const byte_buffer values = repeated("", "0,", (size_t)width - 1, "1");
    const byte_buffer level =
        formatted("{" NAMED("Cave") ", \"worldX\": %d, \"worldY\": %d, \"pxWid\": %d, \"pxHei\": 8,"
                                    " \"layerInstances\": [{\"__identifier\": \"Walls\", "
                                    "\"__type\": \"IntGrid\", \"__gridSize\": 8,"
                                    " \"__cWid\": %d, \"__cHei\": 1, \"intGridCsv\": [%s]}]}",
                  x, y, 8 * width, width, values.bytes);
    write_project("rock", 8, level.bytes);
    free(level.bytes);
    free(values.bytes);
}

static void routes_follow_an_ldtk_level_that_grows_and_not_one_that_is_dragged(void **state) {
    (void)state;
    write_level_at(80, 0, 3);
    fp_level *level = linked_to("map.ldtk", NO_OPTIONS);
    fp_level_add_route(level, "out")->goal.x = 1;
    save(level, "level.json");
    write_level_at(64, 0, 5);
    assert_route(reopened(), (fp_cell){2, 0}, (fp_cell){3, 0});

    fp_opened opened;
    fp_message message;
    assert_true(fp_reopen_source_map(level, &(fp_open_request){0}, &opened, &message));
    assert_cell(fp_level_take_applied(level, opened.level), 2, 0);
    assert_cell(level->routes[0].goal, 3, 0);
    fp_opened_free(&opened);
    fp_level_destroy(level);

    write_level_at(80, 0, 5);
    assert_route(reopened(), (fp_cell){0, 0}, (fp_cell){1, 0});
    write_level_at(-400, 56, 3);
    assert_route(reopened(), (fp_cell){0, 0}, (fp_cell){1, 0});
    write_level_at(64, 56, 5);
    assert_not_read(reopened(), "moved in its world and resized");
    write_level_at(88, 0, 2);
    assert_not_read(reopened(), "the route \"out\" is off the map");
}

static void an_export_that_is_written_again_keeps_each_terrain(void **state) {
    (void)state;
    static const char *const TERRAINS[] = {"\"a\": {\"cost\": 2}, \"b\": {\"cost\": 3}",
                                           "\"b\": {\"cost\": 3}, \"a\": {\"cost\": 2}"};
    for (size_t i = 0; i < 2; i++) {
        const byte_buffer text =
            formatted("{\"footpath\": 3, \"terrain\": {%s}, \"map\": [\"ab\"]}", TERRAINS[i]);
        fp_level *level = read_bytes("own.json", text, NO_OPTIONS).level;
        save(level, "map.tmx");
        fp_level_destroy(level);
        if (i == 0) {
            link_with_unit_cost("map.tmx", NO_OPTIONS, 0);
        }
    }
    assert_costs("50 3");
}

static void the_maps_own_stray_marks_are_no_concern_of_the_level(void **state) {
    (void)state;
    write_squares(ONE_WALL "<objectgroup><object name='start' x='8' y='8'/></objectgroup>");
    assert_warned(read_file("map.tmx", NO_OPTIONS), "it has no goal");
    save_and_free(linked_to("map.tmx", NO_OPTIONS));
    assert_rows_unwarned(reopened(), "...#");
}

static void copy_file(const char *from, const char *to) {
    char *text = read_text(from);
    write_text(to, text);
    free(text);
}

static void assert_as_released(fp_cell start) {
    fp_level *level = load("level.json");
    assert_cell(level->routes[0].start.cell, start.x, start.y);
    assert_close(solve_route(level, 0).cost, 11);
    assert_int_equal(solve_route(level, 1).status, FP_STATUS_NO_PATH);
    fp_level_destroy(level);
}

/* The level was saved by 0.2.0, which finds a path of 11 for the first route and none for the
 * second. */
static void a_level_of_0_2_0_means_the_same_and_then_lasts(void **state) {
    (void)state;
    copy_file(OLD "map.tmx", "map.tmx");
    copy_file(OLD "level.json", "level.json");
    assert_rows_unwarned(reopened(), "#,~.#=/.,~...");
    assert_as_released((fp_cell){0, 1});
    copy_file(OLD "map-edited.tmx", "map.tmx");
    assert_warned(reopened(), "nothing in the map makes terrain");

    copy_file(OLD "map.tmx", "map.tmx");
    save_again();
    copy_file(OLD "map-edited.tmx", "map.tmx");
    assert_as_released((fp_cell){2, 1});
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_place_follows_a_map_that_grows),
        TEST(a_map_that_is_made_infinite_is_followed_too),
        TEST(hexes_keep_their_neighbours_after_an_odd_shift),
        TEST(a_staggered_map_that_is_widened_keeps_its_routes),
        TEST(a_route_that_the_map_has_left_is_named_and_kept),
        TEST(a_typed_level_is_asked_for_its_origin),
        TEST(the_legend_follows_a_change_of_firstgid),
        TEST(tilesets_of_one_name_are_told_apart),
        TEST(numbers_that_are_costs_stay_numbers),
        TEST(a_units_cost_follows_its_tile),
        TEST(a_tile_that_is_erased_and_painted_again_keeps_its_terrain),
        TEST(a_terrain_splits_when_its_tiles_cost_differently),
        TEST(a_cost_that_is_for_one_layer_stays_there),
        TEST(a_levels_own_cost_is_obeyed_or_refused),
        TEST(a_name_that_the_map_has_lost_is_an_error),
        TEST(characters_and_costs_in_text_maps_do_not_swap),
        TEST(an_ldtk_level_is_found_after_others_come_and_go),
        TEST(routes_follow_an_ldtk_level_that_grows_and_not_one_that_is_dragged),
        TEST(an_export_that_is_written_again_keeps_each_terrain),
        TEST(the_maps_own_stray_marks_are_no_concern_of_the_level),
        TEST(a_level_of_0_2_0_means_the_same_and_then_lasts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
