#include "digits/map.h"

#include "common/losses.h"
#include "common/text.h"
#include "digits/rows.h"

#include <formats/digit_map.h>
#include <formats/format.h>
#include <level/edit.h>
#include <level/message.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const fp_rules DIGIT_RULES = {
    .moves = 4, .corners = FP_CORNERS_NEVER, .straight = 10, .diagonal = 14};

typedef struct route_marks {
    size_t unit_cells;
    fp_cell first, low, high; /* the first 5, and the corners of the box round them all */
    bool has_goal;
    fp_cell goal;
} route_marks;

static void mark_unit(route_marks *marks, fp_cell cell) {
    if (marks->unit_cells++ == 0) {
        marks->first = marks->low = marks->high = cell;
    }
    marks->low.x = cell.x < marks->low.x ? cell.x : marks->low.x;
    marks->high.x = cell.x > marks->high.x ? cell.x : marks->high.x;
    marks->high.y = cell.y;
}

static uint8_t digit_at(const fp_digit_rows *rows, fp_cell cell) {
    return rows->digits[(size_t)cell.y * (size_t)rows->width + (size_t)cell.x];
}

static bool read_cells(const fp_digit_rows *rows, fp_map *map, route_marks *marks, const char *path,
                       fp_message *message) {
    uint8_t kinds[FP_MAX_SIDE];
    for (fp_cell cell = {0, 0}; cell.y < rows->height; cell.y++) {
        for (cell.x = 0; cell.x < rows->width; cell.x++) {
            const uint8_t digit = digit_at(rows, cell);
            kinds[cell.x] = digit == FP_DIGIT_WALL ? FP_WALL : FP_FLOOR;
            if (digit == FP_DIGIT_UNIT) {
                mark_unit(marks, cell);
            } else if (digit == FP_DIGIT_GOAL && marks->has_goal) {
                return fp_fail(message,
                               "%s: cell [%d, %d]: a second goal (9); the first is [%d, %d]", path,
                               cell.x, cell.y, marks->goal.x, marks->goal.y);
            } else if (digit == FP_DIGIT_GOAL) {
                marks->has_goal = true;
                marks->goal = cell;
            }
        }
        fp_map_write(map, (fp_cell){0, cell.y}, rows->width, 1, kinds);
    }
    return true;
}

static bool read_footprint(const fp_digit_rows *rows, const route_marks *marks, fp_level *level,
                           fp_cell *anchor, const char *path, fp_message *message) {
    const fp_grid grid = fp_map_grid(level->map);
    const int32_t width = marks->high.x - marks->low.x + 1;
    const int32_t height = marks->high.y - marks->low.y + 1;
    fp_level_unit *unit = &level->units[0];
    char block[32];
    snprintf(block, sizeof block, "%dx%d", width, height);
    if (marks->unit_cells == (size_t)width * (size_t)height &&
        (grid == FP_GRID_SQUARE || marks->unit_cells == 1) &&
        fp_level_unit_set_shape(unit, grid, block)) {
        *anchor = (fp_cell){marks->low.x + (width - 1) / 2, marks->low.y + (height - 1) / 2};
        return true;
    }
    *anchor = marks->first;
    unit->shape_name[0] = '\0';
    for (fp_cell cell = marks->low; cell.y <= marks->high.y; cell.y++) {
        for (cell.x = marks->low.x; cell.x <= marks->high.x; cell.x++) {
            if (digit_at(rows, cell) == FP_DIGIT_UNIT &&
                fp_shape_set(&unit->shape, fp_grid_between(grid, *anchor, cell), true) != FP_OK) {
                return fp_fail(message,
                               "%s: cell [%d, %d]: the 5s are one unit, and this one is more than "
                               "%d cells from the first, [%d, %d]",
                               path, cell.x, cell.y, FP_MAX_OFFSET, anchor->x, anchor->y);
            }
        }
    }
    return true;
}

