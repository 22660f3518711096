/* `check`: holds every route of some files and folders to what it expects, and each group to having
 * a plan. Whatever leaves that in doubt fails too: a warning, a file that cannot be read, or
 * finding no route at all. */
#include "route_job.h"

#include <formats/format.h>
#include <formats/json_output.h>
#include <level/group.h>
#include <level/message.h>
#include <level/solve.h>
#include <platform/files.h>
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct route_result {
    fp_verdict verdict;
    char *failure;     /* why the route does not hold; NULL if it does */
    const char *plan;  /* how its group's plan ended; NULL if it is in none */
    size_t group_size; /* for the first route of a group; otherwise 0 */
} route_result;

typedef struct check_tally {
    const fp_overrides *overrides;
    bool json, strict;
    size_t routes, failures;
    size_t bad_files, warned_files, routeless_files, other_files;
    size_t failed_files; /* that opened, but fail whatever their routes do */
    /* A map in a folder needs no routes, and no legend, if it is the source of a level that has
     * them. That is known only at the end, so such maps are deferred until then. */
    fp_file_list deferred, sources;
    /* Every level of each project that was met, as the file's name, a slash, its number and its
     * name. Those with the role "checked" have had routes tried in them. */
    fp_file_list levels;
    size_t unchecked_levels;
    const char *level; /* the one being checked, of a source that asks for every level; or NULL */
} check_tally;

static fp_error check_route(fp_checker *checker, const fp_route *route, route_result *result) {
    fp_message reason;
    const fp_error error = fp_check_route(checker, route, &result->verdict, &reason);
    if (error != FP_OK || result->verdict.holds) {
        return error;
    }
    result->failure = fp_string_copy(reason.text);
    return result->failure == NULL ? FP_ERROR_MEMORY : FP_OK;
}

/* Unit by unit, so that each is prepared once. */
static fp_error check_routes(const fp_level *level, route_result *results) {
    fp_checker checker = {.level = level};
    fp_error error = FP_OK;
    for (size_t unit = 0; unit < level->unit_count; unit++) {
        for (size_t i = 0; error == FP_OK && i < level->route_count; i++) {
            if (level->routes[i].unit == unit) {
                error = check_route(&checker, &level->routes[i], &results[i]);
            }
        }
    }
    fp_checker_free(&checker);
    return error;
}

/* Without a plan, the routes to blame fail, or all of them if none is. */
static fp_error check_group(const fp_level *level, const char *name, route_result *results,
                            fp_message *cause) {
    fp_group group;
    fp_error error = fp_group_create(level, name, SIZE_MAX, 0, &group, cause);
    if (error != FP_OK) {
        return error;
    }
    error = fp_group_check(&group, NULL, NULL);
    const bool found = fp_group_has_plan(&group);
    const bool blames_all = fp_plan_summarize(group.plan).stuck == 0;
    const fp_message summary = fp_group_summary(&group);
    results[group.routes[0]].group_size = group.count;
    for (size_t i = 0; error == FP_OK && i < group.count; i++) {
        route_result *result = &results[group.routes[i]];
        result->plan = fp_group_status(&group);
        if (!found && result->failure == NULL &&
            (blames_all || fp_plan_unit_at(group.plan, i).stuck)) {
            result->failure = fp_string_copy(summary.text);
            error = result->failure == NULL ? FP_ERROR_MEMORY : FP_OK;
        }
    }
    fp_group_free(&group);
    return error;
}

static bool check_groups(const char *path, const fp_level *level, route_result *results,
                         fp_message *message) {
    for (size_t i = 0; i < level->route_count; i++) {
        const char *name = level->routes[i].group;
        fp_message cause = {"out of memory"};
        if (name != NULL && results[i].plan == NULL &&
            check_group(level, name, results, &cause) != FP_OK) {
            return fp_fail(message, "%s: group \"%.60s\": %s", path, name, cause.text);
        }
    }
    return true;
}

static void print_json(const check_tally *tally, const char *path, const fp_route *route,
                       const route_result *result) {
    printf("%s\n  {\"file\": ", tally->routes == 0 ? "" : ",");
    print_string(path);
    if (tally->level != NULL) {
        fputs(", \"level\": ", stdout);
        print_string(tally->level);
    }
    fputs(", \"name\": ", stdout);
    fp_json_put_string(stdout, route->name);
    printf(", \"ok\": %s, \"status\": \"%s\"", result->failure == NULL ? "true" : "false",
           status_word(result->verdict.status));
    if (result->verdict.status == FP_STATUS_FOUND) {
        printf(", \"cost\": %s", fp_cost_text(result->verdict.cost).text);
    }
    if (route->group != NULL) {
        fp_json_put_text(stdout, ", ", "group", route->group);
        fp_json_put_text(stdout, ", ", "plan", result->plan);
    }
    if (result->failure != NULL) {
        fputs(", \"summary\": ", stdout);
        print_string(result->failure);
    }
    putchar('}');
}

