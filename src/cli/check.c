#include "job.h"
#include "report.h"
#include <formats/json_string.h>
#include <level/message.h>
#include <level/summary.h>

#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Verdict {
    fp_status status;
    double cost;
    char *failure; /* why the route does not hold; NULL if it does */
} Verdict;

typedef struct Tally {
    bool json;
    size_t routes, failures, bad_files;
} Tally;

static fp_error word_failure(const fp_level *level, const fp_route *route, const fp_unit *unit,
                             Verdict *verdict) {
    fp_message text = {""};
    if (verdict->status == FP_STATUS_FOUND) {
        fp_message_add(&text, "The %.80s has a path of cost %s, but the route ",
                       level->units[route->unit].name, cost_text(verdict->cost).text);
        if (route->expect == FP_EXPECT_NO_PATH) {
            fp_message_add(&text, "expects no path.");
        } else {
            fp_message_add(&text, "allows at most %s.", cost_text(route->max_cost).text);
        }
    } else {
        const fp_query query = fp_route_query(route);
        fp_explanation explanation;
        const fp_error error = fp_explain(unit, &query, NULL, NULL, &explanation);
        if (error != FP_OK) {
            return error;
        }
        text = fp_summary(level, route, &explanation);
        fp_explanation_free(&explanation);
    }
    verdict->failure = fp_string_copy(text.text);
    return verdict->failure == NULL ? FP_ERROR_MEMORY : FP_OK;
}

static fp_error judge_route(const fp_level *level, const fp_route *route, const fp_unit *unit,
                            fp_search *search, Verdict *verdict) {
    const fp_query query = fp_route_query(route);
    const fp_error error = search_whole(search, unit, &query);
    if (error != FP_OK) {
        return error;
    }
    verdict->status = fp_search_status(search);
    verdict->cost = fp_search_cost(search);
    return fp_route_holds(route, verdict->status, verdict->cost)
               ? FP_OK
               : word_failure(level, route, unit, verdict);
}

/* Unit by unit, so that each is prepared once and only one is held at a time. */
static fp_error judge_level(const fp_level *level, Verdict *verdicts) {
    fp_search *search = NULL;
    fp_error error = fp_search_create(&search);
    for (size_t index = 0; error == FP_OK && index < level->unit_count; index++) {
        fp_unit *unit = NULL;
        for (size_t i = 0; error == FP_OK && i < level->route_count; i++) {
            if (level->routes[i].unit != index) {
                continue;
            }
            error = unit == NULL ? prepare_unit(level, index, &unit) : FP_OK;
            if (error == FP_OK) {
                error = judge_route(level, &level->routes[i], unit, search, &verdicts[i]);
            }
        }
        fp_unit_destroy(unit);
    }
    fp_search_destroy(search);
    return error;
}

static void print_json(const char *path, const fp_route *route, const Verdict *verdict,
                       bool first) {
    printf("%s\n  {\"file\": ", first ? "" : ",");
    print_string(path);
    fputs(", \"name\": ", stdout);
    fp_json_put_string(stdout, route->name);
    printf(", \"ok\": %s, \"status\": \"%s\"", verdict->failure == NULL ? "true" : "false",
           status_word(verdict->status));
    if (verdict->status == FP_STATUS_FOUND) {
        printf(", \"cost\": %s", cost_text(verdict->cost).text);
    }
    if (verdict->failure != NULL) {
        fputs(", \"summary\": ", stdout);
        print_string(verdict->failure);
    }
    putchar('}');
}

static void print_text(const char *path, const fp_route *route, const Verdict *verdict) {
    fp_message line = {""};
    fp_message_add(&line, "%s: %.200s: %s", path, route->name, status_word(verdict->status));
    if (verdict->status == FP_STATUS_FOUND) {
        fp_message_add(&line, ", cost %s", cost_text(verdict->cost).text);
    }
    if (verdict->failure == NULL) {
        printf("ok    %s\n", line.text);
    } else {
        printf("FAIL  %s\n      %s\n", line.text, verdict->failure);
    }
}

static fp_error check_level(const char *path, const fp_level *level, Tally *tally) {
    Verdict *verdicts = calloc(level->route_count + 1, sizeof *verdicts);
    if (verdicts == NULL) {
        return FP_ERROR_MEMORY;
    }
    const fp_error error = judge_level(level, verdicts);
    for (size_t i = 0; error == FP_OK && i < level->route_count; i++) {
        if (tally->json) {
            print_json(path, &level->routes[i], &verdicts[i], tally->routes == 0);
        } else {
            print_text(path, &level->routes[i], &verdicts[i]);
        }
        tally->routes++;
        tally->failures += verdicts[i].failure != NULL;
    }
    for (size_t i = 0; i < level->route_count; i++) {
        free(verdicts[i].failure);
    }
    free(verdicts);
    return error;
}

static bool check_file(const char *path, const fp_overrides *overrides, Tally *tally,
                       fp_message *message) {
    fp_level *level = NULL;
    size_t route = 0;
    fp_query query;
    if (!fp_overrides_load(overrides, path, &level, &route, &query, message)) {
        return false;
    }
    if (level->route_count == 0 && message->text[0] == '\0') {
        fp_message_add(message, "%s: the level has no routes to check", path);
    }
    report_warning(message);
    const bool checked = fp_succeeded(check_level(path, level, tally), path, message);
    fp_level_destroy(level);
    return checked;
}

static ExitStatus run(const Arguments *arguments) {
    Tally tally = {.json = arguments->options[OPTION_JSON] != NULL};
    fputs(tally.json ? "{\"routes\": [" : "", stdout);
    for (size_t i = 0; i < arguments->file_count; i++) {
        fp_message message = {""};
        if (!check_file(arguments->files[i], &arguments->overrides, &tally, &message)) {
            report_error(&message);
            tally.bad_files++;
        }
    }
    if (tally.json) {
        printf("\n], \"failures\": %zu, \"bad_files\": %zu}\n", tally.failures, tally.bad_files);
    } else if (tally.routes > 0) {
        printf("%zu of %zu routes hold\n", tally.routes - tally.failures, tally.routes);
    }
    return tally.bad_files > 0 ? EXIT_BAD_INPUT : tally.failures > 0 ? EXIT_NO : EXIT_YES;
}

const Command CHECK_COMMAND = {.name = "check",
                               .synopsis = "FILE... [--json]",
                               .purpose = "Hold every route to its \"expect\" and \"max_cost\".",
                               .fewest_files = 1,
                               .most_files = SIZE_MAX,
                               .takes = {[OPTION_JSON] = true},
                               .run = run};
