/* Where the cells and objects of each orientation end up, and which cells an object covers. */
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

#define TILESET(attributes, body)                                                                  \
    "<tileset firstgid='1' tilewidth='16' tileheight='16' " attributes ">" body "</tileset>"

static read_outcome with_objects(const char *before, const char *layer, const char *objects) {
    return read_bytes(SAMPLES "tiled/map.tmx",
                      formatted("<map " SQUARES "width='4' height='3'>%s"
                                "<objectgroup %s>%s</objectgroup></map>",
                                before, layer, objects),
                      NO_OPTIONS);
}

static read_outcome walls(const char *objects) {
    return with_objects("", "name='Collisions'", objects);
}

static void an_object_covers_the_centres_within_it(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"<object x='16' y='0' width='32' height='16'/>", ".##./..../...."},
        {"<object x='9' y='7' width='16' height='2'/>", ".#../..../...."},
        {"<object x='8' y='8' width='16' height='16'/>", "#.../..../...."},
        {"<object x='-99' y='32' width='999' height='99'/>", "..../..../####"},
        {"<object x='32' y='0' width='48' height='16' rotation='90'/>", ".#../.#../.#.."},
        {"<object x='4' y='4' width='40' height='40'><ellipse/></object>", ".#../###./.#.."},
        {"<object x='0' y='0'><polygon points='0,0 50,0 0,50'/></object>", "###./##../#..."},
        {"<object x='8' y='8'><polyline points='0,0 32,0 32,16'/></object>", "###./..#./...."},
        {"<object gid='1' x='16' y='32' width='16' height='32'/>", ".#../.#../...."},
        {"<object name='' template='poly.tx' x='16' y='16'/>", "..../.#../...."}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_rows_unwarned(walls(CASES[i][0]), CASES[i][1]);
    }
}

static void offsets_and_alignment_move_it(void **state) {
    (void)state;
    static const char TILE[] = "<object gid='1' x='16' y='16'/>";
    assert_rows(with_objects("", "name='Walls' offsetx='16' offsety='32'", TILE), "..../..../..#.");
    assert_rows(with_objects(TILESET("objectalignment='topright'", ""), "name='Walls'", TILE),
                "..../#.../....");
    assert_rows(with_objects(TILESET("", "<tileoffset x='32' y='16'/>"), "name='Walls'", TILE),
                "..../...#/....");
}

static void outside_a_wall_layer_it_needs_a_class_a_property_or_a_tile(void **state) {
    (void)state;
    assert_rows_unwarned(
        with_objects(
            TILESET("", "<tile id='1'><objectgroup><object width='16' height='16'/></objectgroup>"
                        "</tile>"),
            "name='Things'",
            "<object type='Wall' width='16' height='16'/>"
            "<object class='obstacle' x='16' width='16' height='16'/>"
            "<object name='wall' type='door' x='32' width='16' height='16'/>"
            "<object y='16' width='16' height='16'><properties>"
            "<property name='solid' type='bool' value='true'/></properties></object>"
            "<object x='16' y='16' width='16' height='16'><properties>"
            "<property name='solid' type='bool' value='false'/></properties></object>"
            "<object gid='2' y='48'/><object gid='1' x='16' y='48'/>"),
        "##../#.../#...");
}

static void a_start_or_goal_in_a_wall_layer_is_no_wall(void **state) {
    (void)state;
    assert_rows(walls("<object name='start' width='16' height='16'/>"
                      "<object name='goal' x='16' width='16' height='16'/>"),
                "..../..../....");
}

static void a_template_gives_its_properties_unless_the_object_has_its_own(void **state) {
    (void)state;
    static const char *const OWN[] = {
        "", "<properties><property name='footpath.max_cost' value='7'/></properties>"};
    for (size_t i = 0; i < COUNT(OWN); i++) {
        const byte_buffer objects =
            formatted("<object name='start'/><object template='goal.tx'>%s</object>", OWN[i]);
        const read_outcome outcome = walls(objects.bytes);
        free(objects.bytes);
        assert_true(outcome.level->routes[0].has_max_cost);
        assert_close(outcome.level->routes[0].max_cost, i == 0 ? 2 : 7);
        fp_level_destroy(outcome.level);
    }
}

static void a_start_lies_where_tiled_draws_it(void **state) {
    (void)state;
    assert_route(with_objects(TILESET("", "<tileoffset x='32' y='16'/>"), "",
                              "<object name='start' gid='1' y='16'/><object name='goal'/>"),
                 (fp_cell){2, 1}, (fp_cell){0, 0});
    /* Text stands upright on an isometric map. Tiled 1.8 draws this one's middle at 6.05, 3.78. */
    assert_route(
        read_tmx("orientation='isometric' tilewidth='64' tileheight='32' width='9' height='9'",
                 "<objectgroup><object name='start' x='114' y='109' width='135' height='90'>"
                 "<text>+</text></object><object name='goal'/></objectgroup>"),
        (fp_cell){6, 3}, (fp_cell){0, 0});
}

enum { SIDE = 7, TILE_WIDTH = 40, TILE_HEIGHT = 24, HEX_SIDE = 12 };

