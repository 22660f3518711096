/* Making a map's art with each allocation failing in turn. */
#include "failing_alloc.h"
#include "town.h"
#include "update/source.h"

#include <string.h>

typedef struct attempt {
    const fp_import *import;
    size_t failing;
    artwork made;
} attempt;

static void make(fp_task *task, void *data) {
    attempt *work = data;
    fail_allocation(work->failing);
    artwork_make(&work->made, work->import, task);
}

static void fail_each_allocation(const char *path) {
    fp_opened opened = {0};
    fp_message message = {""};
    assert_true(open_with_source(path, NULL, &opened, &message));
    attempt work = {.import = opened.import};
    for (bool failed = true; failed; work.failing++) {
        fp_task *task = fp_task_start(FP_TASK_THREAD, make, &work);
        assert_true(fp_task_wait(task, INFINITY));
        failed = allocation_has_failed();
        fail_allocation(SIZE_MAX);
        fp_task_destroy(task);
        if (work.made.level_count == 0) {
            assert_true(failed);
            assert_contains(work.made.warning.text, "memory");
        } else {
            assert_string_equal(work.made.warning.text, "");
        }
        artwork_free(&work.made);
    }
    assert_true(work.failing > MAX_ART_LEVELS);
    fp_opened_free(&opened);
}

static void no_memory_for_the_art_is_a_warning(void **state) {
    (void)state;
    write_sheet("tiles.png");
    write_town(SHEET LAYER("", MEADOW));
    fail_each_allocation("town.tmx");
    write_text("room.pgm", "P2 3 1 255  255 240 0");
    fail_each_allocation("room.pgm");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_memory_for_the_art_is_a_warning)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
