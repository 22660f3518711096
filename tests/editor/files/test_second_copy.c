/* Work that is only in the editor has a second copy, or the user is told that it has none. */
#include "desk.h"
#include "files/opening.h"
#include "storage/recovering.h"

#include <unistd.h>

static size_t recovered_walls(const char *state_folder) {
    desk *at = desk_open(state_folder);
    offer_recovery(at->ed);
    assert_int_equal(at->ed->prompt.kind, PROMPT_RECOVER);
    reply(at, ANSWER_YES);
    const size_t walls = wall_count(at);
    desk_close(at);
    return walls;
}

static void a_deleted_file_is_reported_and_quitting_asks(void **state) {
    (void)state;
    for (int seconds = 0; seconds <= 2; seconds += 2) {
        desk *at = desk_open("deleted");
        write_text("gone.json", "{\"footpath\": 1, \"map\": [\"#.#\"]}");
        request_open(at->ed, INTENT_OPEN, "gone.json");
        pass_time(at, 1);
        assert_int_equal(unlink("gone.json"), 0);
        pass_time(at, seconds);
        assert_int_equal(editor_is_unsaved(at->ed), seconds > 0);
        press(at, 'q', WITH_CTRL);
        assert_contains(at->ed->prompt.text.text, "deleted");
        reply(at, seconds > 0 ? ANSWER_CANCEL : ANSWER_YES);
        assert_int_equal(fp_file_exists("gone.json"), seconds == 0);
        desk_close(at);
    }
    assert_int_equal(recovered_walls("deleted"), 2);
}

static void an_editor_that_is_ended_keeps_its_last_edit(void **state) {
    (void)state;
    desk *at = desk_open("ended");
    click(at, 9, 9);
    pass_time(at, 0);
    click(at, 10, 9);
    desk_close(at);
    assert_int_equal(recovered_walls("ended"), 2);
}

static void a_folder_that_cannot_be_written_is_a_warning(void **state) {
    (void)state;
    static const char *const folders[] = {"a file/state", ""};
    write_text("a file", "");
    for (size_t i = 0; i < COUNT(folders); i++) {
        desk *at = desk_open(folders[i]);
        pass_time(at, 0);
        assert_string_equal(at->ed->prompt.title, "Recovery copies cannot be kept");
        reply(at, ANSWER_YES);
        click(at, 9, 9);
        pass_time(at, 5);
        assert_int_equal(at->ed->prompt.kind, PROMPT_NONE);
        assert_string_not_equal(at->ed->recovery.failure.text, "");
        desk_close(at);
    }
}

static void recovery_is_offered_after_a_warning(void **state) {
    (void)state;
    desk *at = desk_open("warned");
    click(at, 9, 9);
    desk_close(at);
    at = desk_open("warned");
    write_text("typo.json", "{\"footpath\": 1, \"map\": [\"..\"], \"Moves\": 4}");
    request_open(at->ed, INTENT_OPEN, "typo.json");
    offer_recovery(at->ed);
    assert_int_equal(at->ed->prompt.kind, PROMPT_ALERT);
    reply(at, ANSWER_YES);
    assert_int_equal(at->ed->prompt.kind, PROMPT_RECOVER);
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
        cmocka_unit_test(a_deleted_file_is_reported_and_quitting_asks),
        cmocka_unit_test(an_editor_that_is_ended_keeps_its_last_edit),
        cmocka_unit_test(a_folder_that_cannot_be_written_is_a_warning),
        cmocka_unit_test(recovery_is_offered_after_a_warning),
        cmocka_unit_test(history_drops_its_oldest_steps_past_its_budget),
        cmocka_unit_test(a_late_reader_misses_no_change),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
