#include "edits/routes.h"

#include "edits/change.h"
#include "edits/placement.h"
#include "state/choices.h"
#include "state/feedback.h"

#include <level/edit.h>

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

void place_end(editor *ed, fp_cell cell, bool start) {
    const fp_route *shown = editor_route(ed);
    if (shown != NULL && same_cell(start ? shown->start.cell : shown->goal, cell)) {
        return;
    }
    fp_level *level = document_edit_settings(&ed->doc);
    if (level == NULL) {
        return;
    }
    if (shown != NULL) {
        fp_route *route = &level->routes[shown - level->routes];
        *(start ? &route->start.cell : &route->goal) = cell;
    } else if (append_route(ed, level, cell) != NULL) {
        editor_tell(ed, start ? "Now place the goal (G)." : "Now place the start (S).");
    } else {
        ed->doc.out_of_memory = true;
    }
}

void add_route(editor *ed) {
    if (ed->doc.level->route_count == FP_MAX_ROUTES) {
        editor_complain(ed, "A level can have %d routes.", FP_MAX_ROUTES);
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
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        fp_route *route = &level->routes[index];
        const bool other_unit = wanted->unit != route->unit;
        const bool whole = fp_route_assign(route, wanted);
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
    editor_tell(ed, "The unit starts turned by %d°.", wanted.start.heading * 360 / headings);
}
