/* What a Tiled map's layers, tiles and objects mean. Broken maps, and maps past the limits, are
 * refused with the file, the place and the cause. */
#include "reading.h"

#include <formats/loading.h>
#include <stdlib.h>
#include <string.h>

static const char *const YARDS[] = {DATA "yard.tmx", DATA "yard.tmj"};

/* `rows` has an m for the level's one terrain. */
static void assert_muddy_rows(read_outcome outcome, const char *rows) {
    assert_non_null(outcome.level);
    assert_int_equal(outcome.level->terrain_count, 1);
    const fp_terrain *mud = outcome.level->terrains;
    assert_string_equal(mud->name, "mud");
    assert_close(mud->cost, 2.5);
    const byte_buffer expected = formatted("%s", rows);
    *strchr(expected.bytes, 'm') = (char)mud->kind;
    assert_rows(outcome, expected.bytes);
    free(expected.bytes);
}

static void both_syntaxes_give_walls_terrain_and_a_route(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(YARDS); i++) {
        const read_outcome outcome = read_file(YARDS[i], OPTIONS(.accept = "holes"));
        assert_string_equal(outcome.message.text, "");
        assert_muddy_rows(outcome, ".#m../.##../#....");
        assert_route(read_file(YARDS[i], NO_OPTIONS), (fp_cell){0, 0}, (fp_cell){4, 2});
    }
}

static void a_choice_of_walls_replaces_the_usual_one(void **state) {
    (void)state;
    static const struct {
        fp_load_options options;
        const char *rows;
    } cases[] = {
        {{.wall_layers = "crates"}, "..m../...../#...."},
        {{.wall_layers = "Obstacles"}, "..m../...../#...."},
        {{.wall_tiles = "0"}, "..m../....#/....."},
        {{.wall_tiles = "4, 10-11"}, "..m##/.##../....."},
        {{.wall_layers = " Crates , OBSTACLES", .wall_tiles = "2"}, ".#m../.#.../#...."},
        {{.wall_layers = "", .wall_tiles = " "}, ".#m../.##../#...."},
    };
    for (size_t i = 0; i < COUNT(cases) * COUNT(YARDS); i++) {
        assert_muddy_rows(read_file(YARDS[i % 2], cases[i / 2].options), cases[i / 2].rows);
    }
    assert_not_read(read_file(YARDS[0], (fp_load_options){.wall_layers = "Things,Crate"}),
                    "no layer is named \"Crate\"; the tile layers are: \"Ground\", \"Things\"");
    static const char *const bad_lists[] = {"a", "5-2", "1-", "-1", "1 2", "1.5", "268435456"};
    for (size_t i = 0; i < COUNT(bad_lists); i++) {
        assert_not_read(read_file(YARDS[0], (fp_load_options){.wall_tiles = bad_lists[i]}),
                        "such as 7,14,20-25");
    }
}

static void every_compression_gives_the_same_cells(void **state) {
    (void)state;
    enum { WIDTH = 97, HEIGHT = 61 };
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};
    uint32_t ids[WIDTH * HEIGHT];
    char rows[(WIDTH + 1) * HEIGHT];
    memset(rows, '/', sizeof rows);
    rows[sizeof rows - 1] = '\0';
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT(ids); i++) {
        const bool wall = random_below(&seed, 2);
        ids[i] = (uint32_t)random_below(&seed, 16) << 28 | (wall ? 70000 : 0);
        rows[i + i / WIDTH] = wall ? '#' : '.';
    }
    for (size_t i = 0; i < COUNT(compressions); i++) {
        const byte_buffer data = packed_ids(ids, COUNT(ids), compressions[i]);
        const byte_buffer xml =
            formatted("<map " SQUARES "width='97' height='61'><layer name='Walls' "
                      "width='97' height='61'><data encoding='base64' "
                      "compression='%s'>\r\n %s\n</data></layer></map>",
                      compressions[i], data.bytes);
        const byte_buffer json = formatted(
            "{\"orientation\": \"isometric\", \"tilewidth\": 2, \"tileheight\": 1, \"width\": 97, "
            "\"height\": 61, \"layers\": [{\"type\": \"tilelayer\", \"name\": \"collisions\", "
            "\"width\": 97, \"height\": 61, \"encoding\": \"base64\", \"compression\": \"%s\", "
            "\"data\": \"%s\"}]}",
            compressions[i], data.bytes);
        assert_rows(read_bytes("map.tmx", xml, NO_OPTIONS), rows);
        assert_rows(read_bytes("map.tmj", json, NO_OPTIONS), rows);
        free(data.bytes);
    }
}

