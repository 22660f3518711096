/* Every format gives the same level with CRLF, a byte order mark or an upper-case extension. */
#include "common/linked_path.h"
#include "reading.h"

#include <ctype.h>
#include <formats/loading.h>
#include <platform/paths.h>
#include <stdlib.h>
#include <string.h>

static const char *const PATHS[] = {SAMPLES "tiled/object-walls.tmx",
                                    SAMPLES "tiled/template-poly.tmj",
                                    SAMPLES "tiled/tiled-map.json",
                                    SAMPLES "text/ascii-maze.txt",
                                    SAMPLES "text/ascii-maze-spaces.txt",
                                    SAMPLES "text/characters.txt",
                                    SAMPLES "text/wrapped-array.txt",
                                    SAMPLES "text/tiled-export.csv",
                                    SAMPLES "other/worlds.ldtk",
                                    SAMPLES "other/linked.json",
                                    SAMPLES "other/ros.yaml",
                                    SAMPLES "other/text.pgm",
                                    SAMPLES "other/wesnoth.map",
                                    SAMPLES "other/warehouse-E.map",
                                    SAMPLES "sibling/scen/a.map.scen"};

static byte_buffer rewritten(const char *path, const char *mark, bool crlf) {
    char *text = NULL;
    size_t size = 0;
    fp_message message;
    assert_true(fp_load_file(path, &text, &size, &message));
    byte_buffer bytes = repeated(mark, "  ", size, "");
    bytes.size = strlen(mark);
    for (size_t i = 0; i < size; i++) {
        if (crlf && text[i] == '\n') {
            bytes.bytes[bytes.size++] = '\r';
        }
        bytes.bytes[bytes.size++] = text[i];
    }
    free(text);
    return bytes;
}

static void assert_all_read_alike(const char *mark, bool crlf, bool upper_case) {
    for (size_t i = 0; i < COUNT(PATHS); i++) {
        const read_outcome plain = read_file(PATHS[i], NO_OPTIONS);
        assert_non_null(plain.level);
        fp_path name = fp_path_of(PATHS[i]);
        for (char *at = strrchr(name.text, '.'); upper_case && *at != '\0'; at++) {
            *at = (char)toupper(*at);
        }
        const read_outcome other =
            read_bytes(name.text, rewritten(PATHS[i], mark, crlf), NO_OPTIONS);
        assert_int_equal(strlen(other.message.text), strlen(plain.message.text));
        assert_same_level(other, plain.level);
        fp_level_destroy(plain.level);
    }
}

static void with_crlf(void **state) {
    (void)state;
    assert_all_read_alike("", true, false);
}

static void with_a_byte_order_mark(void **state) {
    (void)state;
    assert_all_read_alike("\xEF\xBB\xBF", false, false);
}

static void with_an_upper_case_extension(void **state) {
    (void)state;
    assert_all_read_alike("", false, true);
}

static void with_backslashes_in_a_name(void **state) {
    (void)state;
    assert_rows(read_string(SAMPLES "text/a.yaml", "image: ..\\other\\ros.pgm", NO_OPTIONS),
                ".#./.#./...");
}

static void a_name_does_not_climb_out_of_a_network_share(void **state) {
    (void)state;
    assert_string_equal(fp_relative_path("//one/share/a.json", "//two/share/b.tmx").text,
                        "//two/share/b.tmx");
    assert_string_equal(fp_relative_path("//one/share/x/a.json", "//one/share/b.tmx").text,
                        "../b.tmx");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_crlf),
        cmocka_unit_test(with_a_byte_order_mark),
        cmocka_unit_test(with_an_upper_case_extension),
        cmocka_unit_test(with_backslashes_in_a_name),
        cmocka_unit_test(a_name_does_not_climb_out_of_a_network_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
