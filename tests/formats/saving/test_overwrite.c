/* What replacing a file would destroy. */
#include "scratch.h"

#include <formats/overwrite.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void assert_loses_to(const fp_level *level, const char *path, const char *words) {
    fp_message loss = {"stale"};
    const bool loses = fp_overwrite_loss(path, level, NULL, &loss);
    assert_string_equal(loss.text, words);
    assert_int_equal(loses, words[0] != '\0');
}

static void assert_text_loses(const char *path, const char *text, const char *words) {
    fp_level *bare = load_text("bare.txt", "00\n");
    write_text(path, text);
    assert_loses_to(bare, path, words);
    fp_level_destroy(bare);
}

static void nothing_is_lost_where_there_is_nothing(void **state) {
    (void)state;
    assert_loses_to(NULL, "none.tmx", "");
    assert_text_loses("empty.trace.json", "", "");
    assert_text_loses("blank.json", "\r\n", "");
}

static void a_tiled_map_lists_its_parts(void **state) {
    (void)state;
    assert_text_loses(
        "a.tmx",
        "\n<?xml version='1.0'?><map><tileset "
        "source='a.tsx'/><tileset><tile><objectgroup><object/></objectgroup></tile></tileset>"
        "<group><layer/><imagelayer/></group><objectgroup><object/></objectgroup></map>",
        "3 layers, 1 object and 2 tilesets");
    assert_text_loses("a.tmx", "<map><layer/></map>", "1 layer");
    assert_text_loses("a.tmx", "<map>", "5 bytes that Footpath does not recognise");
    assert_text_loses("a.tmx", "<svg/>", "6 bytes that Footpath does not recognise");
}

static bool export_loses_with(const char *addition, const char *before) {
    char *text = read_text(RELEASED "/every-key.tmx");
    const char *place = strstr(text, before);
    assert_non_null(place);
    FILE *out = fopen("export.tmx", "w");
    fprintf(out, "%.*s%s%s", (int)(place - text), text, addition, place);
    assert_int_equal(fclose(out), 0);
    free(text);
    fp_message loss;
    return fp_overwrite_loss("export.tmx", NULL, NULL, &loss);
}

static void any_addition_to_an_export_counts(void **state) {
    (void)state;
    assert_false(
        export_loses_with("<editorsettings><export target='a'/></editorsettings>", "</map>"));
    assert_true(export_loses_with("<layer/>", "</map>"));
    assert_true(export_loses_with("<tileset/>", "</map>"));
    assert_true(export_loses_with("<object name='start'/>", "</objectgroup>"));
    assert_true(export_loses_with("<property name='music'/>", "</properties>"));
    assert_true(export_loses_with("<property name='cost'/>", "</properties>"));
    assert_true(export_loses_with("<tile><image source='grass.png'/></tile>", "</tileset>"));
    assert_true(export_loses_with("<animation/>", "</tile>"));
    assert_true(export_loses_with("<objectgroup><object/></objectgroup>", "</tile>"));
}

static void a_level_is_lost_to_a_lesser_one_but_not_to_its_next_version(void **state) {
    (void)state;
    fp_level *level = load_text("digits.txt", "509\n");
    assert_loses_to(level, FORMAT_1, "2 units, 2 routes and its description or other extra keys");
    save(level, "one-route.json");
    fp_level_destroy(level);

    level = load(RELEASED "/every-key.tmx");
    assert_loses_to(level, "one-route.json", "");
    const size_t routes = level->route_count;
    const size_t units = level->unit_count;
    level->route_count = level->unit_count = 1;
    assert_loses_to(level, FORMAT_1, "");
    level->route_count = 0;
    assert_loses_to(level, FORMAT_1, "2 routes");
    level->route_count = routes;
    level->unit_count = units;
    fp_level_destroy(level);

    assert_text_loses("package.json", "{\"name\": \"game\"}",
                      "16 bytes that Footpath does not recognise");
}

static void a_bare_map_keeps_what_we_cannot_write(void **state) {
    (void)state;
    assert_text_loses("a.csv",
                      "\xEF\xBB\xBF"
                      "5;0\r\n1;9\r\n",
                      "");
    assert_text_loses("a.txt", "int map[1][2] = {{0, 1}};", "the text round its digits");
    assert_text_loses("a.txt", "5 7 9", "the path marked with 7s");
    assert_text_loses("a.txt", "5 0", "the unit marked with 5s");
    assert_text_loses("a.txt", "0 9", "the goal marked with a 9");
    assert_text_loses("a.csv", "2,3", "3 bytes that Footpath does not recognise");
    assert_text_loses("a.map", "height 1\nwidth 4\nmap\n.@SW\n", "");
    assert_text_loses("a.map", "height 1\nwidth 2\nmap\n.T\n", "its marking of cells as T, O or G");
    assert_text_loses("a.map", "height 1\nwidth 1\nmap\nx",
                      "22 bytes that Footpath does not recognise");
}

static void write_pixel(const char *path, png_uint_32 format, uint8_t shade, uint8_t alpha) {
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 1, .height = 1, .format = format};
    assert_true(
        png_image_write_to_file(&image, path, 0, (uint8_t[]){shade, shade, shade, alpha}, 0, NULL));
}

static void a_picture_replaces_only_an_earlier_picture(void **state) {
    (void)state;
    write_pixel("shot.png", PNG_FORMAT_BGRA, 128, 255);
    write_pixel("art.png", PNG_FORMAT_RGB, 128, 255);
    write_pixel("walls.png", PNG_FORMAT_BGRA, 0, 255);
    write_pixel("sprite.png", PNG_FORMAT_BGRA, 128, 250);
    assert_loses_to(NULL, "sprite.png", "a picture of 1 x 1 pixels");
    assert_loses_to(NULL, "shot.png", "");
    assert_loses_to(NULL, "art.png", "a picture of 1 x 1 pixels");
    assert_loses_to(NULL, "walls.png", "a map of 1 x 1 pixels");
    fp_message loss;
    assert_int_equal(symlink("shot.png", "link.png"), 0);
    assert_false(fp_overwrite_loss("link.png", NULL, "art.png", &loss));
    assert_true(fp_overwrite_loss("link.png", NULL, "shot.png", &loss));
    assert_string_equal(loss.text, "the map itself");
    assert_text_loses("a.gif", "GIF89a...", "");
    assert_text_loses("a.gif", "G", "1 byte that Footpath does not recognise");
}

static void the_proposed_name_is_free_and_of_the_same_format(void **state) {
    (void)state;
    write_text("town-2.tmx", "");
    assert_string_equal(fp_unused_path("town.tmx").text, "town-3.tmx");
    assert_string_equal(fp_unused_path("a.b/c.Trace.json").text, "a.b/c-2.Trace.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_lost_where_there_is_nothing),
        cmocka_unit_test(a_tiled_map_lists_its_parts),
        cmocka_unit_test(any_addition_to_an_export_counts),
        cmocka_unit_test(a_level_is_lost_to_a_lesser_one_but_not_to_its_next_version),
        cmocka_unit_test(a_bare_map_keeps_what_we_cannot_write),
        cmocka_unit_test(a_picture_replaces_only_an_earlier_picture),
        cmocka_unit_test(the_proposed_name_is_free_and_of_the_same_format),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
