/* `plan`: moves a group of routes together, with no collision, and may save the plan as text. */
#include "command.h"

#include <formats/json_output.h>
#include <formats/saving.h>
#include <formats/scenario.h>
#include <formats/trace.h>
#include <inttypes.h>
#include <level/group.h>
#include <level/message.h>
#include <math.h>
#include <platform/process.h>
#include <stdlib.h>
#include <string.h>

typedef struct plan_job {
    const cli_arguments *arguments;
    const char *path;
    int32_t count, seed;
    double seconds;
    fp_opened opened;
    const char *name; /* of the group; NULL for every route that expects a path */
    fp_group group;
    double first_ms;
} plan_job;

static bool read_options(plan_job *job, fp_message *message) {
    const char *const *options = job->arguments->options;
    const char *seconds = options[OPTION_SECONDS];
    if (seconds != NULL && !(fp_number_parse(seconds, &job->seconds) && job->seconds > 0)) {
        return fp_fail(message, "--seconds %s: must be a number above 0, such as 2.5", seconds);
    }
    const char *out = options[OPTION_OUT];
    if (out != NULL && !fp_filepath_has_extension(out, FP_PLAN_EXTENSION)) {
        return fp_fail(message, "--out %s: the name must end in " FP_PLAN_EXTENSION, out);
    }
    return read_integer(job->arguments, OPTION_ROUTE_COUNT, 1, FP_MAX_PLANNED, &job->count,
                        message) &&
           read_integer(job->arguments, OPTION_SEED, 0, INT32_MAX, &job->seed, message) &&
           (out == NULL || fp_output_may_replace(out, job->path, false, message));
}

/* Any scenario is taken for one of many agents. Without --route, --unit and --arrive are for every
 * route. */
static bool open_level(plan_job *job, fp_message *message) {
    const fp_overrides *overrides = &job->arguments->overrides;
    size_t chosen = 0;
    fp_query query;
    if (!fp_overrides_open(overrides, job->path, &job->opened, &chosen, &query, message)) {
        return false;
    }
    report_warning(message);
    fp_level *level = job->opened.level;
    if (fp_filepath_has_extension(job->path, ".scen")) {
        const int32_t moves = level->rules.moves;
        if (!fp_scenario_make_group(level)) {
            return fp_fail_memory(message, job->path);
        }
        if (fp_override_value(overrides, "moves") != NULL) {
            level->rules.moves = moves;
        }
    }
    const bool for_all = fp_override_value(overrides, "route") == NULL;
    for (size_t i = 0; for_all && i < level->route_count; i++) {
        if (fp_override_value(overrides, "unit") != NULL) {
            level->routes[i].unit = level->routes[chosen].unit;
        }
        if (fp_override_value(overrides, "arrive") != NULL) {
            level->routes[i].arrive = level->routes[chosen].arrive;
        }
    }
    return true;
}

static bool create_group(plan_job *job, fp_message *message) {
    const fp_level *level = job->opened.level;
    const char *asked = job->arguments->options[OPTION_GROUP];
    const char *first = fp_first_group(level);
    job->name = asked != NULL ? asked : first;
    fp_message cause;
    if (fp_group_create(level, job->name, job->count > 0 ? (size_t)job->count : SIZE_MAX,
                        (uint64_t)job->seed, &job->group, &cause) != FP_OK) {
        return fp_fail(message, "%s: %s", job->path, cause.text);
    }
    const size_t count = job->group.count;
    if (count == 0 && asked != NULL) {
        fp_fail(message, "%s: --group %.60s: unknown group; ", job->path, asked);
        fp_message_add(message, first ? "the first is \"%.60s\"" : "the level has none", first);
        return false;
    }
    if (count == 0) {
        return fp_fail(message, "%s: the level has no route that expects a path", job->path);
    }
    for (size_t i = 0; i < count; i++) {
        const fp_route *route = &level->routes[job->group.routes[i]];
        if (route->is_lost) {
            return fp_fail(message, "%s: route \"%.60s\": a name does not find its place",
                           job->path, route->name);
        }
    }
    return count >= (size_t)job->count ||
           fp_fail(message, "%s: --count %d: the group has only %zu %s", job->path, job->count,
                   count, count == 1 ? "route" : "routes");
}