/* False when out of memory. */
static bool print_text(const char *path, fp_level *level, const fp_route *route,
                       const route_result *result) {
    fp_message line = {""};
    if (result->group_size > 0) {
        fp_message_add(&line, "%s: group \"%.200s\" of %zu: %s", path, route->group,
                       result->group_size, result->plan);
        printf("%s  %s\n", strcmp(result->plan, "found") == 0 ? "ok  " : "FAIL", line.text);
        line.text[0] = '\0';
    }
    fp_message_add(&line, "%s: %.200s: %s", path, route->name,
                   fp_verdict_words(&result->verdict).text);
    if (result->failure == NULL) {
        printf("ok    %s\n", line.text);
    } else {
        printf("FAIL  %s\n      %s\n", line.text, result->failure);
    }
    return !result->verdict.has_edge ||
           print_round_edge(&(route_job){.level = level, .route = route}, result->verdict.edge);
}

static fp_message place_of(const check_tally *tally, const char *path) {
    fp_message place = {""};
    fp_message_add(&place, "%s%s%.100s", path, tally->level ? ": " : "",
                   tally->level ? tally->level : "");
    return place;
}

static bool check_level(const char *path, fp_level *level, check_tally *tally,
                        fp_message *message) {
    route_result *results = calloc(level->route_count + 1, sizeof *results);
    if (results == NULL) {
        return fp_fail_memory(message, path);
    }
    bool whole = fp_succeeded(check_routes(level, results), path, message) &&
                 check_groups(path, level, results, message);
    for (size_t i = 0; whole && i < level->route_count; i++) {
        if (tally->json) {
            print_json(tally, path, &level->routes[i], &results[i]);
        } else if (!print_text(place_of(tally, path).text, level, &level->routes[i], &results[i])) {
            whole = fp_fail_memory(message, path);
        }
        tally->routes++;
        tally->failures += results[i].failure != NULL;
    }
    for (size_t i = 0; i < level->route_count; i++) {
        free(results[i].failure);
    }
    free(results);
    return whole;
}

static void count_bad_file(check_tally *tally, const fp_message *error) {
    report_error(error);
    tally->bad_files++;
}

static void fail_file(check_tally *tally, const char *path, const char *cause) {
    fp_message line = {""};
    fp_message_add(&line, "%s: %s", path, cause);
    if (!tally->json) {
        printf("FAIL  %s\n", line.text);
    }
    tally->failed_files++;
}

/* A warning means that the file may not say what its author meant, so its routes prove nothing. */
static void judge_file(check_tally *tally, const char *path, bool has_routes, fp_message *warning) {
    if (warning->text[0] != '\0') {
        report_warning(warning);
        tally->warned_files++;
        fail_file(tally, path, "it has a warning");
    } else if (!has_routes && tally->strict) {
        fail_file(tally, path, "--strict: it has no routes");
    } else if (!has_routes && !tally->json) {
        fp_message line = {""};
        fp_message_add(&line, "%s: it has no routes", path);
        printf("skip  %s\n", line.text);
    }
    tally->routeless_files += !has_routes;
}

static bool note_sources(check_tally *tally, const char *path, const fp_file_list *files) {
    for (size_t i = 0; i < files->count; i++) {
        const fp_listed_file *file = &files->items[i];
        if (strcmp(file->role, "map") == 0 && strcmp(file->path, path) != 0 &&
            !fp_file_list_add(&tally->sources, file->path, file->role, &file->stamp)) {
            return false;
        }
    }
    return true;
}

static bool note_level(check_tally *tally, const fp_import *import, size_t index) {
    fp_message key = {""};
    fp_message_add(&key, "%.800s/level %zu, \"%.100s\",", fp_filepath_name(import->path), index + 1,
                   import->level_names[index]);
    const fp_file_stamp stamp = fp_file_stamp_of(import->path);
    fp_file_list *levels = &tally->levels;
    size_t at = 0;
    while (at < levels->count && (strcmp(levels->items[at].path, key.text) != 0 ||
                                  !fp_file_stamps_equal(&levels->items[at].stamp, &stamp))) {
        at++;
    }
    if (at == levels->count && !fp_file_list_add(levels, key.text, "", &stamp)) {
        return false;
    }
    if (index == import->level_index) {
        levels->items[at].role = "checked";
    }
    return true;
}

