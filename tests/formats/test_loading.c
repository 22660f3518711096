/* Levels to and from memory. */
#include "scratch.h"

#include <formats/format.h>
#include <formats/loading.h>
#include <stdlib.h>
#include <string.h>

static void only_the_given_bytes_are_read(void **state) {
    (void)state;
    const char bytes[] = {'0', '1', '\n', '0', '2'};
    const fp_load_options options = {.has_grid = true, .grid = FP_GRID_HEX_ODD_Q};
    fp_level *level = NULL;
    fp_message message = {"stale"};
    assert_true(fp_level_load_memory("a.TXT", bytes, 3, &options, &level, &message));
    assert_string_equal(message.text, "");
    assert_int_equal(fp_map_height(level->map), 1);
    assert_int_equal(fp_map_grid(level->map), FP_GRID_HEX_ODD_Q);
    fp_level_destroy(level);
    level = NULL;
    assert_false(fp_level_load_memory("a.txt", bytes, sizeof bytes, NULL, &level, &message));
    assert_contains(message.text, "a.txt: line 2");
    assert_false(fp_level_load_memory("a.doc", bytes, 3, NULL, &level, &message));
    assert_contains(message.text, "cannot open this kind of file");
    assert_false(fp_level_load_memory("a.json", NULL, 0, NULL, &level, &message));
    assert_contains(message.text, "not valid JSON");
    assert_false(
        fp_level_load_memory("a.txt", bytes, FP_MAX_FILE_SIZE + 1, NULL, &level, &message));
    assert_contains(message.text, "limit of 256 MiB");
    assert_null(level);
}

static void linked_files_are_found_beside_the_name(void **state) {
    (void)state;
    static const char path[] = PROJECT_DIR "/tests/interchange/data/yard.tmx";
    char *text = read_text(path);
    fp_level *from_file = load(path);
    fp_level *level = NULL;
    fp_message message;
    assert_true(fp_level_load_memory(path, text, strlen(text), NULL, &level, &message));
    assert_same_cells(level, from_file);
    fp_level_destroy(level);
    fp_level_destroy(from_file);
    free(text);
}

static void memory_gets_the_bytes_that_a_file_does(void **state) {
    (void)state;
    fp_level *level = load(FORMAT_1);
    char *bytes = NULL;
    size_t size = 0;
    fp_message message;
    assert_true(fp_format_write(fp_format_of(".txt"), "clipboard", level, &bytes, &size, &message));
    assert_contains(message.text, "clipboard: this format drops");
    assert_int_equal(size, strlen(bytes));
    assert_file_holds(RELEASED "/every-key.txt", bytes);
    free(bytes);
    fp_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_given_bytes_are_read),
        cmocka_unit_test(linked_files_are_found_beside_the_name),
        cmocka_unit_test(memory_gets_the_bytes_that_a_file_does),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
