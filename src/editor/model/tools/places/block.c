/* Painting the cells that are impassable for the selected route alone. */
#include "edits/routes.h"
#include "state/feedback.h"

#include <level/places.h>

static bool is_blocked(const fp_route *route, fp_cell cell) {
    return fp_find_cell(route->blocked, route->blocked_count, cell) < route->blocked_count;
}

static void choose_side(editor *ed, gesture *drag) {
    if (editor_route(ed) == NULL) {
        editor_tell(ed, "Cells are blocked for a route. Place a start (S) and a goal (G) first.");
        return;
    }
    drag->removes |= is_blocked(editor_route(ed), drag->origin);
}

static void set_blocked(editor *ed, fp_cell cell, bool blocked) {
    if (!fp_map_contains(ed->doc.level->map, cell) ||
        is_blocked(editor_route(ed), cell) == blocked) {
        return;
    }
    fp_route *route = edit_route(ed);
    if (route == NULL || !fp_route_set_blocked(route, cell, blocked)) {
        editor_complain(ed, "There is no room for more blocked cells.");
        return;
    }
    editor_tell(ed, "%zu cell%s blocked, for “%s” alone.", route->blocked_count,
                route->blocked_count == 1 ? " is" : "s are", route->name);
}

static void stroke(editor *ed, gesture *drag) {
    const fp_map *map = ed->doc.level->map;
    const fp_grid grid = fp_map_grid(map);
    if (editor_route(ed) == NULL) {
        return;
    }
    const grid_projection projection = projection_of_size(grid, 64);
    const point from = cell_centre(&projection, drag->previous);
    const point to = cell_centre(&projection, drag->cell);
    const int32_t steps = fp_grid_ring(grid, fp_grid_between(grid, drag->previous, drag->cell));
    for (int32_t i = 0; i <= steps; i++) {
        const double share = (double)i / greater(steps, 1);
        const point at = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
        set_blocked(ed, cell_at(&projection, at), !drag->removes);
    }
}

const tool block_tool = {.name = "Block for this route",
                         .key = 'x',
                         .icon = "\ue14b",
                         .hint = "Drag to close cells to this route alone · right-drag opens them",
                         .follows_every_move = true,
                         .uses_right_button = true,
                         .press = choose_side,
                         .drag = stroke};