static bool fill_level(const fp_digit_rows *rows, fp_level *level, const char *path,
                       fp_message *message) {
    route_marks marks = {0};
    fp_cell start = {0, 0};
    level->rules = DIGIT_RULES;
    if (!read_cells(rows, level->map, &marks, path, message) ||
        (marks.unit_cells > 0 && !read_footprint(rows, &marks, level, &start, path, message))) {
        return false;
    }
    if (marks.unit_cells > 0 && marks.has_goal) {
        fp_route *route = fp_level_add_route(level, "route");
        if (route == NULL) {
            return fp_fail_memory(message, path);
        }
        route->start.cell = start;
        route->goal = marks.goal;
    } else if (marks.has_goal) {
        fp_message_add(message, "%s: no route: there is a goal at [%d, %d] but no unit (5)", path,
                       marks.goal.x, marks.goal.y);
    } else if (marks.unit_cells > 0) {
        fp_message_add(message, "%s: no route: there is a unit at [%d, %d] but no goal (9)", path,
                       start.x, start.y);
    }
    return true;
}

bool fp_read_digit_map(const fp_source *source, fp_level **level, fp_message *message) {
    fp_digit_rows rows;
    if (!fp_digit_rows_read(source, &rows, message)) {
        return false;
    }
    fp_level *read = NULL;
    const fp_error error =
        fp_level_create(fp_source_grid(source, FP_GRID_SQUARE), rows.width, rows.height, &read);
    const bool whole = fp_succeeded(error, source->path, message) &&
                       fill_level(&rows, read, source->path, message);
    free(rows.digits);
    return fp_read_finish(whole, read, level);
}

bool fp_is_digit_map(const char *path) {
    const fp_format *format = fp_format_of(path);
    return format != NULL && format->inventory == fp_inventory_digit_map;
}

/* False if the save is cancelled. */
static bool put_rows(const fp_sink *sink, const fp_level *level, const fp_route *route,
                     const uint8_t *passed, char separator) {
    const fp_unit_def def = fp_level_unit_def(level, route == NULL ? 0 : route->unit);
    const size_t width = (size_t)fp_map_width(level->map);
    fp_cell unit[FP_MAX_SHAPE_CELLS];
    const size_t unit_cells =
        route == NULL ? 0 : fp_level_pose_cells(level, route->unit, route->start, unit);
    char line[2 * FP_MAX_SIDE];
    memset(line, separator, sizeof line);
    line[2 * width - 1] = '\n';
    for (int32_t y = 0; y < fp_map_height(level->map); y++) {
        for (size_t x = 0, index = (size_t)y * width; x < width; x++, index++) {
            const bool wall = def.costs[fp_map_cells(level->map)[index]] == FP_IMPASSABLE;
            const bool path = passed != NULL && passed[index];
            line[2 * x] = (char)(wall ? FP_DIGIT_WALL : path ? FP_DIGIT_PATH : FP_DIGIT_FLOOR);
        }
        for (size_t i = 0; i < unit_cells; i++) {
            if (unit[i].y == y && fp_map_contains(level->map, unit[i])) {
                line[2 * (size_t)unit[i].x] = FP_DIGIT_UNIT;
            }
        }
        if (route != NULL && route->goal.y == y && fp_map_contains(level->map, route->goal)) {
            line[2 * (size_t)route->goal.x] = FP_DIGIT_GOAL;
        }
        fwrite(line, 2, width, sink->out);
        if (!fp_save_progress(sink->save, (double)y / fp_map_height(level->map))) {
            return false;
        }
    }
    return true;
}

void fp_digit_map_put(FILE *out, const fp_level *level, const fp_route *route,
                      const uint8_t *passed, char separator) {
    put_rows(&(fp_sink){.out = out}, level, route, passed, separator);
}

