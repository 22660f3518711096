/* Shaping, measuring and drawing text, and text and shapes written as SVG. */
#include "scratch.h"
#include "svg.h"

#include <stdlib.h>

enum { SIDE = 400 };

static int start(void **state) {
    *state = fonts_create(&(const char *){NULL});
    return *state == NULL;
}

static int stop(void **state) {
    fonts_destroy(*state);
    return 0;
}

/* What white text, starting at (100, 200), touches. */
static rect ink_of(fonts *letters, lettering style, const char *text, bool *coloured) {
    surface picture;
    assert_true(surface_create(&picture, SIDE, SIDE));
    text_draw(letters, &picture, style, 100, 200, text, strlen(text), 0xFFFFFF);
    int low[2] = {SIDE, SIDE};
    int high[2] = {0, 0};
    *coloured = false;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int at[2] = {i % SIDE, i / SIDE};
        const rgb pixel = picture.pixels[i];
        *coloured |= pixel >> 16 != (pixel & 0xFF);
        for (size_t axis = 0; pixel != 0 && axis < 2; axis++) {
            low[axis] = at[axis] < low[axis] ? at[axis] : low[axis];
            high[axis] = at[axis] >= high[axis] ? at[axis] + 1 : high[axis];
        }
    }
    free(picture.pixels);
    return (rect){low[0], low[1], high[0] - low[0], high[1] - low[1]};
}

static void a_colour_emoji_fits_its_line(void **state) {
    /* Wine has no font of Windows's kind, whose emoji are coloured outlines. */
    if (ON_WINDOWS) {
        skip();
    }
    for (int size = 13; size < 200; size *= 3) {
        const lettering style = {.size = size};
        bool coloured = false;
        const rect ink = ink_of(*state, style, "🚀", &coloured);
        const int advance = text_width(*state, style, "🚀", 4);
        assert_true(coloured);
        assert_in_range(ink.h, size * 3 / 4, size * 5 / 4);
        assert_in_range(ink.y + ink.h / 2, 200 - size / 6, 200 + size / 6);
        assert_in_range(advance, ink.w, size * 3 / 2);
        assert_int_equal(text_width(*state, style, "🚀\uFE0F", 7), advance);
    }
}

static void an_icon_stands_in_its_square(void **state) {
    bool coloured = false;
    /* The stop icon is a square of half the side. */
    const rect ink = ink_of(*state, (lettering){.size = 24, .icons = true}, "\ue047", &coloured);
    assert_memory_equal(&ink, &((rect){106, 194, 12, 12}), sizeof ink);
    assert_false(coloured);
}

static int width_of(fonts *letters, int size, const char *text) {
    return text_width(letters, (lettering){.size = size}, text, strlen(text));
}

static void pairs_of_letters_are_kerned(void **state) {
    for (int size = 13; size < 200; size *= 3) {
        const int apart = 4 * (width_of(*state, size, "A") + width_of(*state, size, "V"));
        assert_in_range(width_of(*state, size, "AVAVAVAV"), apart * 8 / 10, apart * 19 / 20);
    }
}

static void characters_are_shaped_together(void **state) {
    assert_int_equal(width_of(*state, 40, "e\u0301"), width_of(*state, 40, "é"));
    /* Wine has no Arabic or emoji font. */
    if (!ON_WINDOWS) {
        assert_int_equal(width_of(*state, 40, "👩\u200D🚀"), width_of(*state, 40, "🚀"));
        assert_true(width_of(*state, 40, "ببب") < 2 * width_of(*state, 40, "ب"));
    }
}

/* The caller frees the pixels. */
static surface picture_of(fonts *letters, const char *text, int x, rgb color, rgb ground) {
    surface picture;
    assert_true(surface_create(&picture, SIDE, 60));
    surface_fill(&picture, picture.clip, ground, OPAQUE);
    text_draw(letters, &picture, (lettering){.size = 30}, x, 30, text, strlen(text), color);
    return picture;
}

static bool look_alike(fonts *letters, const char *first, int first_x, const char *second,
                       int second_x) {
    const surface a = picture_of(letters, first, first_x, 0xFFFFFF, 0);
    const surface b = picture_of(letters, second, second_x, 0xFFFFFF, 0);
    const bool same = memcmp(a.pixels, b.pixels, sizeof(rgb) * SIDE * 60) == 0;
    free(a.pixels);
    free(b.pixels);
    return same;
}

/* Two characters that no font had would both be drawn as the same empty box. */
static void a_line_falls_back_to_a_font_that_has_chinese(void **state) {
    assert_false(look_alike(*state, "a港b", 0, "a口b", 0));
    assert_in_range(width_of(*state, 30, "a港b") - width_of(*state, 30, "ab"), 29, 31);
}

