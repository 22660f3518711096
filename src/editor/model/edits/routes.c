#include "edits/routes.h"

#include "search/narration.h"
#include "state/interaction.h"
#include "update/source.h"

#include <formats/places.h>
#include <level/edit.h>
#include <level/route.h>
#include <level/summary.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef size_t name_finder(const fp_level *level, const char *name);

/* "stem N", for a list of `count` items. */
static short_text unused_name(const fp_level *level, const char *stem, size_t count,
                              name_finder *find) {
    short_text name;
    size_t number = count;
    do {
        snprintf(name.text, sizeof name.text, "%s %zu", stem, ++number);
    } while (find(level, name.text) < count);
    return name;
}

/* Whether item `own` of `count` may have this name. Complains if not. */
static bool name_is_free(editor *ed, const char *name, size_t own, size_t count,
                         name_finder *find) {
    const size_t holder = find(ed->doc.level, name);
    if (name[0] == '\0') {
        editor_complain(ed, "A name cannot be empty.");
    } else if (holder < count && holder != own) {
        editor_complain(ed, "The name “%s” is taken.", name);
    }
    return name[0] != '\0' && (holder == count || holder == own);
}

/* Whether a route could do with such a unit. Complains if not. */
static bool suits_route(editor *ed, const fp_level_unit *unit, const fp_route *route) {
    if (unit->points == 0 && route->halt_count > 0) {
        editor_complain(ed, "“%s” has enemies or cells that halt, so “%s” needs points.",
                        route->name, unit->name);
    }
    return unit->points > 0 || route->halt_count == 0;
}

/* The same for every route of the unit with this index. */
static bool suits_routes_of(editor *ed, const fp_level_unit *unit, size_t index) {
    const fp_level *level = ed->doc.level;
    bool suits = true;
    for (size_t i = 0; suits && i < level->route_count; i++) {
        suits = level->routes[i].unit != index || suits_route(ed, unit, &level->routes[i]);
    }
    return suits;
}

void keep_starts_fitting(editor *ed, size_t unit) {
    fp_level *level = ed->doc.level;
    size_t moved = 0;
    for (size_t i = 0; i < level->route_count; i++) {
        fp_route *route = &level->routes[i];
        const fp_cell cell = route->unit == unit && route->start_name == NULL
                                 ? document_nearest_fit(&ed->doc, unit, route->start)
                                 : route->start.cell;
        if (!same_cell(cell, route->start.cell) && document_edit_settings(&ed->doc) != NULL) {
            route->start.cell = cell;
            editor_tell(ed, "The unit did not fit, so the start of “%s” has moved to (%d, %d).",
                        route->name, cell.x, cell.y);
            moved++;
        }
    }
    if (moved > 1) {
        editor_tell(ed, "The unit did not fit, so the starts of %zu routes have moved.", moved);
    }
}

void tell_of_lost_places(editor *ed, size_t count) {
    if (count > 0) {
        editor_tell(ed, "Removed %zu %s off the map. Ctrl+Z undoes this.", count,
                    count == 1 ? "link, goal or marked cell that fell"
                               : "links, goals or marked cells that fell");
    }
}

static const char goal_advice[] = "Now place the goal (G).";
static const char start_advice[] = "Now place the start (S).";

static fp_route *append_route(editor *ed, fp_level *level, fp_cell cell) {
    const size_t unit = editor_unit(ed);
    const short_text name = unused_name(level, "route", level->route_count, fp_level_find_route);
    fp_route *route = fp_level_add_route(level, name.text);
    if (route != NULL) {
        route->unit = unit;
        route->start.cell = route->goal = cell;
        if (level->route_count == 1 && !ed->search_is_overridden) {
            fp_route_set_search(route, &ed->panes[0].settings);
        }
        editor_choose_route(ed, level->route_count - 1);
    }
    return route;
}

fp_route *edit_route(editor *ed) {
    fp_level *level = document_edit_settings(&ed->doc);
    return level != NULL ? &level->routes[editor_route(ed) - level->routes] : NULL;
}

static void begin_route(editor *ed, fp_cell cell, const char *advice) {
    fp_level *level = document_edit_settings(&ed->doc);
    if (level != NULL && append_route(ed, level, cell) != NULL) {
        editor_tell(ed, "%s", advice);
    } else {
        ed->doc.out_of_memory = true;
    }
}

