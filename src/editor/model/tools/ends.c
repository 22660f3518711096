/* Placing and dragging the two ends of a route. */
#include "edits/routes.h"

static void grab_start(editor *ed, gesture *drag) {
    drag->held = drag->moving ? editor_route(ed)->start.cell : drag->origin;
}

/* A big unit keeps the cell by which it was grabbed under the pointer. */
static void move_start(editor *ed, gesture *drag) {
    const fp_map *map = ed->doc.level->map;
    const fp_offset moved = fp_grid_between(fp_map_grid(map), drag->origin, drag->cell);
    place_end(ed, nearest_on_map(map, fp_grid_add(fp_map_grid(map), drag->held, moved)), true);
}

static void move_goal(editor *ed, gesture *drag) {
    place_end(ed, nearest_on_map(ed->doc.level->map, drag->cell), false);
}

const tool start_tool = {.name = "Start",
                         .key = 's',
                         .icon = "\ue57b",
                         .hint = "Click or drag to place the start · T turns it",
                         .press = grab_start,
                         .drag = move_start};

const tool goal_tool = {.name = "Goal",
                        .key = 'g',
                        .icon = "\ue153",
                        .hint = "Click or drag to place the goal",
                        .drag = move_goal};
