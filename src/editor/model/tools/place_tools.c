#include "tools/place_tools.h"

#include "base/camera.h"
#include "edits/map.h"
#include "edits/routes.h"
#include "state/interaction.h"

#include <level/edit.h>
#include <level/route.h>

#include <math.h>

/* Placing and dragging the start and the goals of a route. */

static void grab_start(editor *ed, gesture *drag) {
    drag->held = drag->moving ? editor_route(ed)->start.cell : drag->origin;
}

/* A big unit keeps the cell by which it was grabbed under the pointer. */
static void move_start(editor *ed, gesture *drag) {
    const fp_map *map = ed->doc.level->map;
    const fp_offset moved = fp_grid_between(fp_map_grid(map), drag->origin, drag->cell);
    place_start(ed, nearest_on_map(map, fp_grid_add(fp_map_grid(map), drag->held, moved)));
    if (drag->ending) {
        attach_start(ed);
    }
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
        const bool is_named = index < route->named_goals;
        if (is_named) {
            fp_route_forget_goal_names(route);
        }
        fp_route_remove_goal(route, index);
        editor_tell(ed, "Removed the goal.%s",
                    is_named ? " The others no longer follow the map." : "");
    }
}

static void move_goal(editor *ed, gesture *drag) {
    if (!drag->removes) {
        if (!drag->moving || drag->has_travelled) {
            drag->item = detach_goal(ed, drag->item);
        }
        place_goal(ed, drag->item, nearest_on_map(ed->doc.level->map, drag->cell));
        if (drag->ending) {
            attach_goal(ed, drag->item);
        }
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
                              .part_of = FEATURE_GOALS,
                              .icon = "\ue567",
                              .hint = "Click to add a goal, and on a goal to remove it",
                              .uses_right_button = true,
                              .press = add_or_grab_goal,
                              .drag = move_or_remove_goal};

/* The handles of a start or a goal: its badge, and the arrow that turns it. */

typedef struct handle_owner {
    grid_projection projection;
    const fp_unit_def *unit; /* NULL for a goal */
    point anchor;
} handle_owner;

static handle_owner owner_at(const editor *ed, const fp_unit_def *unit, fp_cell cell) {
    const grid_projection projection =
        camera_projection(&ed->camera, fp_map_grid(ed->doc.level->map));
    return (handle_owner){projection, unit, cell_centre(&projection, cell)};
}

/* From the middle of the handle, in cells. */
static double distance_to_handle(const handle_owner *owner, int32_t heading, point pointer) {
    const double size = owner->projection.size;
    const point base =
        heading_handle_place(&owner->projection, owner->unit, owner->anchor, heading);
    const point way = heading_direction(owner->projection.grid, heading);
    return pixels_between((point){base.x + way.x * size * 0.1, base.y + way.y * size * 0.1},
                          pointer) /
           size;
}

static int32_t nearest_heading(const handle_owner *owner, point pointer) {
    int32_t best = 0;
    for (int32_t each = 1; each < fp_grid_headings(owner->projection.grid); each++) {
        best = distance_to_handle(owner, each, pointer) < distance_to_handle(owner, best, pointer)
                   ? each
                   : best;
    }
    return best;
}

bool offers_goal_headings(const editor *ed) {
    const fp_route *route = editor_route(ed);
    const fp_unit_def unit = fp_level_unit_def(ed->doc.level, route_unit(ed));
    return route != NULL && !route->has_goal_heading && has_heading(&unit) &&
           (ed->chosen_tool == &goal_tool || ed->drag.with == &goal_heading_tool);
}

/* Keeps the handle whose rim is nearest to the pointer. `found->miss` is the most that will do. */
static void offer_badge(const editor *ed, const handle_owner *owner, fp_pose pose, size_t item,
                        handle *found) {
    static const fp_shape one_cell = {{0}};
    const bool start = owner->unit != NULL;
    const badge disc = badge_place(&owner->projection, ed->pixels,
                                   start ? &owner->unit->shape : &one_cell, pose, start);
    const double miss = pixels_between(disc.centre, ed->pointer) - disc.radius - ed->pixels.density;
    /* A badge that hides its cell must not keep the tools for cells from that cell. */
    const tool *chosen = ed->chosen_tool;
    const bool yields =
        !disc.is_at_corner && !chosen->paints && chosen != &start_tool && chosen != &goal_tool;
    if (!yields && miss < found->miss) {
        *found = (handle){start ? &start_tool : &goal_tool, item, pose.cell, miss};
    }
}

static void offer_arrow(const editor *ed, const handle_owner *owner, int32_t heading, size_t item,
                        handle *found) {
    const grid_projection *projection = &owner->projection;
    const double miss = distance_to_handle(owner, heading, ed->pointer) * projection->size -
                        0.87 * heading_handle_size(projection, ed->pixels.density);
    /* Where they overlap, a badge is drawn over an arrow. */
    if (projection->size >= SHAPE_ZOOM * ed->pixels.density && miss < found->miss &&
        (found->with == NULL || found->miss > 0)) {
        *found = (handle){.with = owner->unit != NULL ? &start_heading_tool : &goal_heading_tool,
                          .item = item,
                          .miss = miss};
    }
}

handle handle_at_pointer(const editor *ed, bool by_finger) {
    /* With the handle's own radius, this makes a target 40 points across. */
    const double finger_points = 13;
    handle found = {.miss = by_finger ? finger_points * ed->pixels.density : 0};
    const fp_route *route = editor_route(ed);
    if (route == NULL || ed->cursor.shown) {
        return found;
    }
    const fp_unit_def unit = fp_level_unit_def(ed->doc.level, pane_unit(ed, ed->hover.pane));
    const handle_owner start = owner_at(ed, &unit, route->start.cell);
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    offer_badge(ed, &start,
                (fp_pose){route->start.cell, unit.fixed_shape ? 0 : route->start.heading}, 0,
                &found);
    for (size_t i = 0; i < count; i++) {
        const handle_owner goal = owner_at(ed, NULL, goals[i]);
        offer_badge(ed, &goal, (fp_pose){goals[i], 0}, i, &found);
    }
    if (has_heading(&unit)) {
        offer_arrow(ed, &start, route->start.heading, 0, &found);
    }
    const bool shown = route->has_goal_heading || offers_goal_headings(ed);
    for (size_t i = 0; shown && i < count; i++) {
        const handle_owner goal = owner_at(ed, NULL, goals[i]);
        offer_arrow(ed, &goal,
                    route->has_goal_heading ? route->goal_heading
                                            : nearest_heading(&goal, ed->pointer),
                    i, &found);
    }
    return found;
}

const tool *handle_tool_at_pointer(const editor *ed) {
    return handle_at_pointer(ed, false).with;
}

static void drag_start_heading(editor *ed, gesture *drag) {
    (void)drag;
    const fp_pose start = editor_route(ed)->start;
    const fp_unit_def unit = fp_level_unit_def(ed->doc.level, pane_unit(ed, ed->hover.pane));
    const handle_owner owner = owner_at(ed, &unit, start.cell);
    const int32_t heading = nearest_heading(&owner, ed->pointer);
    fp_route *route = heading != start.heading ? edit_route(ed) : NULL;
    if (route != NULL) {
        route->start.heading = heading;
    }
    tell_of_heading(ed, true);
}

static void drag_goal_heading(editor *ed, gesture *drag) {
    const fp_route *shown = editor_route(ed);
    size_t count = 0;
    const handle_owner owner = owner_at(ed, NULL, fp_route_goals(shown, &count)[drag->item]);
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

const tool start_heading_tool = {
    .hint = "Drag the arrow to turn the start", .follows_pixels = true, .drag = drag_start_heading};

const tool goal_heading_tool = {
    .hint = "Drag the arrow to say which way the unit must face at the goal",
    .follows_pixels = true,
    .drag = drag_goal_heading};

/* Links. A drag draws one, or moves an end of the selected one. A click selects. */

static bool ends_at(const fp_link *link, fp_cell cell) {
    return same_cell(link->from, cell) || same_cell(link->to, cell);
}

static bool passes_pointer(const editor *ed, const fp_link *link) {
    const grid_projection projection =
        camera_projection(&ed->camera, fp_map_grid(ed->doc.level->map));
    const double tolerance = fmax(6, projection.size * 0.25);
    const double length =
        pixels_between(cell_centre(&projection, link->from), cell_centre(&projection, link->to));
    const int32_t samples = 2 + (int32_t)fmin(2 * length / tolerance, 2000);
    bool passes = false;
    for (int32_t i = 0; i <= samples && !passes; i++) {
        passes = pixels_between(arch_place(&projection, link->from, link->to, (double)i / samples),
                                ed->pointer) <= tolerance;
    }
    return passes;
}

/* Looks from `first` round the list, so that clicks go through links that overlap. */
static size_t link_at_pointer(const editor *ed, fp_cell cell, size_t first) {
    const fp_level *level = ed->doc.level;
    for (size_t i = 0; i < level->link_count; i++) {
        const size_t index = (first + i) % level->link_count;
        if (ends_at(&level->links[index], cell) || passes_pointer(ed, &level->links[index])) {
            return index;
        }
    }
    return SIZE_MAX;
}

static void press_link(editor *ed, gesture *drag) {
    drag->moving = editor_link(ed) != NULL && ends_at(editor_link(ed), drag->origin);
}

static void click_link(editor *ed, const gesture *drag) {
    const size_t first = editor_link(ed) == NULL ? 0 : drag->removes ? ed->link : ed->link + 1;
    ed->link = link_at_pointer(ed, drag->cell, first);
    if (editor_link(ed) == NULL) {
        editor_tell(ed, "Drag from one cell to another to link them.");
    } else if (!drag->removes) {
        editor_tell(ed, "Edit the link on the left, drag an end to move it, or press Delete.");
    } else if (document_edit_settings(&ed->doc) != NULL) {
        fp_level_remove_link(ed->doc.level, ed->link);
        ed->link = SIZE_MAX;
        editor_tell(ed, "Deleted the link.");
    }
}

static void move_link_end(editor *ed, fp_cell from, fp_cell to) {
    if (!ends_at(editor_link(ed), to) && document_edit_settings(&ed->doc) != NULL) {
        fp_link *link = &ed->doc.level->links[ed->link];
        *(same_cell(link->to, from) ? &link->to : &link->from) = to;
    }
}

static void add_link(editor *ed, fp_cell from, fp_cell to) {
    if (ed->doc.level->link_count == FP_MAX_LINKS) {
        editor_complain(ed, "A level can have %d links.", FP_MAX_LINKS);
        return;
    }
    fp_level *level = same_cell(from, to) ? NULL : document_edit_settings(&ed->doc);
    if (level == NULL) {
        return;
    }
    const fp_link link = {.from = from, .to = to, .cost = level->rules.straight};
    if (!fp_level_add_link(level, &link)) {
        ed->doc.out_of_memory = true;
        return;
    }
    ed->link = level->link_count - 1;
    editor_tell(ed, "Linked (%d, %d) to (%d, %d), one way. Its settings are on the left.", from.x,
                from.y, to.x, to.y);
}

static void drag_link(editor *ed, gesture *drag) {
    const fp_map *map = ed->doc.level->map;
    document_roll_back(&ed->doc);
    if (drag->removes || !drag->has_travelled) {
        if (drag->ending) {
            click_link(ed, drag);
        }
    } else if (drag->moving) {
        move_link_end(ed, drag->origin, nearest_on_map(map, drag->cell));
    } else {
        add_link(ed, nearest_on_map(map, drag->origin), nearest_on_map(map, drag->cell));
    }
}

const tool link_tool = {
    .name = "Link",
    .key = 'j',
    .part_of = FEATURE_LINKS,
    .icon = "\ue0b2",
    .hint = "Drag to link two cells · click an arrow to edit it · right-click deletes",
    .uses_right_button = true,
    .selects_links = true,
    .press = press_link,
    .drag = drag_link};
