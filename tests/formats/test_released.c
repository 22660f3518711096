/* Files that footpath-cli 0.1.0 wrote. They never change, and each must open whole. */
#include "scratch.h"

#include <stdlib.h>

static const char *const FILES[][2] = {{FORMAT_1, "again.json"},
                                       {RELEASED "/every-key.tmx", "again.tmx"},
                                       {RELEASED "/every-key.txt", "again.txt"},
                                       {RELEASED "/every-key.map", "again.map"}};

static void assert_saved_as(const fp_level *level, const char *path, const char *released) {
    char *text = read_text(released);
    save(level, path);
    assert_file_holds(path, text);
    free(text);
}

static void each_is_still_written_byte_for_byte(void **state) {
    (void)state;
    fp_level *level = load(FORMAT_1);
    for (size_t i = 0; i < COUNT(FILES); i++) {
        assert_saved_as(level, FILES[i][1], FILES[i][0]);
    }
    fp_level_destroy(level);
}

static void each_opens_with_all_that_it_holds(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(FILES); i++) {
        fp_level *level = load(FILES[i][0]);
        assert_saved_as(level, FILES[i][1], FILES[i][0]);
        fp_level_destroy(level);
    }
}

/* The export said that it dropped the one key. */
static void the_tiled_export_is_the_level(void **state) {
    (void)state;
    fp_level *level = load(RELEASED "/every-key.tmx");
    char note[] = "{\"note\": null}";
    assert_null(level->routes[1].extra);
    level->routes[1].extra = note;
    assert_saved_as(level, "whole.json", FORMAT_1);
    level->routes[1].extra = NULL;
    fp_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_still_written_byte_for_byte),
        cmocka_unit_test(each_opens_with_all_that_it_holds),
        cmocka_unit_test(the_tiled_export_is_the_level),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