static void text_takes_the_colour_that_is_asked(void **state) {
    static const rgb colors[] = {0x000000, 0xFEFEFE, 0xC02010};
    for (size_t i = 0; i < 3; i++) {
        const surface picture = picture_of(*state, "H1", 0, colors[i], 0x808080);
        size_t solid = 0;
        for (int at = 0; at < SIDE * 60; at++) {
            solid += picture.pixels[at] == colors[i];
        }
        assert_in_range(solid, 60, 300);
        free(picture.pixels);
    }
}

static void the_fitting_part_is_the_longest_of_whole_characters(void **state) {
    const lettering style = {.size = 13};
    const char *text = "Wave iiiiiiiiiiiiiiii 12.5 港口港口 é WWWWWWWW";
    const size_t length = strlen(text);
    for (int width = 0; width < 400; width++) {
        const size_t fitting = text_fitting(*state, style, text, length, width);
        assert_int_not_equal(text[fitting] & 0xC0, 0x80);
        assert_true(text_width(*state, style, text, fitting) <= width);
        assert_true(fitting == length ||
                    text_width(*state, style, text, next_character(text, fitting)) > width);
    }
}

static void the_end_of_a_long_line_is_drawn_where_it_was_measured(void **state) {
    char text[3002] = "";
    for (size_t i = 0; i < 1000; i++) {
        memcpy(&text[3 * i], "港", 4);
    }
    const int width = width_of(*state, 30, text);
    assert_int_equal(width, 30000);
    assert_true(look_alike(*state, text, 60 - width, "港港港", -30));
}

/* More lines, sizes and pixels than the caches hold. */
static void text_is_the_same_after_the_caches_overflow(void **state) {
    const surface before = picture_of(*state, "Wave 7", 0, 0xFFFFFF, 0);
    surface scratch;
    assert_true(surface_create(&scratch, 10, 10));
    for (int i = 0; i < 3000; i++) {
        const char text[] = {(char)('A' + i % 26), (char)('a' + i / 26 % 26)};
        text_draw(*state, &scratch, (lettering){.size = i < 2950 ? 8 + i / 676 : i - 2400}, 0, 5,
                  text, 2, 0);
    }
    const surface after = picture_of(*state, "Wave 7", 0, 0xFFFFFF, 0);
    assert_memory_equal(before.pixels, after.pixels, sizeof(rgb) * SIDE * 60);
    free(before.pixels);
    free(after.pixels);
    free(scratch.pixels);
}

static void svg_holds_shapes_and_keeps_text_as_text(void **state) {
    FILE *out = tmpfile();
    svg file;
    surface target = svg_begin(&file, out, "<svg", 100, 50, "a</title>");
    const char *name = "<b>&\x01\xff\xed\xa0\x80 港";
    text_draw(*state, &target, (lettering){.size = 10}, 0, 10, name, strlen(name), 0);
    surface_line(&target, (vertex){1, 2}, (vertex){3.26, 1.5}, 2, 0xFF);
    surface_line(&target, (vertex){3.26, 1.5}, (vertex){9, 9}, 2, 0xFF);
    surface_disc(&target, (vertex){500, 5}, 3, 0, OPAQUE);
    target.clip.w = 20;
    surface_fill(&target, (rect){10, 10, 50, 5}, 0x123456, OPAQUE / 2);
    svg_png(&target, (rect){0, 0, 1, 1}, (const uint8_t *)"sure", 4);
    assert_true(svg_end(&file));
    char text[2000] = "";
    assert_int_equal(fseek(out, 0, SEEK_SET), 0);
    assert_true(fread(text, 1, sizeof text - 1, out) > 0);
    fclose(out);
    assert_non_null(strstr(text, "<title>a&lt;/title&gt;</title>"));
    assert_non_null(strstr(text, ">&lt;b&gt;&amp; &#xFFFD;&#xFFFD; 港</text>"));
    assert_non_null(strstr(text, "stroke-width=\"2\" d=\"M1 2l2.3 -0.5l5.7 7.5\"/>\n</g>"));
    assert_non_null(strstr(text, "\"#123456\" fill-opacity=\".50\" d=\"M10 10h10v5h-10z\"/>"));
    assert_non_null(strstr(text, "base64,c3VyZQ==\""));
    assert_null(strstr(text, "<circle"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_colour_emoji_fits_its_line),
        cmocka_unit_test(an_icon_stands_in_its_square),
        cmocka_unit_test(pairs_of_letters_are_kerned),
        cmocka_unit_test(characters_are_shaped_together),
        cmocka_unit_test(a_line_falls_back_to_a_font_that_has_chinese),
        cmocka_unit_test(text_takes_the_colour_that_is_asked),
        cmocka_unit_test(the_fitting_part_is_the_longest_of_whole_characters),
        cmocka_unit_test(the_end_of_a_long_line_is_drawn_where_it_was_measured),
        cmocka_unit_test(text_is_the_same_after_the_caches_overflow),
        cmocka_unit_test(svg_holds_shapes_and_keeps_text_as_text)};
    return cmocka_run_group_tests(tests, start, stop);
}