void place_start(editor *ed, fp_cell cell) {
    if (editor_route(ed) == NULL) {
        begin_route(ed, cell, goal_advice);
        return;
    }
    editor_withdraw(ed, start_advice);
    fp_route *route = same_cell(editor_route(ed)->start.cell, cell) ? NULL : edit_route(ed);
    if (route != NULL) {
        fp_route_forget_start_name(route);
        route->start.cell = cell;
    }
}

void place_goal(editor *ed, size_t index, fp_cell cell) {
    if (editor_route(ed) == NULL) {
        begin_route(ed, cell, start_advice);
        return;
    }
    editor_withdraw(ed, goal_advice);
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(editor_route(ed), &count);
    /* Two goals on one cell would look like one. */
    fp_route *route =
        index >= count || fp_find_cell(goals, count, cell) < count ? NULL : edit_route(ed);
    if (route != NULL) {
        fp_route_move_goal(route, index, cell);
    }
}

static fp_cell in_import(const editor *ed, fp_cell cell) {
    return editor_has_legend(ed) ? fp_import_cell(ed->doc.level, ed->imported.import, cell) : cell;
}

const char *name_at_cell(const editor *ed, fp_cell cell, size_t *count) {
    return editor_has_legend(ed) && !editor_lacks_cells(ed)
               ? fp_name_at(ed->imported.import, in_import(ed, cell), count)
               : NULL;
}

void attach_start(editor *ed) {
    size_t count = 0;
    const fp_route *shown = editor_route(ed);
    const char *name = shown != NULL && shown->start_name == NULL
                           ? name_at_cell(ed, shown->start.cell, &count)
                           : NULL;
    if (name != NULL && count > 1) {
        editor_tell(ed, "%zu things are named “%s”, so the start cannot follow this one.", count,
                    name);
    } else if (name != NULL && edit_route(ed) != NULL) {
        ed->doc.out_of_memory |= !fp_level_rename(&edit_route(ed)->start_name, name);
        editor_tell(ed, "The start is now “%s”, and follows it when the map changes.", name);
    }
}

void attach_goal(editor *ed, size_t index) {
    const fp_route *shown = editor_route(ed);
    size_t count = 0;
    const fp_cell *goals = shown != NULL ? fp_route_goals(shown, &count) : NULL;
    const char *name = index < count && index >= shown->named_goals
                           ? name_at_cell(ed, goals[index], &count)
                           : NULL;
    fp_route *route = name != NULL ? edit_route(ed) : NULL;
    fp_message cause;
    if (route == NULL) {
        return;
    }
    if (!fp_route_attach_goal(route, index, name) ||
        !fp_route_find_names(route, ed->imported.import, in_import(ed, (fp_cell){0, 0}), &cause)) {
        ed->doc.out_of_memory = true;
    } else if (count > 1) {
        editor_tell(ed, "Each “%s” is now a goal: there are %zu. They follow the map.", name,
                    count);
    } else {
        editor_tell(ed, "The goal is now “%s”, and follows it when the map changes.", name);
    }
}

size_t detach_goal(editor *ed, size_t index) {
    const fp_route *shown = editor_route(ed);
    fp_route *route = shown != NULL && index < shown->named_goals ? edit_route(ed) : NULL;
    if (route == NULL) {
        return index;
    }
    ed->doc.out_of_memory |=
        !fp_route_detach_goal(route, index, editor_has_legend(ed) ? ed->imported.import : NULL,
                              in_import(ed, (fp_cell){0, 0}));
    return route->goal_count > 0 ? route->goal_count - 1 : 0;
}

static bool has_room_for_a_route(editor *ed) {
    if (ed->doc.level->route_count == FP_MAX_ROUTES) {
        editor_complain(ed, "A level can have %d routes.", FP_MAX_ROUTES);
    }
    return ed->doc.level->route_count < FP_MAX_ROUTES;
}

void add_route(editor *ed) {
    if (!has_room_for_a_route(ed)) {
        return;
    }
    const fp_route *shown = editor_route(ed);
    const cell_box box = map_box(ed->doc.level->map);
    const fp_pose start =
        shown != NULL ? shown->start : (fp_pose){{box.right / 4, box.bottom / 2}, 0};
    const fp_cell goal = shown != NULL ? shown->goal : (fp_cell){box.right * 3 / 4, box.bottom / 2};

    const char *group = shown != NULL && editor_watches_group(ed) ? shown->group : NULL;
    fp_level *level = begin_change(ed);
    fp_route *route = level == NULL ? NULL : append_route(ed, level, goal);
    if (route != NULL) {
        route->start = start;
        editor_tell(ed, "Added “%s”. Drag its start and goal into place.", route->name);
    }
    end_change(ed, route != NULL && (group == NULL || fp_level_rename(&route->group, group)));
}