static bool note_levels(check_tally *tally, const fp_import *import) {
    bool whole = true;
    for (size_t i = 0; import != NULL && import->level_count > 1 && i < import->level_count; i++) {
        whole &=
            (import->is_one_of_all && i != import->level_index) || note_level(tally, import, i);
    }
    return whole;
}

/* Routes that hold in one level of a project say nothing of the others. */
static void report_unchecked_levels(check_tally *tally) {
    for (size_t i = 0; i < tally->levels.count; i++) {
        char *key = tally->levels.items[i].path;
        char *level = strchr(key, '/');
        if (tally->levels.items[i].role[0] != '\0' || level == NULL) {
            continue;
        }
        *level++ = '\0';
        fp_message line = {""};
        fp_message_add(&line, "%s is not checked; \"level\": \"*\" in a source checks every level",
                       level);
        tally->unchecked_levels++;
        if (tally->strict) {
            fail_file(tally, key, line.text);
        } else if (!tally->json) {
            const fp_message cause = line;
            fp_fail(&line, "%s: %s", key, cause.text);
            printf("skip  %s\n", line.text);
        }
    }
}

/* With `may_defer`, a file that yields no route is left for later: nothing is printed, and the
 * result is false. If it asks for every level of a project, `level_count` gets how many those are.
 */
static bool check_opening(check_tally *tally, const fp_overrides *overrides, const char *path,
                          bool may_defer, size_t *level_count) {
    fp_message message = {""};
    fp_opened opened;
    size_t route = 0;
    fp_query query;
    bool whole = fp_overrides_open(overrides, path, &opened, &route, &query, &message);
    whole = (note_sources(tally, path, &opened.files) || fp_fail_memory(&message, path)) && whole;
    const bool has_routes = whole && opened.level->route_count > 0;
    const bool is_deferred = may_defer && !has_routes;
    const fp_import *import = opened.import;
    fp_message level = {""};
    if (import != NULL && import->is_one_of_all) {
        *level_count = import->level_count;
        fp_message_add(&level, "%s", import->level_names[import->level_index]);
        tally->level = level.text;
    }
    if (has_routes && !note_levels(tally, import)) {
        whole = fp_fail_memory(&message, path);
    }
    fp_import_destroy(opened.import);
    opened.import = NULL;
    if (whole && !is_deferred) {
        judge_file(tally, place_of(tally, path).text, has_routes, &message);
        whole = check_level(path, opened.level, tally, &message);
    }
    if (!whole && !is_deferred) {
        count_bad_file(tally, &message);
    }
    tally->level = NULL;
    fp_opened_free(&opened);
    return !is_deferred;
}

static bool check_file(check_tally *tally, const char *path, bool may_defer) {
    size_t level_count = 1;
    const size_t bad = tally->bad_files;
    const size_t failed = tally->failed_files;
    const size_t warned = tally->warned_files;
    if (!check_opening(tally, tally->overrides, path, may_defer, &level_count)) {
        return false;
    }
    for (size_t number = 2; number <= level_count; number++) {
        char level[32];
        snprintf(level, sizeof level, "*%zu", number);
        const fp_overrides overrides = fp_overrides_with_level(tally->overrides, level);
        check_opening(tally, &overrides, path, false, &level_count);
    }
    /* The file counts once, however many of its levels fail. */
    tally->bad_files = bad + (tally->bad_files > bad);
    tally->failed_files = failed + (tally->failed_files > failed && tally->bad_files == bad);
    tally->warned_files = warned + (tally->warned_files > warned);
    return true;
}

static void check_found_file(check_tally *tally, const char *path) {
    const fp_file_stamp stamp = fp_file_stamp_of(path);
    if (!fp_file_is_map(path)) {
        tally->other_files++;
    } else if (!check_file(tally, path, true) &&
               !fp_file_list_add(&tally->deferred, path, "map", &stamp)) {
        check_file(tally, path, false);
    }
}

/* `pending` is a stack, with the next name on top. `seen` has the folders that were listed. */
typedef struct walk_state {
    fp_file_list pending, seen;
    const char *folder;
    fp_io_error error;
} walk_state;

static bool push_entry(void *context, const char *name) {
    walk_state *state = context;
    fp_filepath path;
    if (!fp_filepath_join(&path, state->folder, name)) {
        state->error = FP_IO_LONG_PATH;
    } else if (name[0] != '.') {
        const fp_file_stamp stamp = fp_file_stamp_of(path.text);
        state->error =
            fp_file_list_add(&state->pending, path.text, "", &stamp) ? FP_IO_OK : FP_IO_MEMORY;
    }
    return state->error == FP_IO_OK;
}

static int by_name_descending(const void *left, const void *right) {
    const fp_listed_file *first = left;
    const fp_listed_file *second = right;
    return strcmp(second->path, first->path);
}

