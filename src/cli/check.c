#include "check.h"

#include "shared/report.h"

#include <formats/json_string.h>
#include <level/check.h>
#include <level/message.h>
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct route_result {
    fp_verdict verdict;
    char *failure; /* why the route does not hold; NULL if it does */
} route_result;

typedef struct check_tally {
    bool json;
    size_t routes, failures, bad_files;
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

static void print_json(const char *path, const fp_route *route, const route_result *result,
                       bool first) {
    printf("%s\n  {\"file\": ", first ? "" : ",");
    print_string(path);
    fputs(", \"name\": ", stdout);
    fp_json_put_string(stdout, route->name);
    printf(", \"ok\": %s, \"status\": \"%s\"", result->failure == NULL ? "true" : "false",
           status_word(result->verdict.status));
    if (result->verdict.status == FP_STATUS_FOUND) {
        printf(", \"cost\": %s", fp_cost_text(result->verdict.cost).text);
    }
    if (result->failure != NULL) {
        fputs(", \"summary\": ", stdout);
        print_string(result->failure);
    }
    putchar('}');
}

static void print_text(const char *path, const fp_route *route, const route_result *result) {
    fp_message line = {""};
    fp_message_add(&line, "%s: %.200s: %s", path, route->name,
                   fp_verdict_words(&result->verdict).text);
    if (result->failure == NULL) {
        printf("ok    %s\n", line.text);
    } else {
        printf("FAIL  %s\n      %s\n", line.text, result->failure);
    }
}

static fp_error check_level(const char *path, const fp_level *level, check_tally *tally) {
    route_result *results = calloc(level->route_count + 1, sizeof *results);
    if (results == NULL) {
        return FP_ERROR_MEMORY;
    }
    const fp_error error = check_routes(level, results);
    for (size_t i = 0; error == FP_OK && i < level->route_count; i++) {
        if (tally->json) {
            print_json(path, &level->routes[i], &results[i], tally->routes == 0);
        } else {
            print_text(path, &level->routes[i], &results[i]);
        }
        tally->routes++;
        tally->failures += results[i].failure != NULL;
    }
    for (size_t i = 0; i < level->route_count; i++) {
        free(results[i].failure);
    }
    free(results);
    return error;
}

static bool check_file(const char *path, const fp_overrides *overrides, check_tally *tally,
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

static exit_status run(const cli_arguments *arguments) {
    check_tally tally = {.json = arguments->options[OPTION_JSON] != NULL};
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

const cli_command CHECK_COMMAND = {
    .name = "check",
    .synopsis = "FILE... [--json]",
    .purpose = "Hold every route to its \"expect\", \"min_cost\" and \"max_cost\".",
    .fewest_files = 1,
    .most_files = SIZE_MAX,
    .takes = {[OPTION_JSON] = true},
    .run = run};
