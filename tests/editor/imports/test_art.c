/* A map's own art, by its pixels in the window. The flips are as Tiled draws them. */
#include "layers/cell_layer.h"
#include "town.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define EACH_TILE LAYER("name='Ground'", "1,2,3,4,1,1, 1,1,1,1,1,1, 1,1,1,1,1,1")
#define ONE_TILE(attributes, tile) LAYER(attributes, "0,0,0,0,0,0, 0," tile ",0,0,0,0, 0,0,0,0,0,0")

static void open_town(user *at, const char *body) {
    write_town(body);
    user_open(at, "town.tmx");
}

/* `quarters` says which of the tile's is shown in each of the cell's. */
static void assert_tile(user *at, int32_t x, int32_t y, uint32_t tile, const char *quarters) {
    for (uint32_t i = 0; i < 4; i++) {
        assert_int_equal(quarter_shown(at, x, y, i),
                         quarter_color(tile, (uint32_t)(quarters[i] - '0')));
    }
}

static void assert_each_tile(user *at) {
    for (uint32_t tile = 1; tile <= 4; tile++) {
        assert_tile(at, (int32_t)tile - 1, 0, tile, "0123");
    }
}

static void tiles_are_cut_by_margin_and_spacing(void **state) {
    open_town(*state, SHEET EACH_TILE);
    assert_each_tile(*state);
}

static void a_sheet_of_unstated_size_is_measured(void **state) {
    open_town(*state, "<tileset firstgid='1' " SHEET_SIZES
                      "><image source='tiles.png'/></tileset>" EACH_TILE);
    assert_each_tile(*state);
}

static void tiles_are_flipped(void **state) {
    /* Tile 2 with the bits for diagonal, y and x counting up from 0 to 7. */
    open_town(*state, SHEET LAYER("", "2,536870914,1073741826,1610612738,2147483650,2684354562,"
                                      "3221225474,3758096386,1,1,1,1, 1,1,1,1,1,1"));
    static const char *const quarters[] = {"0123", "0213", "2301", "1302",
                                           "1032", "2031", "3210", "3120"};
    for (int32_t i = 0; i < 8; i++) {
        assert_tile(*state, i % 6, i / 6, 2, quarters[i]);
    }
}

static void layers_have_an_opacity_an_offset_and_an_eye(void **state) {
    open_town(*state, SHEET LAYER("", MEADOW) ONE_TILE("opacity='0.5'", "3")
                          ONE_TILE("offsetx='16' offsety='8'", "4") ONE_TILE("visible='0'", "2"));
    assert_tile(*state, 1, 1, 2, "0123"); /* halfway from tile 1 to tile 3 */
    assert_tile(*state, 3, 2, 4, "0123");
    assert_tile(*state, 2, 1, 1, "0123");
}

static void a_tileset_has_an_offset_and_a_clear_colour(void **state) {
    open_town(*state, "<tileset firstgid='1' " SHEET_SIZES "><tileoffset x='8' y='0'/>"
                      "<image source='tiles.png' trans='963cc8' width='20' height='20'/>"
                      "</tileset>" LAYER("", MEADOW) ONE_TILE("", "3"));
    assert_int_equal(quarter_shown(*state, 2, 1, 0), quarter_color(1, 0));
    assert_int_equal(quarter_shown(*state, 2, 1, 1), quarter_color(3, 1));
    assert_tile(*state, 1, 1, 1, "0123");
}

static void a_collection_s_image_is_stretched_and_turned_as_an_object(void **state) {
    write_sheet("big.png");
    open_town(*state, SHEET "<tileset firstgid='5' tilewidth='20' tileheight='20'><tile id='0'>"
                            "<image source='big.png' width='20' height='20'/></tile></tileset>" //
              LAYER("", MEADOW) "<objectgroup><object gid='5' x='16' y='0' width='16' height='16'"
                                " rotation='90'/></objectgroup>");
    assert_tile(*state, 2, 0, 3, "2031");
    assert_tile(*state, 3, 0, 1, "2031");
    assert_tile(*state, 3, 1, 2, "2031");
}

static void hexes_lie_on_their_tiles(void **state) {
    static const char *const layouts[] = {
        "orientation='hexagonal' hexsidelength='4' staggeraxis='x' staggerindex='odd'",
        "orientation='hexagonal' hexsidelength='4' staggeraxis='x' staggerindex='even'",
        "orientation='hexagonal' hexsidelength='4' staggeraxis='y' staggerindex='odd'",
        "orientation='hexagonal' hexsidelength='4' staggeraxis='y' staggerindex='even'"};
    for (size_t i = 0; i < COUNT(layouts); i++) {
        write_map("hexes.tmx", layouts[i],
                  SHEET LAYER("", "0,0,0,0,0,0, 0,2,0,0,0,0, 0,0,0,0,3,0"));
        user_open(*state, "hexes.tmx");
        assert_tile(*state, 1, 1, 2, "0123");
        assert_tile(*state, 4, 2, 3, "0123");
    }
}

