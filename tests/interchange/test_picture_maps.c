/* Pictures of every colour type open as maps, alone or as ROS's occupancy maps. */
#include "reading.h"

#include <formats/import.h>
#include <platform/files.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct test_picture {
    uint32_t width, height;
    int depth, color_type, interlace;
    const char *samples; /* packed as the PNG has them, row after row */
} test_picture;

static byte_buffer encoded(test_picture picture) {
    static const png_color palette[] = {{255, 255, 255}, {0, 0, 0}};
    byte_buffer file;
    FILE *out = open_memstream(&file.bytes, &file.size);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, out);
    png_set_IHDR(png, info, picture.width, picture.height, picture.depth, picture.color_type,
                 picture.interlace, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (picture.color_type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, COUNT(palette));
    }
    png_write_info(png, info);
    const uint32_t rows = picture.height * (uint32_t)png_set_interlace_handling(png);
    for (uint32_t i = 0; i < rows; i++) {
        png_write_row(png, (png_const_bytep)picture.samples +
                               i % picture.height * png_get_rowbytes(png, info));
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    fclose(out);
    return file;
}

static read_outcome read_picture(test_picture picture) {
    return read_bytes("a.png", encoded(picture), (fp_load_options){0});
}

static void dark_pixels_are_walls(void **state) {
    (void)state;
    static const test_picture pictures[] = {
        {2, 2, 1, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, "\x40\xC0"},
        {2, 2, 8, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_ADAM7, "\x10\xFF\xF0\xFF"},
        {2, 2, 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, "\x00\xFF\xFF\x00\xFF\xFF\xFF\xFF"},
        {2, 2, 8, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_INTERLACE_NONE, "\0\xFF\0\0\xFF\xFF\xFF\0"},
        {2, 2, 2, PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, "\x40\x00"},
        {2, 2, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
         "\0\0\xFF\xFF\xFF\0\xFF\xFF\xFF\xFF\xFF\xFF"},
    };
    for (size_t i = 0; i < COUNT(pictures); i++) {
        const read_outcome outcome = read_picture(pictures[i]);
        assert_string_equal(outcome.message.text, "");
        assert_rows(outcome, "#./..");
    }
}

static void interlacing_changes_nothing(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (uint32_t size = 0; size < 11 * 11; size++) {
        test_picture picture = {1 + size % 11,       1 + size / 11,       8,
                                PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_ADAM7, NULL};
        char samples[11 * 11];
        char rows[12 * 11];
        memset(rows, '/', sizeof rows);
        for (uint32_t i = 0; i < picture.width * picture.height; i++) {
            samples[i] = random_below(&seed, 2) ? '\0' : '\xFF';
            rows[i + i / picture.width] = samples[i] ? '.' : '#';
        }
        rows[(picture.width + 1) * picture.height - 1] = '\0';
        picture.samples = samples;
        assert_rows(read_picture(picture), rows);
    }
}

static void grey_is_a_warning(void **state) {
    (void)state;
    const test_picture picture = {3, 1, 8, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, "\x7F\x80\xFF"};
    assert_rows(read_picture(picture), "#..");
    assert_warned(read_picture(picture), "a.png: 2 of 3 pixels are neither black nor white");
}

static void a_picture_may_be_read_as_hexes(void **state) {
    (void)state;
    const read_outcome outcome =
        read_file(DATA "steps.png", (fp_load_options){.has_grid = true, .grid = FP_GRID_HEX_ODD_Q});
    assert_int_equal(fp_map_grid(outcome.level->map), FP_GRID_HEX_ODD_Q);
    assert_rows(outcome, "#.../##../###.");
}

static void broken_and_huge_pictures_are_refused(void **state) {
    (void)state;
    static const char black[FP_MAX_SIDE + 1] = {0};
    assert_not_read(read_picture((test_picture){sizeof black, 1, 8, PNG_COLOR_TYPE_GRAY, 0, black}),
                    "a.png: the picture is 8193 x 1 pixels; the limit is 8192 x 8192");
    assert_not_read(read_bytes("a.png", formatted("GIF89a and so on"), (fp_load_options){0}),
                    "a.png: the picture is 24864 x 25710 pixels; the limit is 8192");
    for (size_t size = 0; size < 48; size++) {
        byte_buffer file = encoded((test_picture){4, 2, 8, PNG_COLOR_TYPE_GRAY, 0, "abcdwxyz"});
        file.size = size;
        assert_not_read(read_bytes("a.png", file, (fp_load_options){0}), "cut short");
    }
}

