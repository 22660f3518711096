/* Pictures of every colour type open as maps. */
#include "reading.h"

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
                    "a.png: cannot read the picture: Not a PNG file");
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dark_pixels_are_walls),
        cmocka_unit_test(interlacing_changes_nothing),
        cmocka_unit_test(grey_is_a_warning),
        cmocka_unit_test(a_picture_may_be_read_as_hexes),
        cmocka_unit_test(broken_and_huge_pictures_are_refused),
        cmocka_unit_test(pixels_that_begin_twice_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