static void files_may_be_saved_in_the_usual_other_ways(void **state) {
    (void)state;
    static const char *const preambles[] = {"\xEF\xBB\xBF", "\r\n\r\n"};
    for (size_t i = 0; i < COUNT(preambles) * COUNT(YARDS); i++) {
        byte_buffer clean;
        fp_message message;
        assert_true(fp_load_file(YARDS[i % 2], &clean.bytes, &clean.size, &message));
        const byte_buffer varied = formatted("%s%s\r\n\r\n", preambles[i / 2], clean.bytes);
        assert_muddy_rows(read_bytes(i % 2 ? DATA "院子.TMJ" : DATA "院子.TMX", varied, NO_OPTIONS),
                          ".#m../.##../#....");
        free(clean.bytes);
    }
}

static void a_layer_may_have_a_cost_or_be_solid(void **state) {
    (void)state;
    const read_outcome outcome =
        read_tmx(SQUARES "width='3' height='1'",
                 "<layer name='Trees' width='3' height='1'><data encoding='csv'>1,0,0</data>"
                 "<properties><property name='blocked' value='TRUE'/></properties></layer>"
                 "<layer name='mud' width='3' height='1'><data encoding='csv'>1,1,0</data>"
                 "<properties><property name='cost'>2.5</property></properties></layer>");
    assert_muddy_rows(outcome, "#m.");
}

static void what_may_be_misread_is_a_warning(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"<layer name='Grass' width='1' height='1'><data encoding='csv'>1</data></layer>",
         "nothing counts as a wall; choose the walls with --wall-layers or --wall-tiles. The "
         "tile layers are: \"Grass\""},
        {"<objectgroup name='Collision'><object/></objectgroup>", "nothing counts as a wall"},
        {"<objectgroup><object name='start'/></objectgroup>", "it has no goal"},
        {"<layer width='1' height='1'><data encoding='csv'>1</data></layer><layer name='walls' "
         "offsety='-8' width='1' height='1'><data encoding='csv'>1</data></layer>",
         "layer \"walls\": it is drawn at an offset"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_warned(read_tmx(SQUARES "width='1' height='1'", cases[i][0]), cases[i][1]);
    }
    assert_warned(read_bytes("elsewhere/map.tmx",
                             formatted("<map " SQUARES "width='1' height='1'>"
                                       "<tileset firstgid='1' source='gone.tsx'/></map>"),
                             (fp_load_options){.wall_tiles = "0"}),
                  "went without the tileset elsewhere/gone.tsx");
}

static void one_start_serves_every_goal(void **state) {
    (void)state;
    fp_level *level =
        read_tmx(SQUARES "width='3' height='1'",
                 "<objectgroup><object name='goal' x='16'/><object name=' START'/>"
                 "<object name='goal' x='32'/><object name='goalpost'/></objectgroup>")
            .level;
    assert_int_equal(level->route_count, 2);
    assert_string_equal(level->routes[0].name, "route");
    assert_string_equal(level->routes[1].name, "route 2");
    assert_int_equal(level->routes[1].start.cell.x, 0);
    assert_int_equal(level->routes[1].goal.x, 2);
    fp_level_destroy(level);
}

#define TWO_CELLS SQUARES "width='2' height='1'"
#define LAYER(data) "<layer name='L' width='2' height='1'>" data "</layer>"
#define COSTING(cost)                                                                              \
    "<tileset firstgid='3'><tile id='1'><properties><property name='cost' value='" cost            \
    "'/></properties></tile></tileset>" LAYER("<data encoding='csv'>4,4</data>")