static void note_route_losses(const fp_level *level, const char *path, fp_message *message) {
    const fp_route *route = &level->routes[0];
    const fp_unit_def def = fp_level_unit_def(level, route->unit);
    fp_cell cells[FP_MAX_SHAPE_CELLS];
    const size_t count = fp_level_pose_cells(level, route->unit, route->start, cells);
    bool hides_wall = def.costs[fp_map_get(level->map, route->goal)] == FP_IMPASSABLE;
    bool loses_cell = false;
    for (size_t i = 0; i < count; i++) {
        const bool on_map = fp_map_contains(level->map, cells[i]);
        hides_wall |= on_map && def.costs[fp_map_get(level->map, cells[i])] == FP_IMPASSABLE;
        loses_cell |= !on_map || (cells[i].x == route->goal.x && cells[i].y == route->goal.y);
    }
    const bool named =
        strcmp(route->name, "route") != 0 || strcmp(level->units[route->unit].name, "unit") != 0;
    fp_note_loss(message, path, level->route_count > 1, "every route but the first");
    fp_note_loss(message, path, level->unit_count > 1, "the other units");
    fp_note_loss(message, path, named, "the names of the unit and the route");
    fp_note_loss(message, path, def.turns, "turning");
    fp_note_loss(message, path, route->arrive != FP_ARRIVE_COVER, "the arrival rule");
    fp_note_loss(message, path,
                 route->expect != FP_EXPECT_PATH || route->has_max_cost || route->has_min_cost,
                 "what the route expects");
    fp_note_route_losses(message, path, level, route);
    fp_note_loss(message, path, hides_wall, "the walls under the start or the goal");
    fp_note_loss(message, path, loses_cell, "the unit's cells on the goal or off the map");
}

static bool write_digits(const fp_level *level, const fp_sink *sink, char separator,
                         fp_message *message) {
    const fp_route *route = level->route_count == 0 ? NULL : &level->routes[0];
    const fp_level_unit *unit = &level->units[route == NULL ? 0 : route->unit];
    if (!put_rows(sink, level, route, NULL, separator)) {
        return false;
    }
    const char *path = sink->path;
    fp_note_setting_losses(message, path, level, &DIGIT_RULES);
    fp_note_loss(message, path, level->terrain_count > 0 || unit->override_count > 0,
                 "terrain and its costs (each cell becomes floor or wall)");
    if (route == NULL) {
        fp_note_loss(message, path, fp_has_own_units(level), "the units");
    } else {
        note_route_losses(level, path, message);
    }
    return true;
}

bool fp_write_digit_map(const fp_level *level, const fp_sink *sink, fp_message *message) {
    return write_digits(level, sink, ' ', message);
}

bool fp_write_digit_csv(const fp_level *level, const fp_sink *sink, fp_message *message) {
    return write_digits(level, sink, ',', message);
}

/* Bare rows of the digits that we write are as good as an export. */
bool fp_inventory_digit_map(const fp_source *old, const fp_level *level, fp_inventory *lost) {
    fp_text text;
    fp_message ignored = {""};
    if (!fp_text_open(old, &text, &ignored)) {
        return false;
    }
    if (text.next[strspn(text.next, "01579 ,;\t\r\n")] != '\0') {
        fp_digit_rows rows;
        if (!fp_digit_rows_read(old, &rows, &ignored)) {
            return false;
        }
        free(rows.digits);
        fp_inventory_add(lost, "the text round its digits");
    } else if (strchr(text.next, FP_DIGIT_PATH) != NULL) {
        fp_inventory_add(lost, "the path marked with 7s");
    }
    /* A mark without the other makes no route, so a level read from this file has dropped it. */
    const bool has_unit = strchr(text.next, FP_DIGIT_UNIT) != NULL;
    const bool has_goal = strchr(text.next, FP_DIGIT_GOAL) != NULL;
    if (lost->count == 0 && has_unit != has_goal && (level == NULL || level->route_count == 0)) {
        fp_inventory_add(lost, has_unit ? "the unit marked with 5s" : "the goal marked with a 9");
    }
    return true;
}
