#include "edits/map.h"

#include "edits/change.h"
#include "edits/placement.h"
#include "page/room.h"
#include "search/transport.h"
#include "search/update.h"
#include "state/feedback.h"
#include "tools/gesture.h"

#include <level/edit.h>
#include <level/places.h>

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

void change_level_name(editor *ed, const char *name) {
    fp_level *level = begin_change(ed);
    end_change(ed, level != NULL && fp_level_rename(&level->name, name));
}

void change_rules(editor *ed, fp_rules rules) {
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        level->rules = rules;
    }
    end_change(ed, level != NULL);
}

void change_grid(editor *ed, fp_grid grid) {
    if (grid == fp_map_grid(ed->doc.level->map)) {
        return;
    }
    editor_settle(ed);
    fp_level *level = document_edit_settings(&ed->doc);
    for (size_t i = 0; level != NULL && i < level->route_count; i++) {
        level->routes[i].start.heading %= fp_grid_headings(grid);
        level->routes[i].goal_heading %= fp_grid_headings(grid);
    }
    if (level != NULL && level->source != NULL) {
        level->source->options.has_grid = true;
        level->source->options.grid = grid;
    } else if (level != NULL) {
        document_set_grid(&ed->doc, grid);
    }
    document_commit(&ed->doc);
}

typedef struct map_shift {
    const fp_map *map;
    fp_cell by;
} map_shift;

static bool shift_place(void *context, fp_cell *cell) {
    const map_shift *shift = context;
    const fp_cell shifted = {cell->x + shift->by.x, cell->y + shift->by.y};
    *cell = nearest_on_map(shift->map, shifted);
    return fp_map_contains(shift->map, shifted);
}

void change_size(editor *ed, int32_t width, int32_t height, fp_cell side) {
    if (!editor_has_room_for(ed, width, height)) {
        return;
    }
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
    tell_of_lost_places(ed, fp_level_move_places(level, shift_place, &(map_shift){map, shift}));
    document_replace_map(&ed->doc, map);
    document_commit(&ed->doc);
    camera_fit(&ed->camera, map);
}

void apply_repair(editor *ed) {
    editor_settle(ed);
    editor_update(ed);
    const diagnosis *diagnosed = &ed->analysis.diagnosed;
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

void change_description(editor *ed, const char *text) {
    fp_level *level = begin_change(ed);
    end_change(ed, level != NULL && fp_level_set_description(level, text));
}
