/* Opening a file for one route, and drawing that route on its map as text. */
#include "route_job.h"

#include <engine/boxes.h>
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

static const char SYMBOLS[] = " $!o*WRA@BXSG";
static const char *const MEANINGS[] = {
    "",          "costs extra",   "halts",   "passed over", "path",  "waypoint", "end of a round",
    "pass only", "end of a link", "blocked", "to clear",    "start", "goal"};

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

/* A picture that is being printed. */
typedef struct picture {
    const fp_level *level;
    fp_unit_def def;
    const uint8_t *marks;
    cell_box window;
    fp_edge_list to_clear;
    /* What has been drawn, for the key. */
    bool has_mark[MARK_GOAL + 1], has_kind[FP_KINDS], has_shut, has_one_way;
} picture;

static char cell_symbol(picture *drawn, fp_cell cell) {
    const fp_map *map = drawn->level->map;
    const size_t index = (size_t)cell.y * (size_t)fp_map_width(map) + (size_t)cell.x;
    const uint8_t mark = drawn->marks[index];
    drawn->has_mark[mark] = true;
    return (char)(mark != MARK_NONE ? SYMBOLS[mark] : fp_map_cells(map)[index]);
}

/* Prints every `stride`th cell of a row, from `first`, `pitch` characters apart. */
static void print_line(picture *drawn, fp_cell first, int32_t stride, size_t indent, size_t pitch) {
    char line[2 * FP_MAX_SIDE + 2];
    size_t length = 0;
    for (size_t column = indent; first.x <= drawn->window.right;
         first.x += stride, column += pitch) {
        while (length < column) {
            line[length++] = ' ';
        }
        line[length++] = cell_symbol(drawn, first);
    }
    line[length++] = '\n';
    fwrite(line, 1, length, stdout);
}

/* Shifted rows are indented, and shifted columns get a line of their own. */
static void print_row(picture *drawn, int32_t y) {
    const fp_grid grid = fp_map_grid(drawn->level->map);
    if (grid == FP_GRID_SQUARE) {
        print_line(drawn, (fp_cell){0, y}, 1, 0, 1);
    } else if (grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_EVEN_R) {
        print_line(drawn, (fp_cell){0, y}, 1, (y % 2 == 1) == (grid == FP_GRID_HEX_ODD_R), 2);
    } else {
        const int32_t raised = grid == FP_GRID_HEX_EVEN_Q;
        print_line(drawn, (fp_cell){raised, y}, 2, 2 * (size_t)raised, 4);
        print_line(drawn, (fp_cell){1 - raised, y}, 2, 2 * (size_t)(1 - raised), 4);
    }
}

/* With edges, cells are four columns and two lines apart, and an edge goes half way between two. */
typedef struct text_line {
    int32_t number, length;
    char text[4 * FP_MAX_SIDE + 4];
} text_line;

/* The column and line of a cell. */
static fp_cell place_of(const picture *drawn, fp_cell cell) {
    const fp_grid grid = fp_map_grid(drawn->level->map);
    const bool row_shifted = grid == (cell.y % 2 == 1 ? FP_GRID_HEX_ODD_R : FP_GRID_HEX_EVEN_R);
    const bool column_shifted = grid == (cell.x % 2 == 1 ? FP_GRID_HEX_ODD_Q : FP_GRID_HEX_EVEN_Q);
    return (fp_cell){4 * (cell.x - drawn->window.left) + 2 * row_shifted + 1,
                     2 * (cell.y - drawn->window.top) + column_shifted};
}

static void put_symbol(text_line *line, int32_t column, int32_t number, char symbol) {
    if (number != line->number || column < 0) {
        return;
    }
    while (line->length <= column) {
        line->text[line->length++] = ' ';
    }
    line->text[column] = symbol;
}

/* `across` leads from one cell to the other, and `middle` is half way. */
static void put_fence(text_line *line, fp_grid grid, fp_cell middle, fp_cell across) {
    if (across.x == 0) {
        for (int32_t x = middle.x - 1; x <= middle.x + 1; x++) {
            put_symbol(line, x, middle.y, grid == FP_GRID_SQUARE ? '-' : '_');
        }
    } else {
        const char *slant = across.y == 0 ? "|" : (across.x > 0) == (across.y > 0) ? "/" : "\\";
        put_symbol(line, middle.x, middle.y, *slant);
    }
    for (int32_t end = -1; grid == FP_GRID_SQUARE && end <= 1; end += 2) {
        put_symbol(line, middle.x + end * across.y, middle.y + end * across.x / 4, '+');
    }
}

/* `mark` is drawn in place of the edge, unless it is 0. */
static void put_edge(picture *drawn, text_line *line, fp_edge edge, char mark) {
    const fp_map *map = drawn->level->map;
    const fp_grid grid = fp_map_grid(map);
    const fp_cell beyond = fp_grid_neighbour(grid, edge.cell, edge.side);
    if (!box_holds(drawn->window, edge.cell) || !box_holds(drawn->window, beyond)) {
        return;
    }
    const fp_cell from = place_of(drawn, edge.cell);
    const fp_cell to = place_of(drawn, beyond);
    const fp_cell middle = {(from.x + to.x) / 2, (from.y + to.y + 1) / 2};
    if (mark != 0 || abs(middle.y - line->number) > 1) {
        put_symbol(line, middle.x, middle.y, mark);
        return;
    }
    const fp_crossing out = fp_edge_crossing(map, &drawn->def, edge.cell, edge.side);
    const fp_crossing back =
        fp_edge_crossing(map, &drawn->def, beyond, fp_grid_opposite(grid, edge.side));
    const bool leads_out = out.state == FP_CROSSING_OPEN;
    const uint8_t kind = out.kind != FP_NO_EDGE ? out.kind : back.kind;
    if (leads_out != (back.state == FP_CROSSING_OPEN)) {
        const bool is_level = abs(to.x - from.x) == 4;
        const bool onward = (is_level ? to.x > from.x : to.y > from.y) == leads_out;
        put_symbol(line, middle.x, middle.y, (is_level ? "<>" : "^v")[onward]);
        drawn->has_one_way = true;
    } else if (!leads_out) {
        put_fence(line, grid, middle, (fp_cell){to.x - from.x, to.y - from.y});
        drawn->has_shut = true;
    } else if (kind != FP_NO_EDGE) {
        put_symbol(line, middle.x, middle.y, (char)kind);
        drawn->has_kind[kind] = true;
    }
}

