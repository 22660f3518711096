/* `solve`: finds one route's path, draws it, and may save the search as a trace or a table. */
#include "route_job.h"

#include <footpath/algorithm.h>
#include <formats/saving.h>
#include <formats/trace.h>
#include <inttypes.h>
#include <level/message.h>
#include <level/solve.h>
#include <level/words.h>
#include <platform/files.h>
#include <stdio.h>
#include <stdlib.h>

/* The path, found or partial, and what the options ask about it. */
typedef struct solved_path {
    const fp_search *search;
    fp_pose *poses;
    fp_move *moves;
    size_t length;
    size_t *stops;
    size_t stop_count;
    bool smoothed;
    fp_waypoints waypoints;
} solved_path;

static int32_t distance_left(const solved_path *path) {
    return fp_search_distance(path->search, path->poses[path->length - 1]);
}

static bool has_rounds(const route_job *job, const solved_path *path) {
    return path->length > 0 && fp_unit_definition(job->unit)->points > 0;
}

static const char *picked_word(const fp_search *search) {
    return fp_word(FP_WORDS_ALGORITHM, (int)fp_search_algorithm(search));
}

static void print_json(const route_job *job, const solved_path *path) {
    const fp_search *search = path->search;
    const bool turns = fp_unit_definition(job->unit)->turns;
    printf("{\"status\": \"%s\", \"expanded\": %" PRIu64, status_word(fp_search_status(search)),
           fp_search_expanded(search));
    if (job->query.algorithm == FP_ALGORITHM_FASTEST) {
        printf(", \"picked\": \"%s\"", picked_word(search));
    }
    if (fp_search_is_partial(search)) {
        printf(", \"partial\": true, \"distance\": %d", distance_left(path));
    }
    if (path->length > 0) {
        printf(", \"cost\": %s, \"path\": ", fp_cost_text(fp_search_cost(search)).text);
        print_poses(path->poses, path->length, turns);
    }
    if (has_rounds(job, path)) {
        fputs(", \"stops\": [", stdout);
        for (size_t i = 0; i < path->stop_count; i++) {
            printf("%s%zu", i == 0 ? "" : ", ", path->stops[i]);
        }
        putchar(']');
    }
    if (path->smoothed) {
        fputs(", \"waypoints\": ", stdout);
        print_poses(path->waypoints.poses, path->waypoints.count, turns);
        printf(", \"length\": %s", fp_cost_text(path->waypoints.length).text);
    }
    puts("}");
}

/* What the picture cannot show. */
static void print_details(const route_job *job, const solved_path *path) {
    if (fp_search_is_partial(path->search)) {
        const fp_cell end = path->poses[path->length - 1].cell;
        printf("partial: the path ends at [%d, %d], at distance %d from the goal\n", end.x, end.y,
               distance_left(path));
    }
    if (has_rounds(job, path)) {
        printf("rounds: %zu", path->stop_count + 1);
        for (size_t i = 0; i < path->stop_count; i++) {
            const fp_cell stop = path->poses[path->stops[i]].cell;
            printf("%s [%d, %d]", i == 0 ? "\nstops:" : ",", stop.x, stop.y);
        }
        putchar('\n');
    }
    for (size_t i = 1; i < path->length; i++) {
        const fp_move_kind kind = path->moves[i].kind;
        if (kind == FP_MOVE_LINK || kind == FP_MOVE_REVERSE) {
            const fp_cell from = path->poses[i - 1].cell;
            while (kind == FP_MOVE_REVERSE && i + 1 < path->length &&
                   path->moves[i + 1].kind == kind) {
                i++;
            }
            const fp_cell to = path->poses[i].cell;
            printf("%s: [%d, %d] to [%d, %d]\n", kind == FP_MOVE_LINK ? "link" : "reverse", from.x,
                   from.y, to.x, to.y);
        }
    }
    if (path->smoothed) {
        fputs("waypoints: ", stdout);
        print_poses(path->waypoints.poses, path->waypoints.count,
                    fp_unit_definition(job->unit)->turns);
        printf("\nlength: %s\n", fp_cost_text(path->waypoints.length).text);
    }
}

static bool print_text(const route_job *job, const solved_path *path) {
    uint8_t *marks = mark_path(job, path->poses, path->length);
    if (marks == NULL) {
        return false;
    }
    for (size_t i = 0; i < path->waypoints.count; i++) {
        mark_cells(job, marks, &path->waypoints.poses[i].cell, 1, MARK_WAYPOINT);
    }
    for (size_t i = 0; i < path->stop_count; i++) {
        mark_cells(job, marks, &path->poses[path->stops[i]].cell, 1, MARK_STOP);
    }
    printf("status: %s\n", status_word(fp_search_status(path->search)));
    if (path->length > 0) {
        printf("cost: %s\n", fp_cost_text(fp_search_cost(path->search)).text);
    }
    printf("expanded: %" PRIu64 "\n", fp_search_expanded(path->search));
    if (job->query.algorithm == FP_ALGORITHM_FASTEST) {
        printf("picked: %s\n", picked_word(path->search));
    }
    print_details(job, path);
    if (job->is_digit_map) {
        fp_digit_map_put(stdout, job->level, job->route, marks, ' ');
    } else {
        print_picture(job, marks, (fp_edge_list){0});
    }
    free(marks);
    return true;
}

/* False when out of memory. */
static bool print_answer(const route_job *job, fp_search *search, const cli_arguments *arguments) {
    const size_t length = fp_search_path(search, NULL, 0);
    solved_path path = {.search = search,
                        .poses = calloc(length + 1, sizeof *path.poses),
                        .moves = calloc(length + 1, sizeof *path.moves),
                        .length = length,
                        .stops = calloc(length + 1, sizeof *path.stops),
                        .smoothed =
                            length > 0 && (arguments->options[OPTION_SMOOTH] != NULL ||
                                           fp_algorithm_describe(job->query.algorithm)->slides)};
    bool printed = path.poses != NULL && path.moves != NULL && path.stops != NULL &&
                   (!path.smoothed || fp_search_smooth(search, &path.waypoints) == FP_OK);
    if (printed) {
        fp_search_path(search, path.poses, length);
        fp_search_moves(search, path.moves, length);
        path.stop_count = fp_search_stops(search, path.stops, length);
        if (arguments->options[OPTION_JSON] != NULL) {
            print_json(job, &path);
        } else {
            printed = print_text(job, &path);
        }
    }
    free(path.poses);
    free(path.moves);
    free(path.stops);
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
        if (path != NULL && !fp_filepath_has_extension(path, file->extension)) {
            return fp_fail(message, "--%s %s: the name must end in %s", file->name, path,
                           file->extension);
        }
        if (path != NULL &&
            !fp_output_may_replace(path, arguments->files[0],
                                   arguments->options[OPTION_FORCE] != NULL, message)) {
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
                      (print_answer(job, search, arguments) || fp_fail_memory(message, job->path));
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
    .synopsis = "FILE [QUERY] [--json] [--trace OUT.trace.json] [--steps OUT.csv] [--force]"
                "\n                     [--nearest] [--smooth] [--prepare]",
    .purpose = "Find the cheapest path, and draw it.",
    .fewest_files = 1,
    .most_files = 1,
    .takes = {[OPTION_JSON] = true,
              [OPTION_TRACE] = true,
              [OPTION_STEPS] = true,
              [OPTION_NEAREST] = true,
              [OPTION_SMOOTH] = true,
              [OPTION_PREPARE] = true,
              [OPTION_FORCE] = true},
    .takes_query = true,
    .run = run};
