/* Watching, cancelling and vetoing a save, and which files an output may replace. */
#include "scratch.h"

#include <formats/saving.h>
#include <formats/trace.h>
#include <glob.h>
#include <level/solve.h>
#include <platform/files.h>
#include <platform/tasks.h>
#include <stdlib.h>
#include <unistd.h>

static const char *const PATHS[] = {"a.json", "a.txt", "a.csv", "a.map", "a.tmx", "a.trace.json"};

static fp_level *open_field(int32_t side) {
    fp_level *level = NULL;
    assert_int_equal(fp_level_create(FP_GRID_SQUARE, side, side, &level), FP_OK);
    fp_level_add_route(level, "route")->goal = (fp_cell){side - 1, side - 1};
    return level;
}

static bool save_any(const fp_level *level, const char *path, fp_save *how, fp_message *message) {
    if (!fp_filepath_has_extension(path, FP_TRACE_EXTENSION)) {
        return fp_save_level(level, path, how, message);
    }
    fp_query query = fp_route_query(&level->routes[0]);
    query.algorithm = FP_ALGORITHM_DIJKSTRA;
    fp_unit *unit = NULL;
    const bool saved = fp_level_create_unit(level, 0, &unit) == FP_OK &&
                       fp_trace_save(unit, &query, path, how, message);
    fp_unit_destroy(unit);
    return saved;
}

static size_t count_drafts(void) {
    glob_t drafts;
    const size_t count = glob(".footpath-*", 0, NULL, &drafts) == 0 ? drafts.gl_pathc : 0;
    globfree(&drafts);
    return count;
}

typedef struct watcher {
    size_t reports, allowed;
    double share, longest_stride;
} watcher;

static bool watch(void *context, double share) {
    watcher *seen = context;
    assert_true(share >= seen->share && share <= 1);
    seen->longest_stride = fmax(seen->longest_stride, share - seen->share);
    seen->share = share;
    return seen->reports++ < seen->allowed;
}

static void progress_rises_in_small_steps_and_changes_no_byte(void **state) {
    (void)state;
    fp_level *level = open_field(120);
    for (size_t i = 0; i < COUNT(PATHS); i++) {
        watcher seen = {.allowed = SIZE_MAX};
        fp_save how = {.progress = watch, .progress_context = &seen};
        fp_message message = {""};
        assert_true(save_any(level, PATHS[i], NULL, &message));
        char *unwatched = read_text(PATHS[i]);
        assert_true(save_any(level, PATHS[i], &how, &message));
        assert_int_equal(how.outcome, message.text[0] == '\0' ? FP_SAVE_WHOLE : FP_SAVE_LOSSY);
        assert_true(seen.share == 1 && seen.longest_stride < 0.1);
        assert_file_holds(PATHS[i], unwatched);
        free(unwatched);
    }
    fp_level_destroy(level);
}

static void a_cancel_at_any_report_stops_there_and_keeps_the_old_file(void **state) {
    (void)state;
    fp_level *level = open_field(12);
    for (size_t i = 0; i < COUNT(PATHS); i++) {
        write_text(PATHS[i], "old");
        for (size_t allowed = 0;; allowed++) {
            watcher seen = {.allowed = allowed};
            fp_save how = {.progress = watch, .progress_context = &seen};
            fp_message message = {""};
            if (save_any(level, PATHS[i], &how, &message)) {
                assert_true(allowed > 10 && seen.reports == allowed);
                break;
            }
            assert_int_equal(seen.reports, allowed + 1);
            assert_int_equal(how.outcome, FP_SAVE_CANCELLED);
            assert_contains(message.text, PATHS[i]);
            assert_contains(message.text, fp_error_text(FP_ERROR_CANCELLED));
            assert_file_holds(PATHS[i], "old");
            assert_int_equal(count_drafts(), 0);
        }
    }
    fp_level_destroy(level);
}

static bool is_unchanged(void *stamp, const char *path) {
    const fp_file_stamp now = fp_file_stamp_of(path);
    return fp_file_stamps_equal(stamp, &now);
}

static bool write_at_the_last_moment(void *path, double share) {
    if (share == 1) {
        write_text(path, "somebody else's");
    }
    return true;
}

static void the_last_check_sees_a_change_during_the_save(void **state) {
    (void)state;
    fp_level *level = open_field(3);
    char path[] = "shared.txt";
    write_text(path, "old");
    fp_file_stamp stamp = fp_file_stamp_of(path);
    fp_save how = {.progress = write_at_the_last_moment,
                   .progress_context = path,
                   .last_check = is_unchanged,
                   .check_context = &stamp};
    fp_message message = {""};
    assert_false(fp_save_level(level, path, &how, &message));
    assert_int_equal(how.outcome, FP_SAVE_VETOED);
    assert_file_holds(path, "somebody else's");
    assert_int_equal(count_drafts(), 0);

    stamp = fp_file_stamp_of(path);
    how.progress = NULL;
    assert_true(fp_save_level(level, path, &how, &message));
    assert_int_equal(how.outcome, FP_SAVE_LOSSY);
    assert_false(fp_save_level(level, "other.TRACE.json", &how, &message));
    assert_int_equal(how.outcome, FP_SAVE_FAILED);
    assert_false(fp_file_exists("other.TRACE.json"));
    fp_level_destroy(level);
}