static void push_folder(check_tally *tally, walk_state *state, const char *folder) {
    const fp_file_stamp stamp = fp_file_stamp_of(folder);
    const size_t below = state->pending.count;
    if (fp_file_list_has(&state->seen, &stamp)) {
        return;
    }
    state->folder = folder;
    state->error = FP_IO_OK;
    const fp_io_error error = fp_file_list_add(&state->seen, folder, "", &stamp)
                                  ? fp_folder_list(folder, push_entry, state)
                                  : FP_IO_MEMORY;
    if (error != FP_IO_OK || state->error != FP_IO_OK) {
        fp_message message;
        fp_fail(&message, "%s: cannot list: %s", folder,
                fp_io_error_text(error != FP_IO_OK ? error : state->error));
        count_bad_file(tally, &message);
    }
    if (state->pending.count > below) {
        qsort(state->pending.items + below, state->pending.count - below, sizeof(fp_listed_file),
              by_name_descending);
    }
}

/* In the order of the names' bytes. Leaves out names that begin with a dot, pipes and devices, and
 * a folder that a symlink leads to for the second time. */
static void check_folder(check_tally *tally, const char *folder) {
    walk_state state = {0};
    push_folder(tally, &state, folder);
    while (state.pending.count > 0) {
        const fp_listed_file entry = state.pending.items[--state.pending.count];
        if (entry.stamp.kind == FP_FILE_FOLDER) {
            push_folder(tally, &state, entry.path);
        } else if (entry.stamp.kind != FP_FILE_OTHER) {
            check_found_file(tally, entry.path);
        }
        free(entry.path);
    }
    fp_file_list_free(&state.pending);
    fp_file_list_free(&state.seen);
}

static void print_totals(const check_tally *tally) {
    if (tally->json) {
        printf("\n], \"failures\": %zu, \"bad_files\": %zu, \"warned_files\": %zu, "
               "\"routeless_files\": %zu, \"other_files\": %zu, \"unchecked_levels\": %zu}\n",
               tally->failures, tally->bad_files, tally->warned_files, tally->routeless_files,
               tally->other_files, tally->unchecked_levels);
        return;
    }
    if (tally->other_files > 0) {
        printf("passed over %zu %s\n", tally->other_files,
               tally->other_files == 1 ? "file that is not a map" : "files that are not maps");
    }
    if (tally->routes > 0) {
        printf("%zu of %zu routes hold", tally->routes - tally->failures, tally->routes);
        const size_t files = tally->failed_files + tally->bad_files;
        if (files > 0) {
            printf("; %zu %s", files, files == 1 ? "file fails" : "files fail");
        }
        putchar('\n');
    } else if (tally->bad_files == 0) {
        puts("nothing was checked: no routes were found");
    }
}

static exit_status run(const cli_arguments *arguments) {
    fp_overrides overrides = arguments->overrides;
    overrides.legend_may_be_unused =
        arguments->file_count > 1 || fp_folder_exists(arguments->files[0]);
    check_tally tally = {.overrides = &overrides,
                         .json = arguments->options[OPTION_JSON] != NULL,
                         .strict = arguments->options[OPTION_STRICT] != NULL};
    fputs(tally.json ? "{\"routes\": [" : "", stdout);
    for (size_t i = 0; i < arguments->file_count; i++) {
        if (fp_folder_exists(arguments->files[i])) {
            check_folder(&tally, arguments->files[i]);
        } else {
            check_file(&tally, arguments->files[i], false);
        }
    }
    for (size_t i = 0; i < tally.deferred.count; i++) {
        if (!fp_file_list_has(&tally.sources, &tally.deferred.items[i].stamp)) {
            check_file(&tally, tally.deferred.items[i].path, false);
        }
    }
    report_unchecked_levels(&tally);
    fp_file_list_free(&tally.levels);
    fp_file_list_free(&tally.deferred);
    fp_file_list_free(&tally.sources);
    print_totals(&tally);
    const bool fails = tally.failures > 0 || tally.failed_files > 0 || tally.routes == 0;
    return tally.bad_files > 0 ? EXIT_BAD_INPUT : fails ? EXIT_NO : EXIT_YES;
}

const cli_command CHECK_COMMAND = {
    .name = "check",
    .synopsis = "FILE-OR-FOLDER... [LEGEND] [--json] [--strict]",
    .purpose = "Hold every route to what it expects, and plan each group. --strict also fails a "
               "map\n      with no routes.",
    .fewest_files = 1,
    .most_files = SIZE_MAX,
    .takes = {[OPTION_JSON] = true, [OPTION_STRICT] = true},
    .run = run};
