/* `bench`: times a scenario's queries, on threads that share one map and one unit, and compares
 * their costs with the published lengths. */
#include "route_job.h"

#include <errno.h>
#include <formats/scenario.h>
#include <level/message.h>
#include <level/solve.h>
#include <platform/files.h>
#include <platform/process.h>
#include <platform/tasks.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 256 };

typedef struct timed_trial {
    fp_query query;
    /* The rest is filled in. */
    fp_status status;
    double cost;
    uint64_t expanded;
    double seconds; /* search and path */
} timed_trial;

typedef struct total_timing {
    double prepare_seconds; /* the unit, its preparation, and a first query for each thread */
    double wall_seconds;    /* all the trials */
    size_t prepared_bytes;  /* 0 without a preparation */
} total_timing;

enum { BAR_WIDTH = 40, FIRST_PATH_CAPACITY = 1 << 14 };
static const double BAR_INTERVAL = 0.1;

typedef struct trial_queue {
    const fp_unit *unit;
    timed_trial *trials;
    size_t count;
    atomic_size_t next;
} trial_queue;

typedef struct trial_worker {
    trial_queue *queue;
    fp_search *search;
    fp_pose *path;
    size_t capacity;
    bool draws_bar;
    fp_error error;
} trial_worker;

static void draw_bar(size_t done, size_t count) {
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '#', done * BAR_WIDTH / count);
    fprintf(stderr, "\r[%-*s] %zu of %zu", BAR_WIDTH, bar, done, count);
}

static fp_error reserve_path(trial_worker *worker, size_t capacity) {
    fp_pose *path = realloc(worker->path, capacity * sizeof *path);
    if (path == NULL) {
        return FP_ERROR_MEMORY;
    }
    worker->path = path;
    worker->capacity = capacity;
    return FP_OK;
}

static fp_error run_trial(trial_worker *worker, timed_trial *trial) {
    const double start = fp_clock_seconds();
    fp_error error = fp_search_run(worker->search, worker->queue->unit, &trial->query, NULL, NULL);
    size_t length = 0;
    while (error == FP_OK && (length = fp_search_path(worker->search, worker->path,
                                                      worker->capacity)) > worker->capacity) {
        error = reserve_path(worker, 2 * length);
    }
    trial->seconds = fp_clock_seconds() - start;
    trial->status = fp_search_status(worker->search);
    trial->cost = fp_search_cost(worker->search);
    trial->expanded = fp_search_expanded(worker->search);
    return error;
}

static void work(fp_task *task, void *context) {
    (void)task;
    trial_worker *worker = context;
    trial_queue *queue = worker->queue;
    double drawn = 0;
    for (size_t i = 0; worker->error == FP_OK && (i = queue->next++) < queue->count;) {
        if (worker->draws_bar && fp_clock_seconds() - drawn > BAR_INTERVAL) {
            draw_bar(i, queue->count);
            drawn = fp_clock_seconds();
        }
        worker->error = run_trial(worker, &queue->trials[i]);
    }
    if (worker->draws_bar) {
        fputs("\r\033[K", stderr);
    }
}

/* A search allocates its memory in its first query, which should not count as a trial. */
static fp_error warm_up(trial_worker *worker) {
    fp_error error = fp_search_create(&worker->search);
    if (error == FP_OK) {
        error = fp_search_begin(worker->search, worker->queue->unit, &worker->queue->trials->query);
    }
    if (error == FP_OK) {
        fp_search_advance(worker->search, 1);
        error = reserve_path(worker, FIRST_PATH_CAPACITY);
    }
    return error;
}

/* The calling thread is the first worker. Returns 0, or the errno of a thread that did not start.
 */
static int run_workers(trial_worker *workers, size_t threads) {
    fp_task *tasks[MOST_THREADS] = {NULL};
    int error = 0;
    for (size_t i = 1; i < threads && error == 0; i++) {
        tasks[i] = fp_task_start(FP_TASK_THREAD, work, &workers[i]);
        error = tasks[i] == NULL ? errno : 0;
    }
    if (error == 0) {
        work(NULL, &workers[0]);
    } else {
        workers->queue->next = workers->queue->count;
    }
    /* The job does not look for cancellation, so this waits for its last trial. */
    for (size_t i = 1; i < threads; i++) {
        fp_task_destroy(tasks[i]);
    }
    return error;
}

/* There is at least one trial. Draws a progress bar if standard error is a terminal. `path` is for
 * the message. */
