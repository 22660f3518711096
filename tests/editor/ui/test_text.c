/* Glyphs, and text and shapes written as SVG. */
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
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_colour_emoji_fits_its_line),
                                       cmocka_unit_test(an_icon_stands_in_its_square),
                                       cmocka_unit_test(svg_holds_shapes_and_keeps_text_as_text)};
    return cmocka_run_group_tests(tests, start, stop);
}