#define JSON_MAP                                                                                   \
    "{\"orientation\": \"orthogonal\", \"tilewidth\": 1, \"tileheight\": 1, \"width\": 2, "        \
    "\"height\": 1, \"layers\": [{\"type\": \"tilelayer\", \"name\": \"L\", \"width\": 2, "        \
    "\"height\": 1, "

static void a_broken_body_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {LAYER("<data encoding='csv'>1</data>"),
         "map.tmx: line 2: layer \"L\": the data holds 1 of its 2 cells"},
        {LAYER("<data encoding='csv'>1,2,3</data>"), "more than its 2 cells"},
        {LAYER("<data encoding='csv'>1;2</data>"), "cell 1 of the data: expected a tile id"},
        {LAYER("<data encoding='csv'>1,4294967296</data>"), "cell 2 of the data"},
        {LAYER("<data encoding='hex'/>"), "unknown encoding \"hex\""},
        {LAYER("<data encoding='base64' compression='lzma'/>"), "unknown compression \"lzma\""},
        {LAYER("<data encoding='base64'>AA*A</data>"), "not base64"},
        {LAYER("<data encoding='base64'>AAAAAAAAAAAA</data>"), "more than its 2 cells"},
        {LAYER("<data encoding='base64' compression='zlib'>AAAA</data>"), "cannot decompress"},
        {LAYER("<data encoding='base64' compression='gzip'>H4sI</data>"), "cut short"},
        {LAYER("<data encoding='base64' compression='zstd'>KLUv/Q==</data>"), "cut short"},
        {LAYER(""), "\"data\" is missing"},
        {COSTING("1,5"), "global id 4: \"cost\" must be a number such as 2 or 1.5, not \"1,5\""},
        {COSTING("0"), "\"cost\" is 0; it must be from 0.01 to 1000000"},
        {"<layer>", "line 3: not valid XML: mismatched tag"},
        {"<tileset firstgid='1' source='gone.tsx'/>", "data/gone.tsx: "},
        {"<tileset firstgid='1' source='.'/>", "it is not a file"},
        {"<tileset firstgid='1' source='yard.tmx'/>", "yard.tmx: expected a Tiled tileset"},
        {"<objectgroup><object name='goal' x='32'/></objectgroup>",
         "object \"goal\": it is on cell 2,0, which is off the map"},
        {"<objectgroup><object name='start'><properties><property name='footpath.unit' "
         "value='tank'/></properties></object></objectgroup>",
         "unknown unit \"tank\""},
        {"<properties><property name='footpath.level' value='{}'/></properties>",
         "map.tmx: line 1: the property \"footpath.level\": not a Footpath level"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_not_read(read_tmx(TWO_CELLS, cases[i][0]), cases[i][1]);
    }
}

static void a_broken_file_is_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a.tmx", "", "a.tmx: line 1: not valid XML"},
        {"a.tmx", "\n\n<html/>", "expected a Tiled map, found \"html\""},
        {"a.tmx", "\n\n<map orientation='round'/>", "line 3: unknown orientation \"round\""},
        {"a.tmx", "<map " SQUARES "width='1.5' height='1'/>", "\"width\" must be a whole number"},
        {"a.tmx", "<map " SQUARES "width='2000000000' height='1'/>", "must be from 1 to 8192"},
        {"a.tmx",
         "<map orientation='staggered' tilewidth='2' tileheight='2' width='8000' height='8000'/>",
         "as squares, the map spans 12000 x 11999 cells"},
        {"a.tmx", "<!DOCTYPE map [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]><map/>", "XML entities"},
        {"a.tmj", "[]", "expected a Tiled map"},
        {"a.tmj", "{\"layers\": 3}", "\"layers\" must be a list"},
        {"a.tmj", JSON_MAP "\"data\": [1,\n2]\n oops", "a.tmj: line 3"},
        {"a.tmj", JSON_MAP "\"data\": [1, -2]}]}", "layer \"L\": cell 2 of the data"},
        {"a.tmj", JSON_MAP "\"data\": [0, \"2\"]}]}", "must be a list of tile ids"},
        {"a.tmj", JSON_MAP "\"d\\u0061ta\": [1, 9999]}]}", "must be a list of tile ids"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_not_read(read_bytes(cases[i][0], formatted("%s", cases[i][1]), NO_OPTIONS),
                        cases[i][2]);
    }
}

