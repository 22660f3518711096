/* Changes to the map as a whole. */
#include "level_changes.h"

#include "generator.h"

#include <stdlib.h>
#include <string.h>

fp_level *blank_level(fp_grid grid, int32_t width, int32_t height) {
    fp_level *level = NULL;
    fp_route *route = fp_level_create(grid, width, height, &level) == FP_OK
                          ? fp_level_add_route(level, "route 1")
                          : NULL;
    if (route == NULL) {
        fp_level_destroy(level);
        return NULL;
    }
    route->start.cell = (fp_cell){width / 10, height - 1 - height / 5};
    route->goal = (fp_cell){width - 1 - width / 10, height / 5};
    return level;
}

void change_grid(editor *ed, fp_grid grid) {
    if (grid == fp_map_grid(ed->doc.level->map)) {
        return;
    }
    editor_settle(ed);
    fp_level *level = document_edit_settings(&ed->doc);
    for (size_t i = 0; level != NULL && i < level->route_count; i++) {
        level->routes[i].start.heading %= fp_grid_headings(grid);
    }
    if (level != NULL) {
        document_set_grid(&ed->doc, grid);
    }
    document_commit(&ed->doc);
}

static fp_cell shifted_onto(const fp_map *map, fp_cell cell, fp_cell shift) {
    return nearest_on_map(map, (fp_cell){cell.x + shift.x, cell.y + shift.y});
}

void change_size(editor *ed, int32_t width, int32_t height, fp_cell side) {
    editor_settle(ed);
    const fp_map *old = ed->doc.level->map;
    const fp_grid grid = fp_map_grid(old);
    fp_cell shift = {(width - fp_map_width(old)) * side.x / 2,
                     (height - fp_map_height(old)) * side.y / 2};
    /* An odd shift across the staggered lines would change which hexes touch. */
    if (grid != FP_GRID_SQUARE) {
        int32_t *across = is_flat_topped(grid) ? &shift.x : &shift.y;
        *across -= *across % 2;
    }
    fp_map *map = NULL;
    fp_level *level =
        fp_map_create(grid, width, height, &map) == FP_OK ? document_edit_settings(&ed->doc) : NULL;
    if (level == NULL) {
        fp_map_destroy(map);
        ed->doc.out_of_memory = true;
        return;
    }
    const cell_box kept = box_overlap(
        map_box(old), (cell_box){-shift.x, -shift.y, width - 1 - shift.x, height - 1 - shift.y});
    for (int32_t y = kept.top; !box_is_empty(kept) && y <= kept.bottom; y++) {
        fp_map_write(map, (fp_cell){kept.left + shift.x, y + shift.y}, kept.right - kept.left + 1,
                     1, &fp_map_cells(old)[cell_index(old, (fp_cell){kept.left, y})]);
    }
    for (size_t i = 0; i < level->route_count; i++) {
        fp_route *route = &level->routes[i];
        route->start.cell = shifted_onto(map, route->start.cell, shift);
        route->goal = shifted_onto(map, route->goal, shift);
    }
    document_replace_map(&ed->doc, map);
    document_commit(&ed->doc);
    camera_fit(&ed->view, map);
}

void apply_repair(editor *ed) {
    editor_settle(ed);
    const diagnosis *diagnosed = &editor_analysis(ed)->diagnosed;
    const fp_cell_list *clear = &diagnosed->why.clear;
    if (!diagnosed->ready || clear->count == 0) {
        return;
    }
    for (size_t i = 0; i < clear->count; i++) {
        document_paint(&ed->doc, clear->cells[i], 1, FP_FLOOR);
    }
    document_commit(&ed->doc);
    editor_tell(ed, "Cleared %zu cell%s. Ctrl+Z puts %s back.", clear->count,
                clear->count == 1 ? "" : "s", clear->count == 1 ? "it" : "them");
    playback_finish(ed);
}

/* Looks in growing boxes; gives the cell itself if the unit fits nowhere near. */
static fp_cell nearest_fit(const fp_unit *unit, fp_pose pose) {
    const int32_t farthest = 256;
    for (int32_t ring = 0; ring <= farthest; ring++) {
        for (int32_t dy = -ring; dy <= ring; dy++) {
            for (int32_t dx = -ring; dx <= ring; dx += abs(dy) == ring ? 1 : 2 * ring) {
                const fp_cell cell = {pose.cell.x + dx, pose.cell.y + dy};
                if (fp_unit_fits(unit, (fp_pose){cell, pose.heading})) {
                    return cell;
                }
            }
        }
    }
    return pose.cell;
}

static void move_ends_out_of_walls(editor *ed) {
    const fp_route *route = editor_route(ed);
    const fp_unit *unit = NULL;
    if (route != NULL && document_unit(&ed->doc, 0, route->unit, &unit) == FP_OK) {
        const fp_cell goal = nearest_fit(unit, (fp_pose){route->goal, route->start.heading});
        place_end(ed, nearest_fit(unit, route->start), true);
        place_end(ed, goal, false);
    }
}

void preview_generated(editor *ed) {
    const generation *order = &ed->dialog.generate;
    document_roll_back(&ed->doc);
    const fp_map *map = ed->doc.level->map;
    const size_t area = map_area(map);
    plot land = {malloc(area), fp_map_width(map), fp_map_height(map), order->amount,
                 scramble((uint64_t)order->seed)};
    if (land.kinds != NULL && memset(land.kinds, FP_FLOOR, area) &&
        generator_at(order->which)->fill(&land)) {
        for (int32_t y = 0; y < land.height; y++) {
            document_write(&ed->doc, (fp_cell){0, y}, land.width, plot_row(&land, y));
        }
        move_ends_out_of_walls(ed);
    } else {
        ed->doc.out_of_memory = true;
    }
    free(land.kinds);
}
