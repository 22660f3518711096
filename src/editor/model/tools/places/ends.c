/* Placing and dragging the start and the goals of a route. */

#include "edits/routes.h"
#include "state/feedback.h"

#include <level/places.h>

static void grab_start(editor *ed, gesture *drag) {
    drag->held = drag->moving ? editor_route(ed)->start.cell : drag->origin;
}

/* A big unit keeps the cell by which it was grabbed under the pointer. */
static void move_start(editor *ed, gesture *drag) {
    const fp_map *map = ed->doc.level->map;
    const fp_offset moved = fp_grid_between(fp_map_grid(map), drag->origin, drag->cell);
    place_start(ed, nearest_on_map(map, fp_grid_add(fp_map_grid(map), drag->held, moved)));
}

/* Takes the goal nearest to the press. `moving` is whether the press was on it. */
static void grab_goal(editor *ed, gesture *drag) {
    if (editor_route(ed) == NULL) {
        return;
    }
    const fp_grid grid = fp_map_grid(ed->doc.level->map);
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(editor_route(ed), &count);
    int32_t least = INT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const int32_t distance = fp_grid_ring(grid, fp_grid_between(grid, goals[i], drag->origin));
        drag->item = distance < least ? i : drag->item;
        least = lesser(least, distance);
    }
    drag->moving = least == 0;
}

static void remove_goal(editor *ed, size_t index) {
    if (editor_route(ed)->goal_count < 2) {
        editor_tell(ed, "A route needs a goal. Drag this one to move it.");
        return;
    }
    fp_route *route = edit_route(ed);
    if (route != NULL) {
        fp_route_remove_goal(route, index);
        editor_tell(ed, "Removed the goal.");
    }
}

static void move_goal(editor *ed, gesture *drag) {
    if (!drag->removes) {
        place_goal(ed, drag->item, nearest_on_map(ed->doc.level->map, drag->cell));
    } else if (drag->ending && drag->moving) {
        remove_goal(ed, drag->item);
    }
}

static void add_or_grab_goal(editor *ed, gesture *drag) {
    drag->origin = nearest_on_map(ed->doc.level->map, drag->origin);
    grab_goal(ed, drag);
    if (editor_route(ed) == NULL || drag->moving || drag->removes) {
        return;
    }
    fp_route *route = editor_route(ed)->goal_count < FP_MAX_ROUTE_CELLS ? edit_route(ed) : NULL;
    if (route == NULL || !fp_route_add_goal(route, drag->origin)) {
        editor_complain(ed, "There is no room for another goal.");
        drag->item = SIZE_MAX;
        return;
    }
    drag->item = route->goal_count - 1;
    editor_tell(ed, "%zu goals: the unit goes to whichever is cheapest.", route->goal_count);
}

static void move_or_remove_goal(editor *ed, gesture *drag) {
    drag->removes |= drag->ending && drag->moving && !drag->has_travelled;
    move_goal(ed, drag);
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
                        .hint = "Click or drag to place the goal · Shift+T turns it",
                        .uses_right_button = true,
                        .press = grab_goal,
                        .drag = move_goal};

const tool more_goals_tool = {.name = "More goals",
                              .key = 'y',
                              .icon = "\ue567",
                              .hint = "Click to add a goal, and on a goal to remove it",
                              .uses_right_button = true,
                              .press = add_or_grab_goal,
                              .drag = move_or_remove_goal};
