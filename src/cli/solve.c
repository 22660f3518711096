#include "solve.h"

#include "shared/overwrite.h"
#include "shared/picture.h"
#include "shared/report.h"

#include <formats/digit_map.h>
#include <formats/steps.h>
#include <formats/trace.h>
#include <inttypes.h>
#include <level/message.h>
#include <level/solve.h>
#include <platform/paths.h>
#include <stdio.h>
#include <stdlib.h>

static void print_json(const route_job *job, const fp_search *search, const fp_pose *path,
                       size_t length) {
    printf("{\"status\": \"%s\", \"expanded\": %" PRIu64, status_word(fp_search_status(search)),
           fp_search_expanded(search));
    if (fp_search_status(search) == FP_STATUS_FOUND) {
        printf(", \"cost\": %s, \"path\": ", fp_cost_text(fp_search_cost(search)).text);
        print_poses(path, length, fp_unit_definition(job->unit)->turns);
    }
    puts("}");
}

static bool print_text(const route_job *job, const fp_search *search, const fp_pose *path,
                       size_t length) {
    uint8_t *marks = mark_path(job, path, length);
    if (marks == NULL) {
        return false;
    }
    printf("status: %s\n", status_word(fp_search_status(search)));
    if (fp_search_status(search) == FP_STATUS_FOUND) {
        printf("cost: %s\n", fp_cost_text(fp_search_cost(search)).text);
    }
    printf("expanded: %" PRIu64 "\n", fp_search_expanded(search));
    if (fp_is_digit_map(job->path)) {
        fp_digit_map_put(stdout, job->level, job->route, marks, ' ');
    } else {
        print_picture(job, marks);
    }
    free(marks);
    return true;
}

/* False when out of memory. */
static bool print_answer(const route_job *job, const fp_search *search, bool json) {
    const size_t length = fp_search_path(search, NULL, 0);
    fp_pose *path = calloc(length + 1, sizeof *path);
    if (path == NULL) {
        return false;
    }
    fp_search_path(search, path, length);
    if (json) {
        print_json(job, search, path, length);
    }
    const bool printed = json || print_text(job, search, path, length);
    free(path);
    return printed;
}

/* A file that records the search. */
typedef struct search_file {
    cli_option option;
    const char *name, *extension;
    bool (*save)(const fp_unit *unit, const fp_query *query, const char *path, fp_save *save,
                 fp_message *message);
} search_file;

static const search_file FILES[] = {{OPTION_TRACE, "trace", FP_TRACE_EXTENSION, fp_trace_save},
                                    {OPTION_STEPS, "steps", FP_STEPS_EXTENSION, fp_steps_save}};

enum { FILE_COUNT = sizeof FILES / sizeof *FILES };

/* Asking for the extension keeps a mistyped name from replacing a level. */
static bool may_save_files(const cli_arguments *arguments, fp_message *message) {
    for (const search_file *file = FILES; file < FILES + FILE_COUNT; file++) {
        const char *path = arguments->options[file->option];
        if (path != NULL && !fp_path_has_extension(path, file->extension)) {
            return fp_fail(message, "--%s %s: the name must end in %s", file->name, path,
                           file->extension);
        }
        if (path != NULL && !may_overwrite(arguments, path, NULL, message)) {
            return false;
        }
    }
    return true;
}

static bool save_files(const route_job *job, const cli_arguments *arguments, fp_message *message) {
    for (const search_file *file = FILES; file < FILES + FILE_COUNT; file++) {
        const char *path = arguments->options[file->option];
        if (path != NULL && !file->save(job->unit, &job->query, path, NULL, message)) {
            return false;
        }
        report_warning(message);
    }
    return true;
}

static bool solve(const route_job *job, const cli_arguments *arguments, fp_status *status,
                  fp_message *message) {
    fp_search *search = NULL;
    const bool done = may_save_files(arguments, message) &&
                      fp_succeeded(fp_search_create(&search), job->path, message) &&
                      fp_succeeded(fp_search_run(search, job->unit, &job->query, NULL, NULL),
                                   job->path, message) &&
                      save_files(job, arguments, message) &&
                      (print_answer(job, search, arguments->options[OPTION_JSON] != NULL) ||
                       fp_fail_memory(message, job->path));
    if (done) {
        *status = fp_search_status(search);
    }
    fp_search_destroy(search);
    return done;
}

static exit_status run(const cli_arguments *arguments) {
    return run_job(arguments, solve);
}

const cli_command SOLVE_COMMAND = {
    .name = "solve",
    .synopsis = "FILE [QUERY] [--json] [--trace OUT.trace.json] [--steps OUT.csv] [--force]",
    .purpose = "Find the cheapest path, and draw it.",
    .fewest_files = 1,
    .most_files = 1,
    .takes =
        {[OPTION_JSON] = true, [OPTION_TRACE] = true, [OPTION_STEPS] = true, [OPTION_FORCE] = true},
    .takes_query = true,
    .run = run};
