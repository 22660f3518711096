#include "edits/placement.h"

#include "state/feedback.h"

#include <level/edit.h>

#include <stdlib.h>

fp_cell nearest_fit(const fp_unit *unit, fp_pose pose) {
    const int32_t farthest = 256;
    fp_cell best = pose.cell;
    int32_t least = INT32_MAX; /* its distance, squared */
    for (int32_t ring = 0; ring <= farthest && ring * ring < least; ring++) {
        for (int32_t dy = -ring; dy <= ring; dy++) {
            for (int32_t dx = -ring; dx <= ring; dx += abs(dy) == ring ? 1 : 2 * ring) {
                const fp_cell cell = {pose.cell.x + dx, pose.cell.y + dy};
                if (dx * dx + dy * dy < least &&
                    fp_unit_fits(unit, (fp_pose){cell, pose.heading})) {
                    least = dx * dx + dy * dy;
                    best = cell;
                }
            }
        }
    }
    return best;
}

static bool hangs_off_map(const fp_level *level, const fp_route *route) {
    fp_cell cells[FP_MAX_SHAPE_CELLS];
    size_t left = fp_level_pose_cells(level, route->unit, route->start, cells);
    while (left > 0 && fp_map_contains(level->map, cells[left - 1])) {
        left--;
    }
    return left > 0;
}

void keep_starts_on_map(editor *ed, size_t unit) {
    fp_level *level = ed->doc.level;
    const fp_unit *prepared = NULL;
    size_t moved = 0;
    for (size_t i = 0; i < level->route_count; i++) {
        fp_route *route = &level->routes[i];
        if (route->unit != unit || !hangs_off_map(level, route) ||
            (prepared == NULL && document_unit(&ed->doc, 0, unit, &prepared) != FP_OK)) {
            continue;
        }
        const fp_cell cell = nearest_fit(prepared, route->start);
        if (!same_cell(cell, route->start.cell) && document_edit_settings(&ed->doc) != NULL) {
            route->start.cell = cell;
            editor_tell(ed,
                        "The unit hung off the map, so the start of “%s” has moved to (%d, %d).",
                        route->name, cell.x, cell.y);
            moved++;
        }
    }
    if (moved > 1) {
        editor_tell(ed, "The unit hung off the map, so the starts of %zu routes have moved.",
                    moved);
    }
}

void tell_of_lost_places(editor *ed, size_t count) {
    if (count > 0) {
        editor_tell(ed, "Removed %zu %s off the map. Ctrl+Z undoes this.", count,
                    count == 1 ? "link, goal or blocked cell that fell"
                               : "links, goals or blocked cells that fell");
    }
}
