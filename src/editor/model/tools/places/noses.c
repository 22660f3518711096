#include "tools/places/noses.h"

#include "base/handles.h"
#include "edits/routes.h"
#include "tools/tools.h"

#include <level/places.h>

/* In smaller cells a nose would be grabbed by mistake. */
enum { LEAST_CELL_PIXELS = 12 };

typedef struct nose_owner {
    grid_projection projection;
    const fp_unit_def *unit; /* NULL for a goal */
    point anchor;
} nose_owner;

static nose_owner owner_at(const editor *ed, const fp_unit_def *unit, fp_cell cell) {
    const grid_projection projection =
        camera_projection(&ed->camera, fp_map_grid(ed->doc.level->map));
    return (nose_owner){projection, unit, cell_centre(&projection, cell)};
}

/* From the middle of the nose, in cells. */
static double distance_to_nose(const nose_owner *owner, int32_t heading, point pointer) {
    const double size = owner->projection.size;
    const point base = nose_place(&owner->projection, owner->unit, owner->anchor, heading);
    const point way = heading_direction(owner->projection.grid, heading);
    return pixels_between((point){base.x + way.x * size * 0.1, base.y + way.y * size * 0.1},
                          pointer) /
           size;
}

static int32_t nearest_heading(const nose_owner *owner, point pointer) {
    int32_t best = 0;
    for (int32_t each = 1; each < fp_grid_headings(owner->projection.grid); each++) {
        best = distance_to_nose(owner, each, pointer) < distance_to_nose(owner, best, pointer)
                   ? each
                   : best;
    }
    return best;
}

static bool is_on_nose(const nose_owner *owner, int32_t heading, point pointer) {
    return owner->projection.size >= LEAST_CELL_PIXELS &&
           distance_to_nose(owner, heading, pointer) < 0.26;
}

bool offers_goal_noses(const editor *ed) {
    const fp_route *route = editor_route(ed);
    const fp_unit_def unit = fp_level_unit_def(ed->doc.level, route_unit(ed));
    return route != NULL && !route->has_goal_heading && has_nose(&unit) &&
           (ed->chosen_tool == &goal_tool || ed->drag.with == &goal_nose_tool);
}

const tool *nose_tool_at_pointer(const editor *ed, size_t *item) {
    const fp_route *route = editor_route(ed);
    const tool *chosen = ed->chosen_tool;
    if (route == NULL || !(chosen->paints || chosen == &start_tool || chosen == &goal_tool)) {
        return NULL;
    }
    const fp_unit_def unit = fp_level_unit_def(ed->doc.level, route->unit);
    const nose_owner start = owner_at(ed, &unit, route->start.cell);
    if (has_nose(&unit) && is_on_nose(&start, route->start.heading, ed->pointer)) {
        return &start_nose_tool;
    }
    const bool shown = route->has_goal_heading || offers_goal_noses(ed);
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    for (size_t i = 0; shown && i < count; i++) {
        const nose_owner goal = owner_at(ed, NULL, goals[i]);
        if (is_on_nose(&goal,
                       route->has_goal_heading ? route->goal_heading
                                               : nearest_heading(&goal, ed->pointer),
                       ed->pointer)) {
            *item = i;
            return &goal_nose_tool;
        }
    }
    return NULL;
}

static void turn_start_nose(editor *ed, gesture *drag) {
    (void)drag;
    const fp_pose start = editor_route(ed)->start;
    const fp_unit_def unit = fp_level_unit_def(ed->doc.level, route_unit(ed));
    const nose_owner owner = owner_at(ed, &unit, start.cell);
    const int32_t heading = nearest_heading(&owner, ed->pointer);
    fp_route *route = heading != start.heading ? edit_route(ed) : NULL;
    if (route != NULL) {
        route->start.heading = heading;
    }
    tell_of_heading(ed, true);
}

static void turn_goal_nose(editor *ed, gesture *drag) {
    const fp_route *shown = editor_route(ed);
    size_t count = 0;
    const nose_owner owner = owner_at(ed, NULL, fp_route_goals(shown, &count)[drag->item]);
    const bool points = pixels_between(owner.anchor, ed->pointer) > 0.3 * owner.projection.size;
    const int32_t heading = points ? nearest_heading(&owner, ed->pointer) : 0;
    fp_route *route =
        points != shown->has_goal_heading || heading != shown->goal_heading ? edit_route(ed) : NULL;
    if (route != NULL) {
        route->has_goal_heading = points;
        route->goal_heading = heading;
    }
    tell_of_heading(ed, false);
}

const tool start_nose_tool = {
    .hint = "Drag the nose to turn the start", .follows_pixels = true, .drag = turn_start_nose};

const tool goal_nose_tool = {.hint =
                                 "Drag the nose to say which way the unit must face at the goal",
                             .follows_pixels = true,
                             .drag = turn_goal_nose};