void duplicate_route(editor *ed) {
    if (!has_room_for_a_route(ed)) {
        return;
    }
    const size_t original = (size_t)(editor_route(ed) - ed->doc.level->routes);
    fp_level *level = begin_change(ed);
    fp_route *route = level == NULL ? NULL : append_route(ed, level, (fp_cell){0, 0});
    bool whole = route != NULL;
    if (whole) {
        fp_route wanted = level->routes[original];
        wanted.name = route->name;
        whole = fp_route_assign(route, &wanted);
    }
    if (whole) {
        editor_choose_route(ed, level->route_count - 1);
        editor_tell(ed, "“%s” is a copy of “%s”.", route->name, level->routes[original].name);
    }
    end_change(ed, whole);
}

void remove_route(editor *ed) {
    ed->unit = ed->doc.level->route_count == 1 ? editor_unit(ed) : SIZE_MAX;
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        editor_tell(ed, "Deleted “%s”.", editor_route(ed)->name);
        fp_level_remove_route(level, (size_t)(editor_route(ed) - level->routes));
    }
    end_change(ed, level != NULL);
}

void change_route(editor *ed, const fp_route *wanted) {
    const size_t index = (size_t)(editor_route(ed) - ed->doc.level->routes);
    if (!name_is_free(ed, wanted->name, index, ed->doc.level->route_count, fp_level_find_route) ||
        !suits_route(ed, &ed->doc.level->units[wanted->unit], wanted)) {
        return;
    }
    if (wanted->has_min_cost && wanted->has_max_cost && wanted->min_cost > wanted->max_cost) {
        editor_complain(ed, "The lowest cost, %s, cannot be above the highest, %s.",
                        cost_text(wanted->min_cost).text, cost_text(wanted->max_cost).text);
        return;
    }
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        fp_route *route = &level->routes[index];
        const bool other_unit = wanted->unit != route->unit;
        const bool other_start = !same_cell(wanted->start.cell, route->start.cell);
        const bool other_goal = !same_cell(wanted->goal, route->goal);
        const fp_cell first = route->goal;
        const bool whole = fp_route_assign(route, wanted);
        if (whole && other_start) {
            fp_route_forget_start_name(route);
        }
        if (whole && other_goal) {
            fp_route_move_goal(route, 0, first);
            fp_route_move_goal(route, detach_goal(ed, 0), wanted->goal);
        }
        if (whole && other_unit) {
            ed->unit = SIZE_MAX;
            keep_starts_fitting(ed, route->unit);
        }
        end_change(ed, whole);
    }
}

void turn_start(editor *ed) {
    const int32_t headings = fp_grid_headings(fp_map_grid(ed->doc.level->map));
    fp_route wanted = *editor_route(ed);
    wanted.start.heading = (wanted.start.heading + 1) % headings;
    change_route(ed, &wanted);
    tell_of_heading(ed, true);
}

void turn_goal(editor *ed) {
    fp_route wanted = *editor_route(ed);
    const int32_t next = wanted.has_goal_heading ? wanted.goal_heading + 1 : 0;
    wanted.has_goal_heading = next < fp_grid_headings(fp_map_grid(ed->doc.level->map));
    wanted.goal_heading = wanted.has_goal_heading ? next : 0;
    change_route(ed, &wanted);
    tell_of_heading(ed, false);
}

void tell_of_heading(editor *ed, bool start) {
    const fp_route *route = editor_route(ed);
    const fp_grid grid = fp_map_grid(ed->doc.level->map);
    if (start) {
        editor_tell(ed, "The unit starts turned by %d°, facing %s.",
                    route->start.heading * 360 / fp_grid_headings(grid),
                    fp_heading_name(grid, route->start.heading));
    } else if (route->has_goal_heading) {
        editor_tell(ed, "The unit must arrive facing %s. Drag the arrow into the goal for any way.",
                    fp_heading_name(grid, route->goal_heading));
    } else {
        editor_tell(ed, "The unit may arrive facing any way.");
    }
}

void add_unit(editor *ed) {
    if (ed->doc.level->unit_count == FP_MAX_UNITS) {
        editor_complain(ed, "A level can have %d units.", FP_MAX_UNITS);
        return;
    }
    fp_level *level = begin_change(ed);
    if (level == NULL) {
        return;
    }
    const short_text name = unused_name(level, "unit", level->unit_count, fp_level_find_unit);
    const bool added = fp_level_add_unit(level, name.text) != NULL;
    if (added) {
        ed->unit = level->unit_count - 1;
        editor_tell(ed, "Added “%s”. No route uses it yet.", name.text);
    }
    end_change(ed, added);
}