static void pixels_that_begin_twice_are_refused(void **state) {
    (void)state;
    enum { END_CHUNK_SIZE = 12 };
    static const char again[] = "\0\0\0\0teSt\0\0\0\0\0\0\0\1IDAT\0\0\0\0\0";
    const byte_buffer whole = encoded((test_picture){1, 1, 8, PNG_COLOR_TYPE_GRAY, 0, ""});
    byte_buffer file;
    FILE *out = open_memstream(&file.bytes, &file.size);
    fwrite(whole.bytes, 1, whole.size - END_CHUNK_SIZE, out);
    fwrite(again, 1, sizeof again, out);
    fclose(out);
    free(whole.bytes);
    assert_not_read(read_bytes("a.png", file, (fp_load_options){0}), "out of order");
}

/* Occupied, unknown and free are `#`, `?` and `.`. */
static read_outcome described(const char *keys) {
    return read_bytes(SAMPLES "other/map.yaml", formatted("image: greys.pgm\n%s", keys),
                      NO_OPTIONS);
}

static read_outcome pgm(const char *bytes, size_t size) {
    const byte_buffer buffer = repeated("", " ", size, "");
    memcpy(buffer.bytes, bytes, size);
    return read_bytes("a.pgm", buffer, NO_OPTIONS);
}

#define PGM(literal) pgm(literal, sizeof(literal) - 1)

/* The greys are 0, 51, 100, 204, 205, 206 and 255. */
static void the_files_thresholds_decide(void **state) {
    (void)state;
    assert_rows_unwarned(described(""), "##???..");
    assert_rows(described("occupied_thresh: 0.6\nfree_thresh: 0.25"), "###....");
    assert_rows(described("negate: 1"), ".??####");
    assert_rows(described("negate: false\norigin: [0, 0, 0]\nx: {negate: 1}"), "##???..");
    assert_cost(described(""), (fp_cell){2, 0}, FP_IMPASSABLE);
}

static void a_threshold_itself_is_not_unknown(void **state) {
    (void)state;
    assert_rows(described("occupied_thresh: 1\nfree_thresh: 0"), "#?????.");
}

static void other_modes_give_percentages(void **state) {
    (void)state;
    assert_warned(described("mode: scale\nfree_thresh: 0.25\noccupied_thresh: 0.75"), "'72'");
    assert_warned(described("mode: raw"), "'51'");
    assert_rows(described("mode: raw"), ".,#????");
}

static void unknown_cells_may_be_opened(void **state) {
    (void)state;
    static const char PATH[] = SAMPLES "other/greys.pgm";
    assert_rows_unwarned(read_file(PATH, OPTIONS(.floor_tiles = "unknown")), "##.....");
    assert_cost(read_file(PATH, OPTIONS(.tile_costs = "unknown=5")), (fp_cell){2, 0}, 5);
}

static void the_picture_may_be_a_png(void **state) {
    (void)state;
    assert_rows_unwarned(read_string(SAMPLES "other/a.yml", "image: ros-unknown.png", NO_OPTIONS),
                         ".?./.#./...");
    assert_rows(read_string(SAMPLES "other/a.yml", "image: clear.png", NO_OPTIONS), ".?#");
}

static void both_spellings_of_pgm_agree(void **state) {
    (void)state;
    assert_rows(PGM("P5 3 1 255\n\n\xCD\xFE"), "#?.");
    assert_rows(PGM("P5\r\n# note\r\n3 1\r\n255\r\n\n\xCD\xFE"), "#?.");
    assert_rows(PGM("P5 3 1 255\r\n\xCD\xFE"), "#?.");
    assert_rows(PGM("P5 3 1 65535\n\x00\xFF\x80\x00\xFF\x00"), "#?.");
    assert_rows(PGM("P2 # note\n3 1 10 0\n5 10"), "#?.");
}

static void a_broken_picture_is_named(void **state) {
    (void)state;
    assert_not_read(PGM("P6 1 1 255\nabc"), "must begin with P5 or P2");
    assert_not_read(PGM("P5 1 0 255\n"), "the header must give");
    assert_not_read(PGM("P5 8193 1 255\n"), "the limit is 8192 x 8192");
    assert_not_read(PGM("P5 8192 8192 255\nabc"), "too short");
    assert_not_read(PGM("P5 2 1 256\nabc"), "too short");
    assert_not_read(PGM("P2 2 1 9 1 10"), "pixel [1, 0]");
    assert_not_read(PGM("P2 2 1 9 1    "), "pixel [1, 0] is missing");
}

