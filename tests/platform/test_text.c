/* Paths, strings and memory streams. */
#include "testing.h"

#include <platform/files.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

static void a_path_comes_apart(void **state) {
    (void)state;
    assert_string_equal(fp_filepath_name("maps/a.b/town.tmx"), "town.tmx");
    assert_string_equal(fp_filepath_extension("maps/town.old.tmx"), ".tmx");
    assert_string_equal(fp_filepath_extension("maps.d/town"), "");
    assert_string_equal(fp_filepath_folder("maps/old//town.tmx").text, "maps/old");
    assert_string_equal(fp_filepath_folder("/town.tmx").text, "/");
    assert_string_equal(fp_filepath_folder("town.tmx").text, ".");
    assert_true(fp_filepath_has_extension("A.Trace.JSON", ".trace.json"));
    assert_false(fp_filepath_has_extension("json", ".json"));
    assert_true(fp_filepath_is_absolute("/maps"));
    assert_false(fp_filepath_is_absolute("maps/"));
}

static void paths_join_or_are_too_long(void **state) {
    (void)state;
    fp_filepath path = fp_filepath_of("maps");
    assert_true(fp_filepath_join(&path, path.text, "old/"));
    assert_true(fp_filepath_join(&path, path.text, "town.tmx"));
    assert_string_equal(path.text, "maps/old/town.tmx");
    assert_true(fp_filepath_beside(path.text, "../a.tsx", &path));
    assert_string_equal(path.text, "maps/old/../a.tsx");
    assert_true(fp_filepath_beside(path.text, "/a.tsx", &path));
    assert_string_equal(path.text, "/a.tsx");

    char longest[sizeof path.text] = "";
    memset(longest, 'x', sizeof longest - 1);
    assert_string_equal(fp_filepath_of(longest).text, longest);
    assert_false(fp_filepath_beside(path.text, longest, &path));
    assert_string_equal(path.text, "/a.tsx");
    assert_false(fp_filepath_join(&path, "/", longest));
    assert_string_equal(path.text, "");
}

static void only_ascii_letters_have_a_case(void **state) {
    (void)state;
    assert_int_equal(fp_compare_caseless("AZ az", "az AZ"), 0);
    assert_int_not_equal(fp_compare_caseless("@[", "`{"), 0);
    assert_true(fp_compare_caseless("a", "B") < 0 && fp_compare_caseless("ab", "A") > 0);
    assert_true(fp_compare_caseless("z", "é") < 0);
    assert_int_equal(fp_compare_caseless_n("Walls", "wallpaper", 4), 0);
    assert_int_not_equal(fp_compare_caseless_n("Walls", "wallpaper", 5), 0);
    assert_int_equal(fp_string_length("wall", 2), 2);
    assert_int_equal(fp_string_length("wall", 5), 4);
}

static void a_memory_stream_keeps_every_byte(void **state) {
    (void)state;
    fp_memory_stream stream;
    assert_true(fp_memory_stream_open(&stream));
    fwrite("a\0b", 1, 3, stream.out);
    assert_true(fp_memory_stream_close(&stream));
    assert_int_equal(stream.size, 3);
    assert_memory_equal(stream.bytes, "a\0b", 4);
    free(stream.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_comes_apart),
        cmocka_unit_test(paths_join_or_are_too_long),
        cmocka_unit_test(only_ascii_letters_have_a_case),
        cmocka_unit_test(a_memory_stream_keeps_every_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
