#include "digits/map.h"

#include "common/losses.h"
#include "digits/rows.h"

#include <formats/digit_map.h>
#include <level/edit.h>
#include <level/message.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

fp_rules fp_digit_rules(void) {
    return (fp_rules){.moves = 4, .corners = FP_CORNERS_NEVER, .straight = 10, .diagonal = 14};
}

bool fp_digits_are_plain(const uint8_t *digits, size_t count) {
    size_t plain = 0;
    for (size_t i = 0; i < count; i++) {
        plain += digits[i] <= FP_DIGIT_WALL || digits[i] == FP_DIGIT_UNIT ||
                 digits[i] == FP_DIGIT_PATH || digits[i] == FP_DIGIT_GOAL;
    }
    return plain == count;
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
    const fp_rules assumed = fp_digit_rules();
    fp_note_setting_losses(message, path, level, &assumed);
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
