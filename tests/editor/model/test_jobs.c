/* Long work shows its progress and can be cancelled. Every task here is sliced, as with no threads,
 * so a test decides how far it gets. */
#include "app.h"
#include "commands.h"
#include "desk.h"
#include "editor.h"
#include "edits/generators.h"
#include "files/saving.h"
#include "state/state.h"
#include "tools/pointer.h"
#include "tools/tools.h"

#include <level/route.h>

#include <stdlib.h>

typedef struct bench {
    desk at;
    app *program;
} bench;

static void start(bench *set, int32_t side) {
    fp_message message = {""};
    *set = (bench){0};
    set->program = app_create(&(host){.data_folder = PROJECT_DIR,
                                      .board = desk_clipboard(&set->at),
                                      .task_mode = FP_TASK_SLICED,
                                      .shows_every_job = true},
                              &message);
    assert_non_null(set->program);
    set->at.ed = app_editor(set->program);
    app_resize(set->program, 960, 540, 1);
    new_level(&set->at, FP_GRID_SQUARE, side, side);
    editor_override_search(set->at.ed, fp_default_search(FP_ALGORITHM_DIJKSTRA));
    editor_finish_work(set->at.ed);
}

static void press_key(const bench *set, int key) {
    app_handle(set->program, &(input){.kind = INPUT_KEY, .key = key});
}

static void cancel_half_way(const bench *set) {
    editor *ed = set->at.ed;
    while (ed->job.task != NULL && fp_task_share(ed->job.task) <= 0.5) {
        editor_tick(ed, 0, 0);
    }
    assert_non_null(ed->job.task);
    press_key(set, 'e');
    assert_ptr_not_equal(ed->chosen_tool, &erase_tool);
    press_key(set, KEY_ESCAPE);
    editor_finish_work(ed);
    assert_contains(ed->notice.text.text, "Cancelled");
    assert_int_equal(ed->prompt.kind, PROMPT_NONE);
}

static bool count_entry(void *context, const char *name) {
    (void)name;
    return ++*(size_t *)context > 0;
}

static void a_cancelled_write_leaves_no_file(void **state) {
    (void)state;
    static const char *const names[] = {"out/a.json",       "out/a.tmx", "out/a.map", "out/a.txt",
                                        "out/a.trace.json", "out/a.png", "out/a.gif", "out/a.svg"};
    bench set;
    start(&set, 200);
    assert_int_equal(fp_folder_make("out"), FP_IO_OK);
    for (size_t i = 0; i < COUNT(names); i++) {
        size_t entries = 0;
        request_write(set.at.ed, names[i], true);
        cancel_half_way(&set);
        assert_int_equal(fp_folder_list("out", count_entry, &entries), FP_IO_OK);
        assert_int_equal(entries, 0);
    }
    request_write(set.at.ed, names[0], true);
    editor_finish_work(set.at.ed);
    assert_true(fp_file_exists(names[0]));
    app_destroy(set.program);
}

static void a_cancelled_fill_or_generator_leaves_the_map_as_it_was(void **state) {
    (void)state;
    bench set;
    start(&set, 400);
    editor *ed = set.at.ed;
    for (size_t i = 0; generator_at(i) != NULL; i++) {
        const command generate = command_named(ed, generator_at(i)->name);
        command_run(ed, &generate);
        cancel_half_way(&set);
        assert_int_equal(wall_count(&set.at), 0);
    }
    press_key(&set, 'f');
    editor_point(
        ed, 0,
        &(input){.kind = INPUT_PRESS, .x = ed->camera.width / 2.0, .y = ed->camera.height / 2.0});
    cancel_half_way(&set);
    assert_int_equal(wall_count(&set.at), 0);
    assert_false(editor_is_unsaved(ed));
    app_destroy(set.program);
}

static void the_analysis_needs_no_thread(void **state) {
    (void)state;
    bench set;
    start(&set, 300);
    editor *ed = set.at.ed;
    drag(&set.at, 150, -1, 150, 300);
    while (editor_tick(ed, 0, 0) == 0) {
    }
    assert_int_equal(ed->analysis.diagnosed.why.clear.count, 1);
    assert_int_equal(ed->analysis.routes[0].state, ROUTE_FAILS);
    app_destroy(set.program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cancelled_write_leaves_no_file),
        cmocka_unit_test(a_cancelled_fill_or_generator_leaves_the_map_as_it_was),
        cmocka_unit_test(the_analysis_needs_no_thread),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