/* By Tiled's manual, apart from the reader's own geometry. */
static fp_tiled_point centre_of(const fp_tiled_layout *layout, int x, int y) {
    if (layout->orientation == FP_TILED_ISOMETRIC) {
        return (fp_tiled_point){(x - y) * TILE_WIDTH / 2.0, (x + y + 1) * TILE_HEIGHT / 2.0};
    }
    fp_tiled_point centre = {(x + 0.5) * TILE_WIDTH, (y + 0.5) * TILE_HEIGHT};
    const double side = (double)layout->hex_side;
    if (layout->orientation != FP_TILED_ORTHOGONAL && layout->shifts_columns) {
        centre.x = (x * (TILE_WIDTH + side) + TILE_WIDTH) / 2;
        centre.y += (x % 2 == 0) == layout->shifts_even ? TILE_HEIGHT / 2.0 : 0;
    } else if (layout->orientation != FP_TILED_ORTHOGONAL) {
        centre.x += (y % 2 == 0) == layout->shifts_even ? TILE_WIDTH / 2.0 : 0;
        centre.y = (y * (TILE_HEIGHT + side) + TILE_HEIGHT) / 2;
    }
    return centre;
}

typedef struct random_shape {
    int x, y, width, height, degrees;
    int kind; /* a rectangle, an ellipse, or the triangle of the rectangle's first corner */
} random_shape;

/* Negative within the shape, and near 0 on its edge. */
static double outside(const random_shape *shape, bool is_isometric, fp_tiled_point point) {
    const double stretch = (double)TILE_WIDTH / TILE_HEIGHT;
    const double dx = point.x - (is_isometric ? (shape->x - shape->y) * stretch / 2 : shape->x);
    const double dy = point.y - (is_isometric ? (shape->x + shape->y) / 2.0 : shape->y);
    const double angle = shape->degrees * acos(-1) / 180;
    const double right = dx * cos(angle) + dy * sin(angle);
    const double down = dy * cos(angle) - dx * sin(angle);
    const double u = (is_isometric ? down + right / stretch : right) / shape->width;
    const double v = (is_isometric ? down - right / stretch : down) / shape->height;
    return shape->kind == 0   ? fmax(fabs(u - 0.5), fabs(v - 0.5)) - 0.5
           : shape->kind == 1 ? hypot(u - 0.5, v - 0.5) - 0.5
                              : fmax(fmax(-u, -v), u + v - 1);
}

static read_outcome read_shape(const fp_tiled_layout *layout, const random_shape *shape) {
    static const char *const NAMES[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    const byte_buffer triangle =
        formatted("<polygon points='0,0 %d,0 0,%d'/>", shape->width, shape->height);
    const char *const bodies[] = {"", "<ellipse/>", triangle.bytes};
    const byte_buffer map = formatted(
        "<map orientation='%s' staggeraxis='%s' staggerindex='%s' hexsidelength='%d' width='%d' "
        "height='%d' tilewidth='%d' tileheight='%d'><objectgroup name='Walls'><object x='%d' "
        "y='%d' width='%d' height='%d' rotation='%d'>%s</object></objectgroup></map>",
        NAMES[layout->orientation], layout->shifts_columns ? "x" : "y",
        layout->shifts_even ? "even" : "odd", HEX_SIDE, SIDE, SIDE, TILE_WIDTH, TILE_HEIGHT,
        shape->x, shape->y, shape->width, shape->height, shape->degrees, bodies[shape->kind]);
    free(triangle.bytes);
    return read_bytes("map.tmx", map, NO_OPTIONS);
}

/* The least of `outside` along a line. The shapes are convex, so it has one minimum. */
static double deepest(const random_shape *shape, bool is_isometric, fp_tiled_point from,
                      fp_tiled_point to) {
    double least = 0;
    for (int i = 0; i < 30; i++) {
        const fp_tiled_point a = {from.x + (to.x - from.x) / 3, from.y + (to.y - from.y) / 3};
        const fp_tiled_point b = {to.x - (to.x - from.x) / 3, to.y - (to.y - from.y) / 3};
        least = outside(shape, is_isometric, a);
        if (least < outside(shape, is_isometric, b)) {
            to = b;
        } else {
            from = a;
        }
    }
    return least;
}

/* Between two open cells, the edge is shut just if the shape lies across their centres' line. */
static void check_cuts(const fp_tiled_layout *layout, const random_shape *shape,
                       const fp_map *map) {
    const fp_tiled_frame frame = fp_tiled_frame_of(layout, (fp_tiled_box){0, 0, SIDE, SIDE});
    fp_cell cells[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        cells[i] = fp_tiled_level_cell(&frame, (fp_tiled_cell){i % SIDE, i / SIDE});
    }
    for (int i = 0; i < SIDE * SIDE; i++) {
        for (int32_t side = 0; side < fp_grid_headings(frame.grid); side++) {
            const fp_cell beyond = fp_grid_neighbour(frame.grid, cells[i], side);
            int j = i + 1;
            while (j < SIDE * SIDE && (cells[j].x != beyond.x || cells[j].y != beyond.y)) {
                j++;
            }
            if (j == SIDE * SIDE || fp_map_get(map, cells[i]) == FP_WALL ||
                fp_map_get(map, beyond) == FP_WALL) {
                continue;
            }
            const double depth = deepest(shape, layout->orientation == FP_TILED_ISOMETRIC,
                                         centre_of(layout, i % SIDE, i / SIDE),
                                         centre_of(layout, j % SIDE, j / SIDE));
            /* An ellipse's outline is followed in straight pieces. */
            assert_true(fabs(depth) < 0.003 ||
                        (fp_map_edge(map, cells[i], side) == FP_WALL) == (depth < 0));
        }
    }
}

/* Returns how many cells the shape covers. */
static int check_shape(const fp_tiled_layout *layout, const random_shape *shape) {
    const fp_tiled_frame frame = fp_tiled_frame_of(layout, (fp_tiled_box){0, 0, SIDE, SIDE});
    fp_level *level = read_shape(layout, shape).level;
    assert_non_null(level);
    int covered = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const double distance = outside(shape, layout->orientation == FP_TILED_ISOMETRIC,
                                        centre_of(layout, i % SIDE, i / SIDE));
        const fp_cell cell = fp_tiled_level_cell(&frame, (fp_tiled_cell){i % SIDE, i / SIDE});
        const bool is_wall =
            fp_map_cells(level->map)[cell.y * fp_map_width(level->map) + cell.x] == FP_WALL;
        assert_true(fabs(distance) < 1e-5 || is_wall == (distance < 0));
        covered += is_wall;
    }
    check_cuts(layout, shape, level->map);
    fp_level_destroy(level);
    return covered;
}