static void print_spaced_line(picture *drawn, int32_t number) {
    const cell_box *window = &drawn->window;
    const int32_t sides = fp_grid_headings(fp_map_grid(drawn->level->map)) / 2;
    const int32_t row = window->top + number / 2;
    text_line line;
    line.number = number;
    line.length = 0;
    for (int32_t y = greater(row - 1, window->top); y <= lesser(row + 1, window->bottom); y++) {
        for (fp_cell cell = {window->left, y}; cell.x <= window->right; cell.x++) {
            const fp_cell place = place_of(drawn, cell);
            put_symbol(&line, place.x, place.y, cell_symbol(drawn, cell));
            for (int32_t side = 0; side < sides; side++) {
                put_edge(drawn, &line, (fp_edge){cell, side}, 0);
            }
        }
    }
    for (size_t i = 0; i < drawn->to_clear.count; i++) {
        put_edge(drawn, &line, drawn->to_clear.edges[i], SYMBOLS[MARK_CLEAR]);
        drawn->has_mark[MARK_CLEAR] = true;
    }
    printf("%.*s\n", (int)line.length, line.text);
}

static void print_key(const picture *drawn) {
    fp_message key = {""};
    for (int mark = MARK_GOAL; mark > MARK_NONE; mark--) {
        if (drawn->has_mark[mark]) {
            fp_message_add(&key, ", %c %s", SYMBOLS[mark], MEANINGS[mark]);
        }
    }
    const fp_grid grid = fp_map_grid(drawn->level->map);
    if (drawn->has_shut) {
        fp_message_add(&key, ", %s shut edge",
                       grid == FP_GRID_SQUARE     ? "| -"
                       : grid < FP_GRID_HEX_ODD_Q ? "| / \\"
                                                  : "_ / \\");
    }
    fp_message_add(&key, "%s", drawn->has_one_way ? ", < > ^ v open only that way" : "");
    for (size_t kind = 0; kind < FP_KINDS; kind++) {
        if (drawn->has_kind[kind]) {
            fp_message_add(&key, ", %c %.30s (edge)", (char)kind,
                           fp_level_edge_name(drawn->level, (uint8_t)kind));
        }
    }
    printf("key:%s\n", key.text + (key.text[0] == ','));
}

static void print_window(const route_job *job, uint8_t *marks, cell_box window,
                         fp_edge_list to_clear) {
    const fp_level *level = job->level;
    const fp_route *route = job->route;
    fp_cell start[FP_MAX_SHAPE_CELLS];
    mark_cells(job, marks, start, fp_level_pose_cells(level, route->unit, route->start, start),
               MARK_START);
    size_t goal_count = 0;
    const fp_cell *goals = fp_route_goals(route, &goal_count);
    mark_cells(job, marks, goals, goal_count, MARK_GOAL);
    mark_cells(job, marks, route->blocked, route->blocked_count, MARK_BLOCKED);
    mark_cells(job, marks, route->halt, route->halt_count, MARK_HALT);
    mark_cells(job, marks, route->pass, route->pass_count, MARK_PASS);
    for (size_t i = 0; i < route->extra_count; i++) {
        mark_cells(job, marks, &route->extra[i].cell, 1, MARK_EXTRA);
    }
    for (size_t i = 0; i < level->link_count; i++) {
        const fp_link *link = &level->links[i];
        if (fp_link_is_for(link, route->unit)) {
            mark_cells(job, marks, (const fp_cell[]){link->from, link->to}, 2, MARK_LINK);
        }
    }
    picture drawn = {.level = level,
                     .def = fp_level_unit_def(level, route->unit),
                     .marks = marks,
                     .window = window,
                     .to_clear = to_clear};
    if (fp_map_has_edges(level->map) || fp_map_has_heights(level->map)) {
        const int32_t last =
            2 * (window.bottom - window.top) + (fp_map_grid(level->map) >= FP_GRID_HEX_ODD_Q);
        for (int32_t number = 0; number <= last; number++) {
            print_spaced_line(&drawn, number);
        }
    } else {
        for (int32_t y = 0; y <= window.bottom; y++) {
            print_row(&drawn, y);
        }
    }
    print_key(&drawn);
}

static cell_box whole_map(const fp_map *map) {
    return (cell_box){0, 0, fp_map_width(map) - 1, fp_map_height(map) - 1};
}

void print_picture(const route_job *job, uint8_t *marks, fp_edge_list to_clear) {
    print_window(job, marks, whole_map(job->level->map), to_clear);
}

bool print_round_edge(const route_job *job, fp_edge edge) {
    enum { MARGIN = 4 };
    const cell_box window =
        box_overlap(box_grown(box_of(edge.cell), MARGIN), whole_map(job->level->map));
    uint8_t *marks = mark_path(job, NULL, 0);
    if (marks == NULL) {
        return false;
    }
    printf("cells [%d, %d] to [%d, %d]:\n", window.left, window.top, window.right, window.bottom);
    print_window(job, marks, window, (fp_edge_list){&edge, 1});
    free(marks);
    return true;
}