/* Redraws one line of the terminal, and returns its length. */
static int draw_progress(const plan_job *job, double elapsed, int last_length) {
    enum { WIDTH = 24 };
    const fp_plan_summary summary = fp_plan_summarize(job->group.plan);
    fp_message line = {"["};
    for (int i = 0; i < WIDTH; i++) {
        fp_message_add(&line, "%c", i < elapsed / job->seconds * WIDTH ? '#' : '.');
    }
    if (summary.improvements > 0) {
        fp_message_add(&line, "] cost %s, lower bound %s", fp_number_format(summary.cost, 7).text,
                       fp_number_format(summary.lower_bound, 7).text);
    } else if (summary.set_up < 1) {
        fp_message_add(&line, "] setting up, %d%%", (int)(summary.set_up * 100));
    } else {
        fp_message_add(&line, "] no plan yet, %zu stuck", summary.stuck);
    }
    const int length = fprintf(stderr, "\r%-*s", last_length, line.text) - 1;
    fflush(stderr);
    return length;
}

static void advance_until_done(plan_job *job, double began) {
    const uint64_t slice = FP_PLAN_STEPS_PER_SECOND / 1000;
    const double between_draws = 0.1;
    fp_plan *plan = job->group.plan;
    double next_draw = fp_stream_is_terminal(stderr) ? between_draws : INFINITY;
    int drawn = 0;
    fp_plan_state state = FP_PLAN_SEARCHING;
    const bool improves = job->arguments->options[OPTION_FIRST] == NULL;
    for (double elapsed = 0; elapsed < job->seconds && (state == FP_PLAN_SEARCHING ||
                                                        (state == FP_PLAN_FOUND && improves));) {
        const bool has_plan = state == FP_PLAN_FOUND;
        state = (has_plan ? fp_plan_advance : fp_plan_find)(plan, slice);
        elapsed = fp_clock_seconds() - began;
        job->first_ms = has_plan ? job->first_ms : elapsed * 1000;
        if (elapsed >= next_draw) {
            drawn = draw_progress(job, elapsed, drawn);
            next_draw = elapsed + between_draws;
        }
    }
    if (drawn > 0) {
        fprintf(stderr, "\r%*s\r", drawn, "");
    }
}

/* A line a tick, as the viewers of other multi-agent solvers read it. */
static bool put_ticks(void *context, FILE *out, fp_message *message) {
    (void)message;
    const fp_group *group = context;
    const size_t ticks = fp_plan_summarize(group->plan).ticks;
    for (size_t tick = 0; tick <= ticks; tick++) {
        fprintf(out, "%zu:", tick);
        for (size_t i = 0; i < group->count; i++) {
            const fp_cell cell = fp_plan_pose(group->plan, i, tick).cell;
            fprintf(out, "(%d,%d),", cell.x, cell.y);
        }
        fputc('\n', out);
    }
    return true;
}

static const fp_route *route_of(const fp_group *group, size_t unit) {
    return &group->level->routes[group->routes[unit]];
}

/* False when out of memory. */
static bool print_paths(const fp_group *group, size_t ticks) {
    fp_pose *poses = calloc(ticks + 1, sizeof *poses);
    if (poses == NULL) {
        return false;
    }
    fputs(", \"paths\": [", stdout);
    for (size_t i = 0; i < group->count; i++) {
        for (size_t tick = 0; tick <= ticks; tick++) {
            poses[tick] = fp_plan_pose(group->plan, i, tick);
        }
        fputs(i == 0 ? "\n  " : ",\n  ", stdout);
        print_poses(poses, ticks + 1, group->level->units[route_of(group, i)->unit].turns);
    }
    fputs("\n]", stdout);
    free(poses);
    return true;
}

/* The names of the routes to blame, or else where each is stuck. */
static void print_stuck(const fp_group *group, bool names) {
    printf(", \"%s\": [", names ? "stuck" : "places");
    const char *joint = "";
    for (size_t i = 0; i < group->count; i++) {
        const fp_plan_unit unit = fp_plan_unit_at(group->plan, i);
        if (unit.stuck && names) {
            fputs(joint, stdout);
            fp_json_put_string(stdout, route_of(group, i)->name);
        } else if (unit.stuck) {
            printf("%s[%d, %d]", joint, unit.place.x, unit.place.y);
        }
        joint = unit.stuck ? ", " : joint;
    }
    putchar(']');
}

