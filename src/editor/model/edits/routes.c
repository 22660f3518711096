#include "edits/routes.h"

#include "edits/change.h"
#include "edits/placement.h"
#include "state/choices.h"
#include "state/feedback.h"

#include <level/edit.h>
#include <level/places.h>
#include <level/plain.h>

static const char goal_advice[] = "Now place the goal (G).";
static const char start_advice[] = "Now place the start (S).";

static fp_route *append_route(editor *ed, fp_level *level, fp_cell cell) {
    const size_t unit = editor_unit(ed);
    const short_text name = unused_name(level, "route", level->route_count, fp_level_find_route);
    fp_route *route = fp_level_add_route(level, name.text);
    if (route != NULL) {
        route->unit = unit;
        route->start.cell = route->goal = cell;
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

    fp_level *level = begin_change(ed);
    fp_route *route = level == NULL ? NULL : append_route(ed, level, goal);
    if (route != NULL) {
        route->start = start;
        editor_tell(ed, "Added “%s”. Drag its start and goal into place.", route->name);
    }
    end_change(ed, route != NULL);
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
    if (!name_is_free(ed, wanted->name, index, ed->doc.level->route_count, fp_level_find_route)) {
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
        const bool whole = fp_route_assign(route, wanted);
        if (whole) {
            fp_route_move_goal(route, 0, wanted->goal);
        }
        if (whole && other_unit) {
            ed->unit = SIZE_MAX;
            keep_starts_on_map(ed, route->unit);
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
        editor_tell(ed, "The unit must arrive facing %s. Drag the nose into the goal for any way.",
                    fp_heading_name(grid, route->goal_heading));
    } else {
        editor_tell(ed, "The unit may arrive facing any way.");
    }
}
