/* Fails each allocation in turn, jansson's too. The sanitizer build finds what leaks. */
#include "failing_alloc.h"
#include "scratch.h"

#include <jansson.h>
#include <level/message.h>
#include <stdlib.h>

typedef bool attempt_fn(const void *subject, fp_message *message);

static void fail_each_allocation(attempt_fn *attempt, const void *subject) {
    json_set_alloc_funcs(malloc_for_jansson, free);
    for (size_t index = 0;; index++) {
        fp_message message = {""};
        fail_allocation(index);
        const bool done = attempt(subject, &message);
        const bool failed = allocation_has_failed();
        fail_allocation(SIZE_MAX);
        if (!done) {
            assert_true(failed);
            assert_contains(message.text, fp_error_text(FP_ERROR_MEMORY));
        }
        if (!failed) {
            assert_true(index > 0);
            return;
        }
    }
}

/* A load may outlive a failed allocation, but then it must have read the same level. */
static bool load_as_before(const void *path, fp_message *message) {
    fp_level *level = NULL;
    if (!fp_level_load(path, NULL, &level, message)) {
        assert_null(level);
        return false;
    }
    if (allocation_has_failed()) {
        save(level, "after.json");
        char *before = read_text("before.json");
        assert_file_holds("after.json", before);
        free(before);
    }
    fp_level_destroy(level);
    return true;
}

static void fail_each_allocation_of_load(const char *path) {
    fp_level *level = load(path);
    save(level, "before.json");
    fp_level_destroy(level);
    fail_each_allocation(load_as_before, path);
}

static void each_reader_reports_it(void **state) {
    (void)state;
    static const char *const paths[] = {FORMAT_1, FORMAT_2, CASES "/digits/c-array.txt",
                                        "a.map",  "a.scen", EVERY_ROUND_KEY};
    write_text("a.map", "type octile\nheight 1\nwidth 3\nmap\n.SW\n");
    write_repeated("a.scen", "version 1\n", "0 a.map 3 1 0 0 1 0 1\n", 5, "");
    for (size_t i = 0; i < COUNT(paths); i++) {
        fail_each_allocation_of_load(paths[i]);
    }
}

static bool copy(const void *level, fp_message *message) {
    fp_level *made = NULL;
    const bool copied = fp_succeeded(fp_level_copy(level, &made), "copy", message);
    fp_level_destroy(made);
    return copied;
}

static bool save_and_compare(const void *level, fp_message *message) {
    const bool saved = fp_level_save(level, "kept.json", message);
    if (allocation_has_failed()) {
        char *original = read_text(UPGRADED_1);
        assert_file_holds("kept.json", original);
        free(original);
    }
    return saved;
}

static void saving_and_copying_report_it(void **state) {
    (void)state;
    fp_level *level = load(FORMAT_1);
    save(level, "kept.json");
    fail_each_allocation(save_and_compare, level);
    fail_each_allocation(copy, level);
    fp_level_destroy(level);
    level = load(FORMAT_2);
    fail_each_allocation(copy, level);
    fp_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_reader_reports_it),
        cmocka_unit_test(saving_and_copying_report_it),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
