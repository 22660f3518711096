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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deleted_file_is_reported_and_quitting_asks),
        cmocka_unit_test(an_editor_that_is_ended_keeps_its_last_edit),
        cmocka_unit_test(a_folder_that_cannot_be_written_is_a_warning),
        cmocka_unit_test(recovery_is_offered_after_a_warning),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
