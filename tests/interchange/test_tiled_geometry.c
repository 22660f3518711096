/* Where the cells and objects of each orientation end up. */
#include "reading.h"
#include "tiled/layout.h"

#include <stdlib.h>

#define HEXES "orientation='hexagonal' tilewidth='20' tileheight='20' hexsidelength='10' "
#define DIAMONDS "orientation='staggered' tilewidth='64' tileheight='32' "

static read_outcome read_chunk(const char *attributes, int x, int y) {
    const byte_buffer map = formatted(
        "<map %s infinite='1' width='99' height='99'><layer name='Walls'><data encoding='csv'>"
        "<chunk x='%d' y='%d' width='2' height='2'>0,1,0,0</chunk></data></layer></map>",
        attributes, x, y);
    return read_bytes("map.tmx", map, (fp_load_options){0});
}

static void hex_layouts_keep_their_parity_wherever_they_begin(void **state) {
    (void)state;
    static const struct {
        const char *attributes;
        int x, y;
        fp_grid grid;
    } cases[] = {
        {HEXES "staggeraxis='y' staggerindex='odd'", 1, -2, FP_GRID_HEX_ODD_R},
        {HEXES "staggeraxis='y' staggerindex='odd'", 0, -3, FP_GRID_HEX_EVEN_R},
        {HEXES "staggeraxis='y' staggerindex='even'", 0, 0, FP_GRID_HEX_EVEN_R},
        {HEXES "staggeraxis='x' staggerindex='odd'", -16, 1, FP_GRID_HEX_ODD_Q},
        {HEXES "staggeraxis='x' staggerindex='even'", 0, -1, FP_GRID_HEX_EVEN_Q},
        {HEXES "staggeraxis='x' staggerindex='even'", -1, 0, FP_GRID_HEX_ODD_Q},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const read_outcome outcome = read_chunk(cases[i].attributes, cases[i].x, cases[i].y);
        assert_int_equal(fp_map_grid(outcome.level->map), cases[i].grid);
        assert_rows(outcome, ".#/..");
    }
}

static void an_infinite_map_spans_the_chunks_of_all_its_layers(void **state) {
    (void)state;
    static const char body[] =
        "<layer name='Empty'><data encoding='csv'>\n</data></layer>"
        "<layer name='Ground'><data><chunk x='1' y='1' width='1' height='1'><tile/></chunk></data>"
        "</layer><layer name='Walls'><data encoding='csv'>"
        "<chunk x='-2' y='-1' width='2' height='1'>1,0</chunk>"
        "<chunk x='0' y='0' width='1' height='1'>1</chunk></data></layer>"
        "<objectgroup><object name='start' x='-1' y='-1'/><object name='goal' x='16' y='16'/>"
        "</objectgroup>";
    assert_rows(read_tmx(SQUARES "infinite='1'", body), "#.../..#./....");
    assert_route(read_tmx(SQUARES "infinite='1'", body), (fp_cell){1, 0}, (fp_cell){3, 2});
}

static void a_staggered_map_is_a_diamond_of_squares(void **state) {
    (void)state;
    assert_rows(read_chunk(DIAMONDS "staggeraxis='y' staggerindex='odd'", 0, 0), "##./..#");
    assert_rows(read_chunk(DIAMONDS "staggeraxis='y' staggerindex='odd'", -4, -1), "##/../.#");
}

/* Diamonds that touch along an edge must become squares that do, and no two the same square. */
static void assert_neighbours_are_kept(const fp_tiled_frame *frame, fp_tiled_cell from,
                                       fp_tiled_cell to) {
    const fp_tiled_point a = fp_tiled_centre(&frame->layout, from);
    const fp_tiled_point b = fp_tiled_centre(&frame->layout, to);
    const fp_cell first = fp_tiled_level_cell(frame, from);
    const fp_cell second = fp_tiled_level_cell(frame, to);
    assert_in_range(first.x, 0, frame->target.width - 1);
    assert_in_range(first.y, 0, frame->target.height - 1);
    assert_close(b.x - a.x, 32.0 * ((second.x - first.x) - (second.y - first.y)));
    assert_close(b.y - a.y, 16.0 * ((second.x - first.x) + (second.y - first.y)));
}

static void every_staggered_layout_keeps_its_neighbours(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int round = 0; round < 2000; round++) {
        const fp_tiled_layout layout = {FP_TILED_STAGGERED, round & 1, round & 2, 64, 32, 0};
        const fp_tiled_box box = {random_below(&seed, 9) - 4, random_below(&seed, 9) - 4,
                                  1 + random_below(&seed, 4), 1 + random_below(&seed, 4)};
        const fp_tiled_frame frame = fp_tiled_frame_of(&layout, box);
        for (int64_t i = 0; i < box.width * box.height; i++) {
            assert_neighbours_are_kept(
                &frame, (fp_tiled_cell){box.x + i % box.width, box.y + i / box.width},
                (fp_tiled_cell){box.x, box.y});
        }
    }
}

static void an_object_marks_the_cell_that_it_is_drawn_on(void **state) {
    (void)state;
    static const struct {
        const char *attributes, *object;
        fp_cell cell;
    } cases[] = {
        {SQUARES, "x='32' y='16'>", {2, 1}},
        {SQUARES, "x='14' y='14' width='16' height='16'><ellipse/>", {1, 1}},
        {SQUARES, "x='16' y='16' width='32' height='32'>", {1, 1}},
        {SQUARES, "x='32' y='16' width='16' height='48' rotation='90'>", {0, 1}},
        {SQUARES, "x='16' y='48' width='16' height='32' gid='2147483649'>", {1, 2}},
        {SQUARES, "x='0' y='0'><polyline points='32,16 48,32'/>", {2, 1}},
        {"orientation='isometric' tilewidth='64' tileheight='32' ", "x='64' y='32'>", {2, 1}},
        {"orientation='isometric' tilewidth='64' tileheight='32' ",
         "x='96' y='64' width='64' height='64' gid='1'>",
         {2, 1}},
        {HEXES "staggeraxis='y' staggerindex='odd' ", "x='21' y='17'>", {0, 1}},
        {HEXES "staggeraxis='y' staggerindex='odd' ", "x='30' y='18'>", {1, 0}},
        {HEXES "staggeraxis='x' staggerindex='even' ", "x='40' y='39'>", {2, 1}},
        {HEXES "staggeraxis='x' staggerindex='even' ", "x='25' y='21'>", {1, 1}},
        {DIAMONDS "staggeraxis='y' staggerindex='odd' ", "x='32' y='30'>", {0, 3}},
        {DIAMONDS "staggeraxis='y' staggerindex='odd' ", "x='40' y='30'>", {1, 3}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const byte_buffer map = formatted("<map %s width='4' height='4'><objectgroup>"
                                          "<object name='start' %s</object><object name='goal' %s"
                                          "</object></objectgroup></map>",
                                          cases[i].attributes, cases[i].object, cases[i].object);
        assert_route(read_bytes("map.tmx", map, (fp_load_options){0}), cases[i].cell,
                     cases[i].cell);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hex_layouts_keep_their_parity_wherever_they_begin),
        cmocka_unit_test(an_infinite_map_spans_the_chunks_of_all_its_layers),
        cmocka_unit_test(a_staggered_map_is_a_diamond_of_squares),
        cmocka_unit_test(every_staggered_layout_keeps_its_neighbours),
        cmocka_unit_test(an_object_marks_the_cell_that_it_is_drawn_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
