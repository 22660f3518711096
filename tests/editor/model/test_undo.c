/* The memory that undo takes, its budget, and the log of changes. */
#include "desk.h"
#include "edits/map.h"

static void a_step_holds_only_what_changed(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    new_level(at, FP_GRID_SQUARE, 2048, 2048);
    press(at, 'f', 0);
    click(at, 1000, 1000);
    assert_int_equal(wall_count(at), 2048 * 2048);
    assert_int_equal(at->ed->doc.history.edits[0].run_count, 2048);
    change_grid(at->ed, FP_GRID_HEX_ODD_R);
    assert_null(at->ed->doc.history.edits[1].map);
    press(at, 'z', WITH_CTRL);
    press(at, 'z', WITH_CTRL);
    assert_int_equal(fp_map_grid(at->ed->doc.level->map), FP_GRID_SQUARE);
    assert_int_equal(wall_count(at), 0);
    desk_close(at);
}

/* Each step holds a whole map of 64 MiB, which is quicker to make than noise of that size. */
static void history_drops_its_oldest_steps_past_its_budget(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    document *doc = &at->ed->doc;
    for (int32_t step = 0; step < 8; step++) {
        fp_map *map = NULL;
        assert_int_equal(fp_map_create(FP_GRID_SQUARE, FP_MAX_SIDE, FP_MAX_SIDE - step, &map),
                         FP_OK);
        document_replace_map(doc, map);
        document_commit(doc);
    }
    assert_int_equal(doc->history.count, HISTORY_BUDGET_MIB / 64);
    while (document_undo(doc)) {
    }
    assert_int_equal(fp_map_height(doc->level->map), FP_MAX_SIDE - 3);
    assert_true(document_is_modified(doc));
    press(at, 'z', WITH_CTRL);
    assert_contains(at->ed->notice.text.text, "256 MiB");
    desk_close(at);
}

static void a_late_reader_misses_no_change(void **state) {
    (void)state;
    static change_log log;
    for (int32_t i = 1; i <= 3 * LOG_BATCHES; i++) {
        change_log_add(&log, (uint64_t)i, (changes){.cells = {i, 0, i, 0}});
        change_log_end_batch(&log);
    }
    assert_int_equal(change_log_since(&log, 3 * LOG_BATCHES - 5).cells.left, 3 * LOG_BATCHES - 4);
    assert_true(change_log_since(&log, 7).cells.left <= 8);
    assert_true(box_is_empty(change_log_since(&log, (uint64_t)3 * LOG_BATCHES).cells));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_holds_only_what_changed),
        cmocka_unit_test(history_drops_its_oldest_steps_past_its_budget),
        cmocka_unit_test(a_late_reader_misses_no_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