static void a_broken_description_is_named(void **state) {
    (void)state;
    static const char *const CASES[][2] = {{"negate: 2", "line 2: negate must be 0 or 1"},
                                           {"mode: fuzzy", "trinary, scale or raw"},
                                           {"free_thresh: 25", "a number from 0 to 1"},
                                           {"free_thresh: 0.9", "above occupied_thresh"},
                                           {"image: gone.pgm", "gone.pgm: cannot open"},
                                           {"image: ros.yaml", "not a PNG, PGM, JPEG, BMP or GIF"},
                                           {"origin: [0, 0", "not valid YAML"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_not_read(described(CASES[i][0]), CASES[i][1]);
    }
    assert_not_read(read_string("a.yaml", "jobs: []", NO_OPTIONS), "it has no \"image\"");
    assert_not_read(read_bytes("a.yaml", repeated("", "[", 200, ""), NO_OPTIONS), "limit of 100");
    assert_not_read(read_bytes("a.yaml", repeated("", "#", 65537, ""), NO_OPTIONS), "64 KiB");
}

static void jpeg_bmp_and_gif_are_maps_and_art(void **state) {
    (void)state;
    static const char *const PATHS[] = {SAMPLES "other/halves.jpg", SAMPLES "other/halves.bmp",
                                        SAMPLES "other/halves.gif"};
    const byte_buffer rows = repeated("", "########......../", 7, "########........");
    for (size_t i = 0; i < COUNT(PATHS); i++) {
        assert_rows_unwarned(read_file(PATHS[i], NO_OPTIONS), rows.bytes);
        assert_rows(read_bytes(SAMPLES "other/map.yaml",
                               formatted("image: %s", fp_filepath_name(PATHS[i])), NO_OPTIONS),
                    rows.bytes);
        char *bytes = NULL;
        size_t size = 0;
        fp_image image;
        fp_message message;
        assert_int_equal(fp_file_read(PATHS[i], 1000, &bytes, &size), FP_IO_OK);
        assert_true(fp_image_decode(bytes, size, "art", 128, &image, &message));
        assert_memory_equal(image.rgba, "\0\0\0\xFF", 4);
        free(image.rgba);
        assert_false(fp_image_decode(bytes, size, "art", 127, &image, &message));
        for (size_t cut = 0; cut + 2 < size; cut++) {
            assert_false(fp_image_decode(bytes, cut, "art", 128, &image, &message));
        }
        free(bytes);
    }
    free(rows.bytes);
}

/* Yellow, green and blue. By their means they would be unknown, occupied and occupied. */
static void a_robots_colours_go_by_luminance(void **state) {
    (void)state;
    assert_rows(read_string(SAMPLES "other/map.yaml", "image: colours.bmp", NO_OPTIONS), ".?#");
}

static void thresholds_that_free_the_unexplored_grey_are_a_doubt(void **state) {
    (void)state;
    assert_warned(described("free_thresh: 0.25"), "--accept thresholds");
    assert_rows_unwarned(described("free_thresh: 0.195"), "##???..");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dark_pixels_are_walls),
        cmocka_unit_test(interlacing_changes_nothing),
        cmocka_unit_test(grey_is_a_warning),
        cmocka_unit_test(a_picture_may_be_read_as_hexes),
        cmocka_unit_test(broken_and_huge_pictures_are_refused),
        cmocka_unit_test(pixels_that_begin_twice_are_refused),
        cmocka_unit_test(the_files_thresholds_decide),
        cmocka_unit_test(a_threshold_itself_is_not_unknown),
        cmocka_unit_test(other_modes_give_percentages),
        cmocka_unit_test(unknown_cells_may_be_opened),
        cmocka_unit_test(the_picture_may_be_a_png),
        cmocka_unit_test(both_spellings_of_pgm_agree),
        cmocka_unit_test(a_broken_picture_is_named),
        cmocka_unit_test(a_broken_description_is_named),
        cmocka_unit_test(jpeg_bmp_and_gif_are_maps_and_art),
        cmocka_unit_test(a_robots_colours_go_by_luminance),
        cmocka_unit_test(thresholds_that_free_the_unexplored_grey_are_a_doubt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
