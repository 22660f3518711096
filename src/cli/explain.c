/* `explain`: says why a route has no path, and which cells and edges to clear. */
#include "route_job.h"

#include <level/message.h>
#include <level/summary.h>
#include <stdio.h>
#include <stdlib.h>

/* Each as the cell that cannot be left, and the one beyond. */
static void print_edges(const route_job *job, const fp_edge_list *list) {
    putchar('[');
    for (size_t i = 0; i < list->count; i++) {
        const fp_edge edge = list->edges[i];
        const fp_cell beyond =
            fp_grid_neighbour(fp_map_grid(job->level->map), edge.cell, edge.side);
        printf("%s[[%d, %d], [%d, %d]]", i == 0 ? "" : ", ", edge.cell.x, edge.cell.y, beyond.x,
               beyond.y);
    }
    putchar(']');
}

static void print_json(const route_job *job, const fp_explanation *explanation) {
    const bool turns = fp_unit_definition(job->unit)->turns;
    printf("{\"status\": \"%s\", \"summary\": ", status_word(explanation->status));
    print_string(fp_summary(job->level, job->route, explanation).text);
    printf(", \"largest\": %s, \"clear\": ",
           explanation->largest < 0 ? "null" : fp_number_format(explanation->largest, 17).text);
    if (explanation->repairable || explanation->status == FP_STATUS_FOUND) {
        print_cells(&explanation->clear);
        fputs(", \"clear_edges\": ", stdout);
        print_edges(job, &explanation->clear_edges);
    } else {
        fputs("null, \"clear_edges\": null", stdout);
    }
    fputs(", \"blockers\": ", stdout);
    print_cells(&explanation->blockers);
    fputs(", \"blocking_edges\": ", stdout);
    print_edges(job, &explanation->blocking_edges);
    fputs(", \"gap\": ", stdout);
    if (explanation->has_gap) {
        print_poses((const fp_pose[]){explanation->gap_from, explanation->gap_to}, 2, turns);
    } else {
        fputs("null", stdout);
    }
    fputs(", \"nearest_path\": ", stdout);
    print_poses(explanation->nearest_path, explanation->nearest_length, turns);
    printf(", \"cause\": \"%s\", \"culprits\": ", fp_word(FP_WORDS_CAUSE, (int)explanation->cause));
    print_cells(&explanation->culprits);
    puts("}");
}

static void print_list(const char *label, const fp_cell_list *list) {
    if (list->count > 0) {
        printf("%s: ", label);
        print_cells(list);
        putchar('\n');
    }
}

static size_t count_reachable(const fp_map *map, const uint8_t *reachable) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)fp_map_width(map) * (size_t)fp_map_height(map); i++) {
        count += reachable[i];
    }
    return count;
}

/* False when out of memory. */
static bool print_text(const route_job *job, const fp_explanation *explanation) {
    uint8_t *marks = mark_path(job, explanation->nearest_path, explanation->nearest_length);
    if (marks == NULL) {
        return false;
    }
    printf("status: %s\n%s\n", status_word(explanation->status),
           fp_summary(job->level, job->route, explanation).text);
    print_list("in the way", &explanation->blockers);
    print_list("clear", &explanation->clear);
    if (explanation->clear_edges.count > 0) {
        fputs("clear edges: ", stdout);
        print_edges(job, &explanation->clear_edges);
        putchar('\n');
    }
    if (explanation->nearest_length > 0) {
        const fp_cell nearest = explanation->nearest_path[explanation->nearest_length - 1].cell;
        printf("reachable: %zu cells, of which [%d, %d] is nearest the goal\n",
               count_reachable(job->level->map, explanation->reachable), nearest.x, nearest.y);
    }
    if (explanation->status != FP_STATUS_FOUND) {
        mark_cells(job, marks, explanation->clear.cells, explanation->clear.count, MARK_CLEAR);
        print_picture(job, marks, explanation->clear_edges);
    }
    free(marks);
    return true;
}

static bool explain(const route_job *job, const cli_arguments *arguments, fp_status *status,
                    fp_message *message) {
    fp_explanation explanation;
    if (!fp_succeeded(fp_explain(job->unit, &job->query, NULL, NULL, &explanation), job->path,
                      message)) {
        return false;
    }
    const bool json = arguments->options[OPTION_JSON] != NULL;
    if (json) {
        print_json(job, &explanation);
    }
    const bool printed = json || print_text(job, &explanation);
    *status = explanation.status;
    fp_explanation_free(&explanation);
    return printed || fp_fail_memory(message, job->path);
}

static exit_status run(const cli_arguments *arguments) {
    return run_job(arguments, explain);
}

const cli_command EXPLAIN_COMMAND = {.name = "explain",
                                     .synopsis = "FILE [QUERY] [--json]",
                                     .purpose =
                                         "Say why the unit cannot get through, and what to clear.",
                                     .fewest_files = 1,
                                     .most_files = 1,
                                     .takes = {[OPTION_JSON] = true},
                                     .takes_query = true,
                                     .run = run};
