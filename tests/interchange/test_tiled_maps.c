/* What a Tiled map's layers, tiles and objects mean. */
#include "reading.h"

#include <formats/loading.h>
#include <stdlib.h>
#include <string.h>

static const char *const YARDS[] = {DATA "yard.tmx", DATA "yard.tmj"};
static const fp_load_options USUAL = {0};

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
        const read_outcome outcome = read_file(YARDS[i], USUAL);
        assert_string_equal(outcome.message.text, "");
        assert_muddy_rows(outcome, ".#m../.##../#....");
        assert_route(read_file(YARDS[i], USUAL), (fp_cell){0, 0}, (fp_cell){4, 2});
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
        assert_rows(read_bytes("map.tmx", xml, USUAL), rows);
        assert_rows(read_bytes("map.tmj", json, USUAL), rows);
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
        assert_muddy_rows(read_bytes(i % 2 ? DATA "院子.TMJ" : DATA "院子.TMX", varied, USUAL),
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
        {"<objectgroup name='Collision'><object/></objectgroup>",
         "1 object covers no cell's centre"},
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_syntaxes_give_walls_terrain_and_a_route),
        cmocka_unit_test(a_choice_of_walls_replaces_the_usual_one),
        cmocka_unit_test(every_compression_gives_the_same_cells),
        cmocka_unit_test(files_may_be_saved_in_the_usual_other_ways),
        cmocka_unit_test(a_layer_may_have_a_cost_or_be_solid),
        cmocka_unit_test(what_may_be_misread_is_a_warning),
        cmocka_unit_test(one_start_serves_every_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