static void walls_tint_the_art_and_each_has_a_switch(void **state) {
    user *at = *state;
    open_town(at, SHEET LAYER("", MEADOW) ONE_TILE("name='Walls'", "2"));
    const rgb tinted = quarter_shown(at, 1, 1, 0);
    assert_true(tinted >> 16 > quarter_color(2, 0) >> 16);
    assert_int_not_equal(tinted, quarter_shown(at, 1, 1, 3));
    user_click(at, "Walls");
    assert_tile(at, 1, 1, 2, "0123");
    user_click(at, "Art");
    assert_int_equal(quarter_shown(at, 1, 1, 0), at->colors.wall);
    assert_int_equal(quarter_shown(at, 2, 1, 0), at->colors.floor);
}

static void a_robot_s_map_shows_its_picture(void **state) {
    write_text("room.pgm", "P2 3 1 255  255 240 0");
    user_open_text(*state, "room.yaml",
                   "image: room.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
                   "occupied_thresh: 0.65\nfree_thresh: 0.2\n");
    assert_cells(*state, "..#");
    assert_int_equal(quarter_shown(*state, 0, 0, 0), 0xFFFFFF);
    assert_int_equal(quarter_shown(*state, 1, 0, 0), 0xF0F0F0);
}

static void diamonds_lie_on_their_squares(void **state) {
    static const struct {
        const char *layout;
        fp_cell second, third;
    } MAPS[] = {{"orientation='isometric'", {1, 1}, {4, 2}},
                {"orientation='staggered' staggeraxis='y' staggerindex='odd'", {2, 4}, {5, 2}},
                {"orientation='staggered' staggeraxis='x' staggerindex='even'", {1, 3}, {4, 3}}};
    for (size_t i = 0; i < COUNT(MAPS); i++) {
        write_map("slanted.tmx", MAPS[i].layout,
                  SHEET LAYER("", "0,0,0,0,0,0, 0,2,0,0,0,0, 0,0,0,0,3,0"));
        user_open(*state, "slanted.tmx");
        for (uint32_t tile = 2; tile <= 3; tile++) {
            const fp_cell cell = tile == 2 ? MAPS[i].second : MAPS[i].third;
            /* The square's top left quarter is the diamond's top, and its top right the right. */
            const rgb top = quarter_shown(*state, cell.x, cell.y, 0);
            const rgb right = quarter_shown(*state, cell.x, cell.y, 1);
            assert_true(top == quarter_color(tile, 0) || top == quarter_color(tile, 1));
            assert_true(right == quarter_color(tile, 1) || right == quarter_color(tile, 3));
        }
    }
}

static void an_oblique_map_says_why_it_is_plain(void **state) {
    user *at = *state;
    write_map("slanted.tmx", "orientation='oblique'", SHEET LAYER("", MEADOW));
    user_open(at, "slanted.tmx");
    assert_int_equal(quarter_shown(at, 2, 1, 0), at->colors.floor);
    assert_sees(at, "oblique");
}

static void assert_plain_because(user *at, const char *cause) {
    open_town(at, SHEET LAYER("", MEADOW) ONE_TILE("name='Walls'", "2"));
    assert_cells(at, "...... .#.... ......");
    assert_int_equal(quarter_shown(at, 2, 1, 0), at->colors.floor);
    assert_sees(at, "Art is missing");
    assert_contains(app_editor(at->program)->notice.text.text, cause);
}

static void a_missing_or_broken_image_leaves_plain_cells(void **state) {
    assert_int_equal(remove("tiles.png"), 0);
    assert_plain_because(*state, "tiles.png");
    write_text("tiles.png", "JFIF");
    assert_plain_because(*state, "not a PNG, PGM");
}

/* A sheet whose header says that it is 8192 by 4096 and `more`. */
static void write_large_sheet(const char *path, uint8_t more) {
    write_sheet(path);
    uint8_t header[] = {'I',  'H', 'D', 'R', 0, 0, 0x20, 0, 0, 0, 0x10,
                        more, 8,   2,   0,   0, 0, 0,    0, 0, 0};
    const uLong sum = crc32(0, header, 17);
    for (size_t i = 0; i < 4; i++) {
        header[17 + i] = (uint8_t)(sum >> (24 - 8 * i));
    }
    FILE *image = fopen(path, "r+b");
    assert_int_equal(fseek(image, 12, SEEK_SET), 0);
    assert_int_equal(fwrite(header, sizeof header, 1, image), 1);
    assert_int_equal(fclose(image), 0);
}