void remove_unit(editor *ed) {
    if (ed->doc.level->unit_count == 1) {
        editor_complain(ed, "A level needs at least one unit.");
        return;
    }
    const size_t unit = editor_unit(ed);
    if (!suits_routes_of(ed, &ed->doc.level->units[unit == 0 ? 1 : 0], unit)) {
        return;
    }
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        editor_tell(ed, "Deleted “%s”. Its routes go to the first unit.", level->units[unit].name);
        fp_level_remove_unit(level, unit);
        ed->unit = SIZE_MAX;
    }
    end_change(ed, level != NULL);
}

bool is_square_block(const fp_level *level, size_t unit) {
    const fp_unit_def def = fp_level_unit_def(level, unit);
    fp_offset offsets[FP_MAX_SHAPE_CELLS];
    const size_t count = fp_shape_offsets(&def.shape, offsets, FP_MAX_SHAPE_CELLS);
    cell_box box = no_cells();
    for (size_t i = 0; i < count; i++) {
        box = box_with_offset(box, offsets[i]);
    }
    return fp_map_grid(level->map) == FP_GRID_SQUARE && count == box_area(box) &&
           box.right - box.left == box.bottom - box.top;
}

/* The vehicle presets set `fixed_shape` exactly for square blocks. This keeps that so after a
 * change of shape, unless the user has set it otherwise, so the preset and the shape can be chosen
 * in either order. */
static void update_fixed_shape(fp_level *level, size_t index, bool was_block) {
    fp_level_unit *unit = &level->units[index];
    if (unit->facing.enabled && unit->turns && unit->fixed_shape == was_block) {
        unit->fixed_shape = is_square_block(level, index);
    }
}

void change_unit(editor *ed, const fp_level_unit *wanted) {
    const size_t index = editor_unit(ed);
    if (!name_is_free(ed, wanted->name, index, ed->doc.level->unit_count, fp_level_find_unit) ||
        !suits_routes_of(ed, wanted, index)) {
        return;
    }
    if (wanted->points > 0 && wanted->turn_run > 0) {
        editor_complain(ed, "A unit cannot have both points and straight steps before a turn.");
        return;
    }
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        fp_level_unit *unit = &level->units[index];
        const bool reshaped = strcmp(unit->shape_name, wanted->shape_name) != 0;
        const bool was_block = is_square_block(level, index);
        const bool was_fixed = fp_level_unit_def(level, index).fixed_shape;
        const bool whole = fp_level_unit_assign(unit, wanted);
        if (whole && reshaped) {
            update_fixed_shape(level, index, was_block);
        }
        if (whole && (reshaped || was_fixed != fp_level_unit_def(level, index).fixed_shape)) {
            keep_starts_fitting(ed, index);
        }
        end_change(ed, whole);
    }
}

void change_shape(editor *ed, const char *name) {
    fp_level_unit wanted = ed->doc.level->units[editor_unit(ed)];
    if (strcmp(wanted.shape_name, name) == 0) {
        return;
    }
    if (fp_level_unit_set_shape(&wanted, fp_map_grid(ed->doc.level->map), name)) {
        change_unit(ed, &wanted);
    } else {
        editor_complain(ed, "Type a size such as 5x2 (up to 65x65), triangle, or for a round shape "
                            "disc1 to disc32.");
    }
}

void draw_shape_cell(editor *ed, fp_offset offset, bool covered) {
    const size_t index = editor_unit(ed);
    fp_shape shape = fp_level_unit_def(ed->doc.level, index).shape;
    if (fp_shape_has(&shape, offset) == covered) {
        return;
    }
    if (fp_shape_set(&shape, offset, covered) != FP_OK) {
        editor_tell(ed, covered ? "A shape reaches at most 32 cells from its dot."
                                : "The cell with the dot is always part of the shape.");
        return;
    }
    fp_level *level = document_edit_settings(&ed->doc);
    if (level != NULL) {
        const bool was_block = is_square_block(level, index);
        level->units[index].shape = shape;
        level->units[index].shape_name[0] = '\0';
        update_fixed_shape(level, index, was_block);
    }
}

void begin_drawing_shape(editor *ed) {
    editor_settle(ed);
}

void end_drawing_shape(editor *ed) {
    if (document_has_open_edit(&ed->doc)) {
        keep_starts_fitting(ed, editor_unit(ed));
    }
    document_commit(&ed->doc);
}