static void data_that_balloons_is_refused(void **state) {
    (void)state;
    enum { IDS = 1 << 20 };
    static const char *const compressions[] = {"zlib", "zstd"};
    uint32_t *ids = test_calloc(IDS, sizeof *ids);
    for (size_t i = 0; i < COUNT(compressions); i++) {
        const byte_buffer data = packed_ids(ids, IDS, compressions[i]);
        const byte_buffer body =
            formatted(LAYER("<data encoding='base64' compression='%s'>%s</data>"), compressions[i],
                      data.bytes);
        assert_not_read(read_tmx(TWO_CELLS, body.bytes), "more than its 2 cells");
        free(body.bytes);
        free(data.bytes);
    }
    test_free(ids);
}

static void too_much_of_anything_is_refused(void **state) {
    (void)state;
    assert_not_read(read_tmx(SQUARES "infinite='1'",
                             "<layer><data><chunk x='-2000000000' width='1' height='1'/>"
                             "<chunk x='2000000000' width='1' height='1'/></data></layer>"),
                    "the chunks span 4000000001 x 1 cells; the limit is 8192 x 8192");
    static const char map[] = "<map " TWO_CELLS ">";
    assert_not_read(read_bytes("a.tmx", repeated(map, "<group>", 1000, ""), NO_OPTIONS),
                    "nested deeper");
    assert_not_read(read_bytes("a.tmj", repeated("", "{\"layers\": [", 1000, ""), NO_OPTIONS),
                    "nested deeper");
    assert_not_read(read_bytes("a.tmx", repeated(map, "<a/>", 2000000, ""), NO_OPTIONS),
                    "limit of 2000000 values");
    assert_not_read(read_bytes("a.tmj", repeated("[", "[],", 1000000, ""), NO_OPTIONS),
                    "limit of 2000000 values");
    assert_not_read(read_bytes("a.tmx",
                               repeated(map, "<layer width='8192' height='8192'/>", 9, "</map>"),
                               NO_OPTIONS),
                    "the layers hold 603979776 cells in all");
}

static void terrain_has_a_limit(void **state) {
    (void)state;
    byte_buffer body = formatted("%s", "");
    for (int count = 1; count <= FP_MAX_TERRAINS + 1; count++) {
        const byte_buffer longer =
            formatted("%s" LAYER("<data encoding='csv'>1,1</data><properties><property "
                                 "name='cost' value='%d'/></properties>"),
                      body.bytes, count + 1);
        free(body.bytes);
        body = longer;
    }
    assert_not_read(read_tmx(TWO_CELLS, body.bytes), "limit of 93 kinds of terrain");
    free(body.bytes);
}

#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' value='" value "'/></properties>"
#define OBJECT(name, properties)                                                                   \
    "<objectgroup><object name='" name "'>" properties "</object></objectgroup>"