static bool time_trials(const fp_level *level, size_t unit, bool prepares, timed_trial *trials,
                        size_t count, size_t threads, total_timing *timing, const char *path,
                        fp_message *message) {
    const double start = fp_clock_seconds();
    fp_unit *made = NULL;
    fp_preparation *preparation = NULL;
    fp_error error = fp_level_create_unit(level, unit, &made);
    if (error == FP_OK && prepares) {
        error = prepare_unit(made, trials->query.start.heading, &preparation);
    }
    for (size_t i = 0; i < count; i++) {
        trials[i].query.preparation = preparation;
    }
    trial_queue queue = {.unit = made, .trials = trials, .count = count};
    trial_worker workers[MOST_THREADS] = {
        {.queue = &queue, .draws_bar = fp_stream_is_terminal(stderr)}};
    for (size_t i = 0; error == FP_OK && i < threads; i++) {
        workers[i].queue = &queue;
        error = warm_up(&workers[i]);
    }
    const double ready = fp_clock_seconds();
    const int thread_error = error == FP_OK ? run_workers(workers, threads) : 0;
    *timing = (total_timing){.prepare_seconds = ready - start,
                             .wall_seconds = fp_clock_seconds() - ready,
                             .prepared_bytes =
                                 preparation == NULL ? 0 : fp_preparation_bytes(preparation)};
    for (size_t i = 0; i < threads; i++) {
        error = error == FP_OK ? workers[i].error : error;
        fp_search_destroy(workers[i].search);
        free(workers[i].path);
    }
    fp_preparation_destroy(preparation);
    fp_unit_destroy(made);
    if (thread_error != 0) {
        return fp_fail(message, "%s: cannot start %zu threads: %s", path, threads,
                       strerror(thread_error));
    }
    return fp_succeeded(error, path, message);
}

enum { MOST_MISMATCHES_SHOWN = 5 };

typedef struct bench_run {
    const cli_arguments *arguments;
    const char *path;
    int32_t threads, limit;
    fp_level *level;
    size_t route; /* the one that the overrides were written into */
    fp_query query;
    size_t count;
    timed_trial *trials;
    total_timing timing;
} bench_run;

static bool is_given(const bench_run *bench, const char *override) {
    return fp_override_value(&bench->arguments->overrides, override) != NULL;
}

/* The queries are evenly spaced through the file, from its first. */
static const fp_route *route_of(const bench_run *bench, size_t trial) {
    const uint64_t spaced = (uint64_t)trial * bench->level->route_count / bench->count;
    return &bench->level->routes[is_given(bench, "route") ? bench->route : spaced];
}

static size_t unit_of(const bench_run *bench) {
    return bench->level->routes[bench->route].unit;
}

static bool open_bench(bench_run *bench, fp_message *message) {
    const fp_overrides *overrides = &bench->arguments->overrides;
    const fp_load_options options = fp_overrides_load_options(overrides);
    if (!fp_filepath_has_extension(bench->path, ".scen")) {
        fp_fail(message, "%s: bench takes a Moving AI scenario, whose name ends in .scen",
                bench->path);
        return false;
    }
    return read_integer(bench->arguments, OPTION_THREADS, 1, MOST_THREADS, &bench->threads,
                        message) &&
           read_integer(bench->arguments, OPTION_LIMIT, 1, INT32_MAX, &bench->limit, message) &&
           fp_scenario_load(bench->path, bench->arguments->options[OPTION_MAP], &options,
                            &bench->level, message) &&
           fp_overrides_apply(overrides, bench->path, bench->level, NULL, &bench->route,
                              &bench->query, message);
}

static bool run_trials(bench_run *bench, fp_message *message) {
    const size_t limit = is_given(bench, "route") ? 1 : (size_t)bench->limit;
    bench->count = bench->level->route_count < limit ? bench->level->route_count : limit;
    bench->trials = calloc(bench->count + 1, sizeof *bench->trials);
    if (bench->trials == NULL) {
        return fp_fail_memory(message, bench->path);
    }
    for (size_t i = 0; i < bench->count; i++) {
        fp_query *query = &bench->trials[i].query;
        *query = bench->query;
        query->start = is_given(bench, "start") ? query->start : route_of(bench, i)->start;
        query->goal = is_given(bench, "goal") ? query->goal : route_of(bench, i)->goal;
    }
    report_warning(message);
    return time_trials(bench->level, unit_of(bench),
                       bench->arguments->options[OPTION_PREPARE] != NULL, bench->trials,
                       bench->count, (size_t)bench->threads, &bench->timing, bench->path, message);
}

typedef struct bench_totals {
    const char *difference; /* why lengths were not compared; NULL if they were */
    size_t found, mismatches;
    double mean_us, mean_expanded;
} bench_totals;

