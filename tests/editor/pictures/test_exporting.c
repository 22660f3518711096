/* Pictures asked for in the window, where a search may still be running. */
#include "app.h"
#include "desk.h"
#include "files/choosing.h"
#include "state/choices.h"
#include "update/update.h"

#include <level/search_settings.h>

#include <string.h>
#include <unistd.h>

static void export_as(desk *at, const char *extension, const char *name) {
    browse_for_file(at->ed, extension);
    type_file_name(at, name);
}

static void an_export_does_not_wait_for_a_long_search(void **state) {
    (void)state;
    desk at = {0};
    fp_message message = {""};
    app *program =
        app_create(&(host){.data_folder = PROJECT_DIR, .board = desk_clipboard(&at)}, &message);
    assert_non_null(program);
    at.ed = app_editor(program);
    new_level(&at, FP_GRID_SQUARE, 2000, 2000);
    editor_override_search(at.ed, fp_default_search(FP_ALGORITHM_DIJKSTRA));

    export_as(&at, ".png", "early.png");
    assert_int_equal(access("early.png", F_OK), 0);
    assert_false(playback_is_whole(at.ed));

    export_as(&at, ".gif", "early.gif");
    assert_int_not_equal(access("early.gif", F_OK), 0);
    assert_non_null(strstr(at.ed->prompt.text.text, "has not ended"));
    app_destroy(program);
}

static void a_huge_trace_is_not_called_incomplete(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    new_level(at, FP_GRID_SQUARE, 500, 500);
    editor_override_search(at->ed, fp_default_search(FP_ALGORITHM_DIJKSTRA));
    export_as(at, ".trace.json", "huge");
    assert_string_equal(at->ed->prompt.title, "Exported whole, with a warning");
    desk_close(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_export_does_not_wait_for_a_long_search),
                                       cmocka_unit_test(a_huge_trace_is_not_called_incomplete)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