static bool print_json(const plan_job *job) {
    const fp_group *group = &job->group;
    const fp_plan_summary summary = fp_plan_summarize(group->plan);
    printf("{\"status\": \"%s\", \"steps\": %" PRIu64 ", \"summary\": ", fp_group_status(group),
           summary.steps);
    print_string(fp_group_summary(group).text);
    bool printed = true;
    if (fp_group_has_plan(group)) {
        printf(", \"cost\": %s, \"lower_bound\": %s, \"optimal\": %s, \"ticks\": %zu, "
               "\"first_ms\": %s",
               fp_cost_text(summary.cost).text, fp_cost_text(summary.lower_bound).text,
               fp_plan_status(group->plan) == FP_PLAN_OPTIMAL ? "true" : "false", summary.ticks,
               fp_number_format(job->first_ms, 5).text);
        printed = print_paths(group, summary.ticks);
    } else {
        print_stuck(group, true);
        print_stuck(group, false);
    }
    puts("}");
    return printed;
}

static void print_text(const plan_job *job) {
    enum { MOST_LISTED = 20 };
    const fp_group *group = &job->group;
    const fp_plan_summary summary = fp_plan_summarize(group->plan);
    const bool found = fp_group_has_plan(group);
    printf("status: %s\n", fp_group_status(group));
    if (found) {
        printf("cost: %s\nlower bound: %s\nfirst plan: %s ms\n", fp_cost_text(summary.cost).text,
               fp_cost_text(summary.lower_bound).text,
               fp_number_format(round(job->first_ms * 10) / 10, 9).text);
    }
    puts(fp_group_summary(group).text);
    size_t listed = 0;
    for (size_t i = 0; i < group->count; i++) {
        const fp_plan_unit unit = fp_plan_unit_at(group->plan, i);
        if (!(found || unit.stuck) || ++listed > MOST_LISTED) {
            continue;
        }
        fp_message line = {""};
        fp_message_add(&line, "%.200s: ", route_of(group, i)->name);
        if (found) {
            fp_message_add(&line, "arrives at tick %zu, cost %s, alone %s", unit.ticks,
                           fp_cost_text(unit.cost).text, fp_cost_text(unit.lone_cost).text);
        } else {
            fp_message_add(&line, "stuck at (%d, %d)", unit.place.x, unit.place.y);
        }
        printf("  %s\n", line.text);
    }
    if (listed > MOST_LISTED) {
        printf("  and %zu more; --json lists them all\n", listed - MOST_LISTED);
    }
}

static bool plan_and_print(plan_job *job, fp_message *message) {
    const double began = fp_clock_seconds();
    if (!create_group(job, message)) {
        return false;
    }
    advance_until_done(job, began);
    const bool found = fp_group_has_plan(&job->group);
    if (!found && fp_plan_status(job->group.plan) == FP_PLAN_OUT_OF_MEMORY) {
        return fp_fail_memory(message, job->path);
    }
    const char *out = job->arguments->options[OPTION_OUT];
    if (found && out != NULL && !fp_save_file(out, put_ticks, &job->group, NULL, message)) {
        return false;
    }
    if (job->arguments->options[OPTION_JSON] != NULL) {
        return print_json(job) || fp_fail_memory(message, job->path);
    }
    print_text(job);
    return true;
}

static exit_status run(const cli_arguments *arguments) {
    plan_job job = {.arguments = arguments, .path = arguments->files[0], .seconds = 1};
    fp_message message = {""};
    const bool done = read_options(&job, &message) && open_level(&job, &message) &&
                      plan_and_print(&job, &message);
    const bool found = done && fp_group_has_plan(&job.group);
    fp_group_free(&job.group);
    fp_opened_free(&job.opened);
    return !done ? report_error(&message) : found ? EXIT_YES : EXIT_NO;
}

const cli_command PLAN_COMMAND = {
    .name = "plan",
    .synopsis = "FILE [QUERY] [--json] [--group NAME] [--count N] [--seconds S] [--first]"
                "\n                    [--seed N] [--out PLAN.txt]",
    .purpose = "Move a group of routes together, with no collision.",
    .fewest_files = 1,
    .most_files = 1,
    .takes = {[OPTION_JSON] = true,
              [OPTION_GROUP] = true,
              [OPTION_ROUTE_COUNT] = true,
              [OPTION_SECONDS] = true,
              [OPTION_FIRST] = true,
              [OPTION_SEED] = true,
              [OPTION_OUT] = true},
    .takes_query = true,
    .run = run};