static bool is_mismatch(const bench_run *bench, size_t trial) {
    return !fp_scenario_agrees(route_of(bench, trial), bench->trials[trial].status,
                               bench->trials[trial].cost);
}

static bench_totals add_up(const bench_run *bench) {
    bench_totals totals = {.difference =
                               is_given(bench, "start") || is_given(bench, "goal")
                                   ? "the published lengths are for other starts or goals"
                                   : fp_scenario_difference(bench->level, unit_of(bench))};
    for (size_t i = 0; i < bench->count; i++) {
        totals.found += bench->trials[i].status == FP_STATUS_FOUND;
        totals.mismatches += totals.difference == NULL && is_mismatch(bench, i);
        totals.mean_us += bench->trials[i].seconds * 1e6;
        totals.mean_expanded += (double)bench->trials[i].expanded;
    }
    totals.mean_us /= (double)bench->count;
    totals.mean_expanded /= (double)bench->count;
    return totals;
}

static void print_json(const bench_run *bench, const bench_totals *totals) {
    printf("{\"queries\": %zu, \"found\": %zu, \"mismatches\": ", bench->count, totals->found);
    if (totals->difference == NULL) {
        printf("%zu", totals->mismatches);
    } else {
        printf("null, \"not_compared\": \"%s\"", totals->difference);
    }
    printf(", \"mean_us\": %.3f, \"mean_expanded\": %.3f, \"prepare_ms\": %.4f, \"threads\": %d, "
           "\"wall_ms\": %.4f",
           totals->mean_us, totals->mean_expanded, bench->timing.prepare_seconds * 1e3,
           bench->threads, bench->timing.wall_seconds * 1e3);
    if (bench->timing.prepared_bytes > 0) {
        printf(", \"prepared_bytes\": %zu", bench->timing.prepared_bytes);
    }
    puts("}");
}

static void print_mismatches(const bench_run *bench) {
    for (size_t i = 0, shown = 0; i < bench->count && shown < MOST_MISMATCHES_SHOWN; i++) {
        if (is_mismatch(bench, i)) {
            const timed_trial *trial = &bench->trials[i];
            printf("  query %s: %s, published %s\n", route_of(bench, i)->name,
                   trial->status == FP_STATUS_FOUND ? fp_cost_text(trial->cost).text
                                                    : status_word(trial->status),
                   fp_cost_text(fp_scenario_length(route_of(bench, i))).text);
            shown++;
        }
    }
}

static void print_text(const bench_run *bench, const bench_totals *totals) {
    printf("queries: %zu, %zu with a path\n", bench->count, totals->found);
    if (totals->difference == NULL) {
        printf("mismatches: %zu\n", totals->mismatches);
        print_mismatches(bench);
    } else {
        printf("mismatches: not compared, as %s\n", totals->difference);
    }
    printf("mean time: %.1f us\nmean expanded: %.1f\nprepare: %.3f ms\n", totals->mean_us,
           totals->mean_expanded, bench->timing.prepare_seconds * 1e3);
    if (bench->timing.prepared_bytes > 0) {
        printf("preparation: %zu bytes\n", bench->timing.prepared_bytes);
    }
    printf("in all: %.1f ms on %d thread%s\n", bench->timing.wall_seconds * 1e3, bench->threads,
           bench->threads == 1 ? "" : "s");
}

static exit_status report(const bench_run *bench) {
    const bench_totals totals = add_up(bench);
    if (bench->arguments->options[OPTION_JSON] != NULL) {
        print_json(bench, &totals);
    } else {
        print_text(bench, &totals);
    }
    return totals.mismatches == 0 ? EXIT_YES : EXIT_NO;
}

static exit_status run(const cli_arguments *arguments) {
    bench_run bench = {
        .arguments = arguments, .path = arguments->files[0], .threads = 1, .limit = INT32_MAX};
    fp_message message = {""};
    const exit_status status = open_bench(&bench, &message) && run_trials(&bench, &message)
                                   ? report(&bench)
                                   : report_error(&message);
    free(bench.trials);
    fp_level_destroy(bench.level);
    return status;
}

const cli_command BENCH_COMMAND = {
    .name = "bench",
    .synopsis = "FILE.scen [--map FILE] [QUERY] [--threads N] [--limit N] [--json]"
                "\n                     [--prepare]",
    .purpose = "Time a scenario's queries, or N evenly spaced ones, and compare their lengths.",
    .fewest_files = 1,
    .most_files = 1,
    .takes = {[OPTION_JSON] = true,
              [OPTION_MAP] = true,
              [OPTION_THREADS] = true,
              [OPTION_LIMIT] = true,
              [OPTION_PREPARE] = true},
    .takes_query = true,
    .run = run};
