/* Changes to a level's rules, terrain, units and routes. */
#include "level_changes.h"

#include <level/edit.h>

#include <string.h>

static fp_level *begin_change(editor *ed) {
    editor_settle(ed);
    return document_edit_settings(&ed->doc);
}

/* A change that failed for want of memory leaves no trace. */
static void end_change(editor *ed, bool whole) {
    ed->doc.out_of_memory |= !whole;
    (whole ? document_commit : document_roll_back)(&ed->doc);
}

typedef size_t name_finder(const fp_level *level, const char *name);

static short_text unused_name(const fp_level *level, const char *stem, size_t count,
                              name_finder *find) {
    short_text name;
    size_t number = count;
    do {
        snprintf(name.text, sizeof name.text, "%s %zu", stem, ++number);
    } while (find(level, name.text) < count);
    return name;
}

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

static fp_route *append_route(editor *ed, fp_level *level, fp_cell cell) {
    const size_t unit = editor_unit(ed);
    const short_text name = unused_name(level, "route", level->route_count, fp_level_find_route);
    fp_route *route = fp_level_add_route(level, name.text);
    if (route != NULL) {
        route->unit = unit;
        route->start.cell = route->goal = cell;
        ed->route = level->route_count - 1;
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

void change_level_name(editor *ed, const char *name) {
    fp_level *level = begin_change(ed);
    end_change(ed, level != NULL && fp_level_rename(&level->name, name));
}

void change_rules(editor *ed, fp_rules rules) {
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        level->rules = rules;
    }
    end_change(ed, level != NULL);
}

void add_terrain(editor *ed) {
    const uint8_t kind = fp_level_free_kind(ed->doc.level);
    if (kind == 0) {
        editor_complain(ed, "A level can have %d kinds of terrain.", FP_MAX_TERRAINS);
        return;
    }
    short_text name;
    snprintf(name.text, sizeof name.text, "terrain %zu", ed->doc.level->terrain_count + 1);
    fp_level *level = begin_change(ed);
    fp_terrain *terrain = level == NULL ? NULL : fp_level_add_terrain(level, kind, name.text);
    end_change(ed, terrain != NULL);
    if (terrain != NULL) {
        terrain->cost = 3;
        ed->paint = kind;
        editor_open_dialog(ed, DIALOG_TERRAIN);
    }
}

void remove_terrain(editor *ed, uint8_t kind) {
    fp_level *level = begin_change(ed);
    uint8_t row[FP_MAX_SIDE];
    for (int32_t y = 0;
         level != NULL && fp_map_count(level->map, kind) > 0 && y < fp_map_height(level->map);
         y++) {
        const uint8_t *cells = &fp_map_cells(level->map)[cell_index(level->map, (fp_cell){0, y})];
        for (int32_t x = 0; x < fp_map_width(level->map); x++) {
            row[x] = cells[x] == kind ? FP_FLOOR : 0;
        }
        document_write(&ed->doc, (fp_cell){0, y}, fp_map_width(level->map), row);
    }
    if (level != NULL) {
        fp_level_remove_terrain(level, kind);
    }
    end_change(ed, level != NULL && fp_map_count(level->map, kind) == 0);
}

void change_terrain(editor *ed, const fp_terrain *wanted) {
    if (wanted->name[0] == '\0') {
        editor_complain(ed, "A name cannot be empty.");
        return;
    }
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        fp_terrain *terrain =
            &level->terrains[fp_level_terrain(level, wanted->kind) - level->terrains];
        terrain->cost = wanted->cost;
        terrain->has_color = wanted->has_color;
        terrain->color = wanted->color;
        end_change(ed, fp_level_rename(&terrain->name, wanted->name));
    }
}

void choose_unit(editor *ed, size_t unit) {
    const fp_route *route = editor_route(ed);
    ed->unit = unit;
    ed->choices++;
    if (route != NULL && route->unit != unit) {
        fp_route wanted = *route;
        wanted.unit = unit;
        change_route(ed, &wanted);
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
    ed->unit = level->unit_count - 1;
    if (level->route_count > 0) {
        level->routes[editor_route(ed) - level->routes].unit = ed->unit;
    }
    end_change(ed, added);
}

void remove_unit(editor *ed) {
    if (ed->doc.level->unit_count == 1) {
        editor_complain(ed, "A level needs at least one unit.");
        return;
    }
    const size_t unit = editor_unit(ed);
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        editor_tell(ed, "Deleted “%s”. Its routes go to the first unit.", level->units[unit].name);
        fp_level_remove_unit(level, unit);
    }
    end_change(ed, level != NULL);
}

void change_unit(editor *ed, const fp_level_unit *wanted) {
    const size_t index = editor_unit(ed);
    if (!name_is_free(ed, wanted->name, index, ed->doc.level->unit_count, fp_level_find_unit)) {
        return;
    }
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        fp_level_unit *unit = &level->units[index];
        fp_level_unit changed = *wanted;
        changed.name = unit->name;
        changed.extra = unit->extra;
        *unit = changed;
        end_change(ed, fp_level_rename(&unit->name, wanted->name));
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
        editor_complain(ed, "A shape is WxH (up to 65x65), discN (up to disc32) or triangle.");
    }
}

void draw_shape_cell(editor *ed, fp_offset offset, bool covered) {
    const size_t index = editor_unit(ed);
    fp_shape shape = fp_level_unit_def(ed->doc.level, index).shape;
    if (fp_shape_has(&shape, offset) == covered) {
        return;
    }
    if (fp_shape_set(&shape, offset, covered) != FP_OK) {
        editor_tell(ed, covered ? "A shape reaches at most 32 cells from its anchor."
                                : "The anchor is always part of the shape.");
        return;
    }
    fp_level *level = document_edit_settings(&ed->doc);
    if (level != NULL) {
        level->units[index].shape = shape;
        level->units[index].shape_name[0] = '\0';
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
    ed->unit = editor_unit(ed);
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
        fp_route changed = *wanted;
        changed.name = route->name;
        changed.extra = route->extra;
        *route = changed;
        end_change(ed, fp_level_rename(&route->name, wanted->name));
    }
}

void turn_start(editor *ed) {
    const int32_t headings = fp_grid_headings(fp_map_grid(ed->doc.level->map));
    fp_route wanted = *editor_route(ed);
    wanted.start.heading = (wanted.start.heading + 1) % headings;
    change_route(ed, &wanted);
    editor_tell(ed, "The unit starts turned by %d°.", wanted.start.heading * 360 / headings);
}
