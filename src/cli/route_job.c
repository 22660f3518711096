/* Opening a file for one route, and drawing that route on its map as text. */
#include "route_job.h"

#include <formats/legend.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>
#include <level/solve.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool open_level(route_job *job, const fp_overrides *overrides, size_t *route,
                       fp_message *message) {
    fp_opened opened;
    const bool whole =
        fp_overrides_open(overrides, job->path, &opened, route, &job->query, message);
    if (whole && opened.import != NULL && *route < opened.level->route_count) {
        const fp_level_source *source = opened.level->source;
        const fp_load_options options =
            source ? source->options : fp_overrides_load_options(overrides);
        fp_legend_advise_on_start(opened.import, &options, job->query.start.cell, message);
        job->is_digit_map = source == NULL && opened.import->format == FP_IMPORT_DIGITS;
    }
    job->level = opened.level;
    opened.level = NULL;
    fp_opened_free(&opened);
    return whole;
}

static bool open_job(route_job *job, const fp_overrides *overrides, fp_message *message) {
    size_t route = 0;
    if (!open_level(job, overrides, &route, message)) {
        return false;
    }
    if (route == job->level->route_count) {
        /* The reader's warning, if there is one, may say why. */
        const fp_message warning = *message;
        fp_fail(message, "%s: the level has no route; give --start X,Y and --goal X,Y", job->path);
        if (warning.text[0] != '\0') {
            fp_message_add(message, " (%s)", warning.text);
        }
        return false;
    }
    report_warning(message);
    job->route = &job->level->routes[route];
    return fp_succeeded(fp_level_create_unit(job->level, job->route->unit, &job->unit), job->path,
                        message);
}

fp_error prepare_unit(fp_unit *unit, int32_t heading, fp_preparation **preparation) {
    fp_preparation_def def = fp_default_preparation_def();
    def.heading = heading;
    return fp_prepare(unit, &def, preparation);
}

static bool prepare_job(route_job *job, fp_message *message) {
    const fp_error error = prepare_unit(job->unit, job->query.start.heading, &job->preparation);
    job->query.preparation = job->preparation;
    return fp_succeeded(error, job->path, message);
}

exit_status run_job(const cli_arguments *arguments, route_job_fn *work) {
    route_job job = {.path = arguments->files[0]};
    fp_message message = {""};
    fp_status status = FP_STATUS_IDLE;
    const bool opened = open_job(&job, &arguments->overrides, &message) &&
                        (arguments->options[OPTION_PREPARE] == NULL || prepare_job(&job, &message));
    job.query.nearest = arguments->options[OPTION_NEAREST] != NULL;
    const bool done = opened && work(&job, arguments, &status, &message);
    fp_preparation_destroy(job.preparation);
    fp_unit_destroy(job.unit);
    fp_level_destroy(job.level);
    return done ? status_exit(status) : report_error(&message);
}

static const char SYMBOLS[] = " o*W@BXSG";
static const char *const MEANINGS[] = {
    "", "passed over", "path", "waypoint", "end of a link", "blocked", "to clear", "start", "goal"};

void mark_cells(const route_job *job, uint8_t *marks, const fp_cell *cells, size_t count,
                cell_mark mark) {
    const fp_map *map = job->level->map;
    for (size_t i = 0; i < count; i++) {
        if (fp_map_contains(map, cells[i])) {
            uint8_t *slot =
                &marks[(size_t)cells[i].y * (size_t)fp_map_width(map) + (size_t)cells[i].x];
            *slot = *slot > mark ? *slot : (uint8_t)mark;
        }
    }
}

static void mark_pose(const route_job *job, uint8_t *marks, fp_pose pose, cell_mark mark) {
    fp_cell cells[FP_MAX_SHAPE_CELLS];
    mark_cells(job, marks, cells, fp_unit_cells(job->unit, pose, cells, FP_MAX_SHAPE_CELLS), mark);
}

uint8_t *mark_path(const route_job *job, const fp_pose *poses, size_t count) {
    const fp_map *map = job->level->map;
    uint8_t *marks = calloc((size_t)fp_map_width(map), (size_t)fp_map_height(map));
    for (size_t i = 0; marks != NULL && i < count; i++) {
        mark_pose(job, marks, poses[i], MARK_SWEPT);
        mark_cells(job, marks, &poses[i].cell, 1, MARK_ANCHOR);
    }
    return marks;
}

/* Prints every `stride`th cell of a row, from `first`, `pitch` characters apart. */
static void print_line(const fp_map *map, const uint8_t *marks, int32_t y, size_t first,
                       size_t stride, size_t indent, size_t pitch) {
    char line[2 * FP_MAX_SIDE + 2];
    const size_t width = (size_t)fp_map_width(map);
    size_t length = 0;
    for (size_t x = first, column = indent; x < width; x += stride, column += pitch) {
        const size_t index = (size_t)y * width + x;
        while (length < column) {
            line[length++] = ' ';
        }
        line[length++] = (char)(marks[index] ? SYMBOLS[marks[index]] : fp_map_cells(map)[index]);
    }
    line[length++] = '\n';
    fwrite(line, 1, length, stdout);
}

/* Shifted rows are indented, and shifted columns get a line of their own. */
static void print_row(const fp_map *map, const uint8_t *marks, int32_t y) {
    const fp_grid grid = fp_map_grid(map);
    if (grid == FP_GRID_SQUARE) {
        print_line(map, marks, y, 0, 1, 0, 1);
    } else if (grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_EVEN_R) {
        print_line(map, marks, y, 0, 1, (y % 2 == 1) == (grid == FP_GRID_HEX_ODD_R), 2);
    } else {
        const size_t raised = grid == FP_GRID_HEX_EVEN_Q;
        print_line(map, marks, y, raised, 2, 2 * raised, 4);
        print_line(map, marks, y, 1 - raised, 2, 2 * (1 - raised), 4);
    }
}

void print_picture(const route_job *job, uint8_t *marks) {
    const fp_map *map = job->level->map;
    mark_pose(job, marks, job->query.start, MARK_START);
    size_t goal_count = 0;
    const fp_cell *goals = fp_route_goals(job->route, &goal_count);
    mark_cells(job, marks, goals, goal_count, MARK_GOAL);
    mark_cells(job, marks, job->route->blocked, job->route->blocked_count, MARK_BLOCKED);
    for (size_t i = 0; i < job->level->link_count; i++) {
        const fp_link *link = &job->level->links[i];
        if (fp_link_is_for(link, job->route->unit)) {
            mark_cells(job, marks, (const fp_cell[]){link->from, link->to}, 2, MARK_LINK);
        }
    }
    for (int32_t y = 0; y < fp_map_height(map); y++) {
        print_row(map, marks, y);
    }
    const size_t cells = (size_t)fp_map_width(map) * (size_t)fp_map_height(map);
    fputs("key: G goal", stdout);
    for (int mark = MARK_START; mark > MARK_NONE; mark--) {
        if (memchr(marks, mark, cells) != NULL) {
            printf(", %c %s", SYMBOLS[mark], MEANINGS[mark]);
        }
    }
    putchar('\n');
}