static void a_property_of_ours_must_be_spelt_and_placed_rightly(void **state) {
    (void)state;
    static const char *const MISTAKES[][2] = {
        {OBJECT("start", PROPERTY("footpath.max_cost", "2")),
         "\"footpath.max_cost\" belongs on an object named \"goal\""},
        {OBJECT("exit", PROPERTY("footpath.unit", "a")), "belongs on an object named \"start\""},
        {OBJECT("goal", PROPERTY("footpath.expected", "no-path")),
         "did you mean \"footpath.expect\"?"},
        {OBJECT("goal", PROPERTY("Footpath.maxCost", "2")), "did you mean \"footpath.max_cost\"?"},
        {OBJECT("goal", PROPERTY("footpath_max_cost", "2")), "did you mean \"footpath.max_cost\"?"},
        {OBJECT("goal", PROPERTY("fotpath.expect", "path")), "did you mean \"footpath.expect\"?"},
        {OBJECT("start", PROPERTY("footpath.maxcost", "2")), "on an object named \"goal\"?"},
        {OBJECT("start", PROPERTY("footpath.zzz", "2")), "unknown property \"footpath.zzz\""},
        {OBJECT("a", PROPERTY("footpath.two_way", "true")),
         "an object that has \"footpath.link_to\""},
        {OBJECT("a", PROPERTY("footpath.blocked_for", "east")),
         "the route \"east\", which the map"},
        {OBJECT("goal", "<properties><property name='footpath' type='class'>" PROPERTY(
                            "range", "1") "</property></properties>"),
         "members"},
        {PROPERTY("footpath.expect", "no-path"), "belongs on an object named \"goal\""},
        {"<group name='g'>" PROPERTY("footpath.level", "{}") "</group>", "belongs on the map"},
        {"<tileset firstgid='1'>" PROPERTY("footpath.symbol", "a") "</tileset>",
         "belongs on a tile"},
        {"<tileset firstgid='1'><tile id='0'>" PROPERTY("footpath.cost", "2") "</tile></tileset>",
         "footpath.link_to"},
        {"<tileset firstgid='1'><tile id='0'>" PROPERTY("footpath.symbol",
                                                        "ab") "</tile></tileset>",
         "one printable"},
        {PROPERTY("footpath.level",
                  "{\"footpath\": 3, \"map\": [\".\"], \"units\": [{\"size\": 2}]}"),
         "shape"}};
    for (size_t i = 0; i < COUNT(MISTAKES); i++) {
        assert_not_read(read_tmx(SQUARES "width='1' height='1'", MISTAKES[i][0]), MISTAKES[i][1]);
    }
    static const char *const OTHERS[] = {
        PROPERTY("footpath", "true"), PROPERTY("footpath_width", "2"),
        PROPERTY("footpath_cost", "2"), PROPERTY("game.range", "2")};
    for (size_t i = 0; i < COUNT(OTHERS); i++) {
        assert_rows(read_tmx(SQUARES "width='1' height='1'", OTHERS[i]), ".");
    }
    assert_warned(
        read_tmx(SQUARES "width='1' height='1'",
                 PROPERTY("footpath.level",
                          "{\"footpath\": 2, \"map\": [\".\"], \"units\": [{\"size\": 2}]}")),
        "size");
}

static void a_missing_template_may_have_been_a_wall(void **state) {
    (void)state;
    static const char MAP[] = "<map " SQUARES "width='1' height='1'><objectgroup name='a'><object "
                              "template='gone.tx'/></objectgroup></map>";
    assert_not_read(read_string("a.tmx", MAP, NO_OPTIONS), "cannot open the template");
    assert_warned(read_string("a.tmx", MAP, OPTIONS(.wall_layers = "a")),
                  "went without the template");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_syntaxes_give_walls_terrain_and_a_route),
        cmocka_unit_test(a_choice_of_walls_replaces_the_usual_one),
        cmocka_unit_test(every_compression_gives_the_same_cells),
        cmocka_unit_test(files_may_be_saved_in_the_usual_other_ways),
        cmocka_unit_test(a_layer_may_have_a_cost_or_be_solid),
        cmocka_unit_test(what_may_be_misread_is_a_warning),
        cmocka_unit_test(one_start_serves_every_goal),
        cmocka_unit_test(a_broken_body_is_named),
        cmocka_unit_test(a_broken_file_is_named),
        cmocka_unit_test(data_that_balloons_is_refused),
        cmocka_unit_test(too_much_of_anything_is_refused),
        cmocka_unit_test(terrain_has_a_limit),
        cmocka_unit_test(a_property_of_ours_must_be_spelt_and_placed_rightly),
        cmocka_unit_test(a_missing_template_may_have_been_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
