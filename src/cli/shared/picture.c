#include "picture.h"

#include <level/links.h>
#include <level/places.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
