#include "selection/carrying.h"

#include "base/handles.h"

#include <level/places.h>

typedef struct carriage {
    const fp_map *map;
    cell_box source;
    orientation lies;
    fp_cell anchor;
} carriage;

orientation first_orientation(void) {
    return (orientation){{0, 0}, {1, 0}, {0, 1}};
}

orientation reoriented(orientation lies, const patch *piece, patch_change change) {
    return (orientation){patch_changed_offset(piece, lies.origin, change),
                         patch_changed_offset(piece, lies.along_a, change),
                         patch_changed_offset(piece, lies.along_b, change)};
}

static fp_offset turned_with(const orientation *lies, fp_offset way) {
    return (fp_offset){
        way.a * (lies->along_a.a - lies->origin.a) + way.b * (lies->along_b.a - lies->origin.a),
        way.a * (lies->along_a.b - lies->origin.b) + way.b * (lies->along_b.b - lies->origin.b)};
}

static bool carry_cell(void *context, fp_cell *cell) {
    const carriage *load = context;
    if (!box_holds(load->source, *cell)) {
        return true;
    }
    const fp_grid grid = fp_map_grid(load->map);
    const fp_offset way =
        turned_with(&load->lies, fp_grid_between(grid, middle_of(load->source), *cell));
    const fp_cell moved = fp_grid_add(
        grid, load->anchor, (fp_offset){load->lies.origin.a + way.a, load->lies.origin.b + way.b});
    *cell = nearest_on_map(load->map, moved);
    return fp_map_contains(load->map, moved);
}

static int32_t carried_heading(const carriage *load, fp_cell cell, int32_t heading) {
    const fp_grid grid = fp_map_grid(load->map);
    const fp_offset ahead = {1, 0};
    const fp_offset way = turned_with(&load->lies, fp_grid_turn(grid, ahead, heading));
    for (int32_t each = 0; box_holds(load->source, cell) && each < fp_grid_headings(grid); each++) {
        const fp_offset own = fp_grid_turn(grid, ahead, each);
        if (own.a == way.a && own.b == way.b) {
            return each;
        }
    }
    return heading;
}

static bool holds_any(cell_box box, const fp_cell *cells, size_t count) {
    bool found = false;
    for (size_t i = 0; i < count && !found; i++) {
        found = box_holds(box, cells[i]);
    }
    return found;
}

static bool holds_a_place(cell_box box, const fp_level *level) {
    bool found = false;
    for (size_t i = 0; i < level->route_count && !found; i++) {
        const fp_route *route = &level->routes[i];
        size_t count = 0;
        const fp_cell *goals = fp_route_goals(route, &count);
        found = box_holds(box, route->start.cell) || holds_any(box, goals, count) ||
                holds_any(box, route->blocked, route->blocked_count);
    }
    for (size_t i = 0; i < level->link_count && !found; i++) {
        found = box_holds(box, level->links[i].from) || box_holds(box, level->links[i].to);
    }
    return found;
}

size_t carry_places(document *doc, cell_box source, orientation lies, fp_cell anchor) {
    fp_level *level = holds_a_place(source, doc->level) ? document_edit_settings(doc) : NULL;
    if (level == NULL) {
        return 0;
    }
    carriage load = {level->map, source, lies, anchor};
    for (size_t i = 0; i < level->route_count; i++) {
        fp_route *route = &level->routes[i];
        const fp_unit_def unit = fp_level_unit_def(level, route->unit);
        if (has_nose(&unit)) {
            route->start.heading = carried_heading(&load, route->start.cell, route->start.heading);
        }
        if (route->has_goal_heading) {
            route->goal_heading = carried_heading(&load, route->goal, route->goal_heading);
        }
    }
    return fp_level_move_places(level, carry_cell, &load);
}