static void an_image_past_the_limit_is_not_decoded(void **state) {
    write_large_sheet("more.png", 0);
    open_town(*state, SHEET "<tileset firstgid='5' " SHEET_SIZES "><image source='more.png'/>"
                            "</tileset>" EACH_TILE ONE_TILE("", "5"));
    assert_contains(app_editor(((user *)*state)->program)->notice.text.text, "past the limit");
    write_large_sheet("tiles.png", 1);
    assert_plain_because(*state, "8192x4097 pixels is past the limit");
}

static void one_missing_image_leaves_the_others(void **state) {
    open_town(*state, SHEET "<tileset firstgid='5' " SHEET_SIZES "><image source='gone.png'"
                            " width='20' height='20'/></tileset>" EACH_TILE ONE_TILE("", "5"));
    assert_each_tile(*state);
    assert_sees(*state, "gone.png");
}

static void a_vast_picture_is_made_smaller(void **state) {
    user *at = *state;
    user_open_text(at, "vast.tmx",
                   "<map width='6' height='3' tilewidth='8000' tileheight='8000'"
                   " orientation='orthogonal'><tileset firstgid='1' tilerendersize='grid' " //
                   SHEET_SIZES ">" SHEET_IMAGE "</tileset>" ONE_TILE("", "3") "</map>");
    const art_picture picture = app_editor(at->program)->imported.art.levels[0];
    assert_in_range(picture.width * picture.height, MOST_PICTURE_MEGAPIXELS << 18,
                    MOST_PICTURE_MEGAPIXELS << 20);
    assert_tile(at, 1, 1, 3, "0123");
}

/* At each size of a cell, from less than one of the art's pixels to more, to the art's last pixel.
 */
static void each_pixel_is_its_tint_plus_a_share_of_the_art(void **state) {
    (void)state;
    enum { SIDE = 61 };
    uint64_t seed = 1;
    rgb picture[SIDE];
    rgb tints[2 * SIDE];
    rgb drawn[2 * SIDE];
    const artwork art = {.levels = {{picture, SIDE, 1}}, .level_count = 1, .step = {16, 1}};
    const surface row = {
        .pixels = drawn, .width = 2 * SIDE, .height = 1, .clip = {0, 0, 2 * SIDE, 1}};
    for (int32_t size = 5; size <= 32; size++) {
        for (int32_t x = 0; x < 2 * SIDE; x++) {
            picture[x / 2] = (rgb)random_below(&seed, 1 << 24);
            drawn[x] = tints[x] = (rgb)random_below(&seed, 1 << 24);
        }
        draw_art(&art, &row, &(grid_projection){.pitch = {size, 1}, .origin = {0.001, 0}}, false);
        for (int32_t i = 0; i < 3 * 2 * SIDE; i++) {
            const int32_t x = i / 3;
            const int32_t shift = 8 * (i % 3);
            const int32_t column = (int32_t)((x + 0.499) * 16 / size);
            const double share = column < SIDE ? fmin(tints[x] >> 8 & 0xFF, 128) / 128 : 0;
            const double sum = (tints[x] >> shift & 0xFF) +
                               share * ((picture[column % SIDE] >> shift & 0xFF) - 128.0);
            assert_true(fabs(fmin(fmax(sum, 0), 255) - (drawn[x] >> shift & 0xFF)) <= 2);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TOWN_TEST(tiles_are_cut_by_margin_and_spacing),
        TOWN_TEST(a_sheet_of_unstated_size_is_measured),
        TOWN_TEST(tiles_are_flipped),
        TOWN_TEST(layers_have_an_opacity_an_offset_and_an_eye),
        TOWN_TEST(a_tileset_has_an_offset_and_a_clear_colour),
        TOWN_TEST(a_collection_s_image_is_stretched_and_turned_as_an_object),
        TOWN_TEST(hexes_lie_on_their_tiles),
        TOWN_TEST(walls_tint_the_art_and_each_has_a_switch),
        TOWN_TEST(a_robot_s_map_shows_its_picture),
        TOWN_TEST(diamonds_lie_on_their_squares),
        TOWN_TEST(an_oblique_map_says_why_it_is_plain),
        TOWN_TEST(a_missing_or_broken_image_leaves_plain_cells),
        TOWN_TEST(an_image_past_the_limit_is_not_decoded),
        TOWN_TEST(one_missing_image_leaves_the_others),
        TOWN_TEST(a_vast_picture_is_made_smaller),
        cmocka_unit_test(each_pixel_is_its_tint_plus_a_share_of_the_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