static void random_shapes_cover_the_right_cells_on_every_orientation(void **state) {
    (void)state;
    uint64_t seed = 12;
    int covered = 0;
    for (int i = 0; i < 800; i++) {
        const fp_tiled_orientation orientation = (fp_tiled_orientation)(i % 4);
        const fp_tiled_layout layout = {.orientation = orientation,
                                        .shifts_columns = i / 4 % 2 == 1,
                                        .shifts_even = i / 8 % 2 == 1,
                                        .hex_side =
                                            orientation == FP_TILED_HEXAGONAL ? HEX_SIDE : 0};
        random_shape shape = {.kind = i % 3};
        shape.x = random_below(&seed, 200) - 20;
        shape.y = random_below(&seed, 150) - 20;
        shape.width = 1 + random_below(&seed, 150);
        shape.height = 1 + random_below(&seed, i % 5 < 2 ? 8 : 150);
        shape.degrees = random_below(&seed, 360) - 180;
        covered += check_shape(&layout, &shape);
    }
    assert_true(covered > 1000);
}

static void objects_that_cover_too_much_are_refused(void **state) {
    (void)state;
    assert_not_read(
        read_bytes("map.tmx",
                   repeated("<map " SQUARES "width='8192' height='8192'><objectgroup>",
                            "<object width='131072' height='131072'/>", 9, "</objectgroup></map>"),
                   NO_OPTIONS),
        "the objects cover more than the limit");
}

static void a_tilesets_offset_is_stretched_with_the_picture(void **state) {
    (void)state;
    assert_rows(with_objects(TILESET("", "<tileoffset x='16' y='8'/>"), "name='Walls'",
                             "<object gid='1' y='32' width='32' height='32'/>"),
                "..../..##/..##");
}

static void a_templates_tile_is_found_in_the_maps_own_numbering(void **state) {
    (void)state;
    assert_rows(
        with_objects(TILESET("", "") "<tileset firstgid='50' source='props.tsx'/>", "",
                     "<object template='crate.tx' y='16'/>"
                     "<object template='crate.tx' x='16' y='16'><properties>"
                     "<property name='solid' type='bool' value='false'/></properties></object>"),
        "#.../..../....");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hex_layouts_keep_their_parity_wherever_they_begin),
        cmocka_unit_test(an_infinite_map_spans_the_chunks_of_all_its_layers),
        cmocka_unit_test(a_staggered_map_is_a_diamond_of_squares),
        cmocka_unit_test(every_staggered_layout_keeps_its_neighbours),
        cmocka_unit_test(an_object_marks_the_cell_that_it_is_drawn_on),
        cmocka_unit_test(an_object_covers_the_centres_within_it),
        cmocka_unit_test(offsets_and_alignment_move_it),
        cmocka_unit_test(outside_a_wall_layer_it_needs_a_class_a_property_or_a_tile),
        cmocka_unit_test(a_start_or_goal_in_a_wall_layer_is_no_wall),
        cmocka_unit_test(a_template_gives_its_properties_unless_the_object_has_its_own),
        cmocka_unit_test(a_start_lies_where_tiled_draws_it),
        cmocka_unit_test(random_shapes_cover_the_right_cells_on_every_orientation),
        cmocka_unit_test(objects_that_cover_too_much_are_refused),
        cmocka_unit_test(a_tilesets_offset_is_stretched_with_the_picture),
        cmocka_unit_test(a_templates_tile_is_found_in_the_maps_own_numbering),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