static void a_huge_trace_is_whole(void **state) {
    (void)state;
    fp_level *level = open_field(450);
    fp_save how = {0};
    fp_message message = {""};
    assert_true(save_any(level, "huge.trace.json", &how, &message));
    assert_int_equal(how.outcome, FP_SAVE_HUGE);
    assert_contains(message.text, "huge");
    fp_level_destroy(level);
}

static void save_as_task(fp_task *task, void *level) {
    fp_save how = {.progress = fp_task_progress, .progress_context = task};
    fp_message message = {""};
    fp_save_level(level, "task.json", &how, &message);
}

static void a_sliced_save_that_is_destroyed_half_way_leaves_nothing(void **state) {
    (void)state;
    fp_level *level = open_field(200);
    fp_task *task = fp_task_start(FP_TASK_SLICED, save_as_task, level);
    while (fp_task_share(task) < 0.5) {
        assert_false(fp_task_wait(task, 0));
    }
    assert_int_equal(count_drafts(), 1);
    fp_task_destroy(task);
    assert_int_equal(count_drafts(), 0);
    assert_false(fp_file_exists("task.json"));
    fp_level_destroy(level);
}

typedef enum allowed { NEVER, WITH_FORCE, ALWAYS } allowed;

static allowed when_replaced(const char *path, const char *input) {
    fp_message message = {""};
    if (fp_output_may_replace(path, input, false, &message)) {
        return ALWAYS;
    }
    assert_contains(message.text, path);
    return fp_output_may_replace(path, input, true, &message) ? WITH_FORCE : NEVER;
}

static void an_output_replaces_its_own_kind_and_never_a_map(void **state) {
    (void)state;
    static const struct {
        const char *path, *text;
        allowed when;
    } FILES[] = {{"empty.png", "", ALWAYS},
                 {"a.trace.json", FP_TRACE_OPENING, ALWAYS},
                 {"a.csv", FP_STEPS_OPENING, ALWAYS},
                 {"a.png", "\x89PNG " FP_PICTURE_COMMENT, ALWAYS},
                 {"a.gif", "GIF89a " FP_PICTURE_COMMENT, ALWAYS},
                 {"a.svg", FP_SVG_OPENING, ALWAYS},
                 {"b.trace.json", "{\"events\": []}", WITH_FORCE},
                 {"b.gif", "GIF89a", NEVER},
                 {"b.svg", "<svg/>", WITH_FORCE},
                 {"c.trace.json", "{\"footpath\": 1, \"map\": [", NEVER},
                 {"c.csv", "12,7\n3", NEVER},
                 {"c.png", "\x89PNG", NEVER}};
    assert_int_equal(when_replaced("none.png", NULL), ALWAYS);
    for (size_t i = 0; i < COUNT(FILES); i++) {
        write_text(FILES[i].path, FILES[i].text);
        assert_int_equal(when_replaced(FILES[i].path, "other.json"), FILES[i].when);
        assert_int_equal(when_replaced(FILES[i].path, FILES[i].path), NEVER);
    }
}

static void a_symlink_does_not_hide_a_map(void **state) {
    (void)state;
    write_text("yard.tmx", "<map/>");
    write_text("shot.png", FP_PICTURE_COMMENT);
    assert_int_equal(symlink("yard.tmx", "yard.svg"), 0);
    assert_int_equal(symlink("shot.png", "same.png"), 0);
    assert_int_equal(when_replaced("yard.svg", NULL), NEVER);
    assert_int_equal(when_replaced("same.png", "shot.png"), NEVER);
}

static void the_proposed_name_is_free_and_of_the_same_format(void **state) {
    (void)state;
    write_text("town-2.tmx", "");
    assert_string_equal(fp_unused_path("town.tmx").text, "town-3.tmx");
    assert_string_equal(fp_unused_path("a.b/c.Trace.json").text, "a.b/c-2.Trace.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(progress_rises_in_small_steps_and_changes_no_byte),
        cmocka_unit_test(a_cancel_at_any_report_stops_there_and_keeps_the_old_file),
        cmocka_unit_test(the_last_check_sees_a_change_during_the_save),
        cmocka_unit_test(a_huge_trace_is_whole),
        cmocka_unit_test(a_sliced_save_that_is_destroyed_half_way_leaves_nothing),
        cmocka_unit_test(an_output_replaces_its_own_kind_and_never_a_map),
        cmocka_unit_test(a_symlink_does_not_hide_a_map),
        cmocka_unit_test(the_proposed_name_is_free_and_of_the_same_format),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
