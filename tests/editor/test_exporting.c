/* Pictures asked for in the window, where a search may still be running. */
#include "desk.h"

#include "app.h"

#include <string.h>
#include <unistd.h>

static void export_as(desk *at, const char *extension, const char *name) {
    filing_browse(at->ed, extension);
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
    at.ed->panes[0].settings.algorithm = FP_ALGORITHM_DIJKSTRA;

    export_as(&at, ".png", "early.png");
    assert_int_equal(access("early.png", F_OK), 0);
    assert_false(playback_is_whole(at.ed));

    export_as(&at, ".gif", "early.gif");
    assert_int_not_equal(access("early.gif", F_OK), 0);
    assert_non_null(strstr(at.ed->asking.text.text, "has not ended"));
    app_destroy(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_export_does_not_wait_for_a_long_search)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
