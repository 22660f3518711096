#include "edits/map.h"

#include "edits/enemies.h"
#include "edits/routes.h"
#include "state/interaction.h"
#include "update/playback.h"
#include "update/source.h"
#include "update/update.h"

#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

fp_level *blank_level(fp_grid grid, int32_t width, int32_t height) {
    fp_level *level = NULL;
    fp_route *route = fp_level_create(grid, width, height, &level) == FP_OK
                          ? fp_level_add_route(level, "route 1")
                          : NULL;
    if (route == NULL) {
        fp_level_destroy(level);
        return NULL;
    }
    route->start.cell = (fp_cell){width / 10, height - 1 - height / 5};
    route->goal = (fp_cell){width - 1 - width / 10, height / 5};
    return level;
}

void change_level_name(editor *ed, const char *name) {
    fp_level *level = begin_change(ed);
    end_change(ed, level != NULL && fp_level_rename(&level->name, name));
}

void change_rules(editor *ed, fp_rules rules) {
    fp_level *level = begin_change(ed);
    const bool whole = level != NULL && (rules.moves == level->rules.moves ||
                                         refit_zones(level, fp_map_grid(level->map), rules.moves));
    if (whole) {
        level->rules = rules;
    }
    end_change(ed, whole);
}

void change_grid(editor *ed, fp_grid grid) {
    if (grid == fp_map_grid(ed->doc.level->map)) {
        return;
    }
    editor_settle(ed);
    const size_t edges = count_edges(ed->doc.level->map);
    fp_level *level = document_edit_settings(&ed->doc);
    ed->doc.out_of_memory |= level != NULL && !refit_zones(level, grid, level->rules.moves);
    for (size_t i = 0; level != NULL && i < level->route_count; i++) {
        level->routes[i].start.heading %= fp_grid_headings(grid);
        level->routes[i].goal_heading %= fp_grid_headings(grid);
    }
    if (level != NULL && level->source != NULL) {
        level->source->options.has_grid = true;
        level->source->options.grid = grid;
    } else if (level != NULL) {
        document_set_grid(&ed->doc, grid);
        for (size_t unit = 0; unit < level->unit_count; unit++) {
            keep_starts_fitting(ed, unit);
        }
    }
    document_commit(&ed->doc);
    reapply_source(ed);
    if (edges > 0 && !fp_map_has_edges(ed->doc.level->map)) {
        editor_complain(
            ed,
            "Dropped %zu edge%s, since cells on this grid have other sides.%s Ctrl+Z undoes this.",
            edges, edges == 1 ? "" : "s",
            fp_map_has_heights(ed->doc.level->map) ? " The heights stay." : "");
    }
}

typedef struct map_shift {
    const fp_map *map;
    fp_cell by;
} map_shift;

static bool shift_place(void *context, fp_cell *cell) {
    const map_shift *shift = context;
    const fp_cell shifted = {cell->x + shift->by.x, cell->y + shift->by.y};
    *cell = nearest_on_map(shift->map, shifted);
    return fp_map_contains(shift->map, shifted);
}

/* After a resize, finds room for the ends that it has pushed in from the edge, and says what has
 * moved. `before` has the routes as they were, and `lost` counts the places that were removed. */
static void refit_ends(editor *ed, const fp_level *before, fp_cell shift, size_t lost) {
    fp_level *level = ed->doc.level;
    fp_message text = {""};
    size_t moved = 0;
    bool too_small = false;
    for (size_t i = 0; i < level->route_count; i++) {
        fp_route *route = &level->routes[i];
        const fp_route *old = &before->routes[i];
        const fp_cell start = {old->start.cell.x + shift.x, old->start.cell.y + shift.y};
        const fp_cell goal = {old->goal.x + shift.x, old->goal.y + shift.y};
        if (hangs_off_map(level, route->unit, (fp_pose){start, route->start.heading})) {
            route->start.cell = document_nearest_fit(&ed->doc, route->unit, route->start);
            too_small |= hangs_off_map(level, route->unit, route->start);
        }
        if (!same_cell(start, route->start.cell) && ++moved <= 2) {
            fp_message_add(&text, "The start of “%s” has moved to (%d, %d). ", route->name,
                           route->start.cell.x, route->start.cell.y);
        }
        size_t count = 0;
        const fp_cell *goals = fp_route_goals(old, &count);
        bool kept = false;
        for (size_t k = 0; k < count; k++) {
            kept |=
                fp_map_contains(level->map, (fp_cell){goals[k].x + shift.x, goals[k].y + shift.y});
        }
        const fp_pose last = {route->goal,
                              route->has_goal_heading ? route->goal_heading : route->start.heading};
        const bool anchors = route->arrive == FP_ARRIVE_ANCHOR && route->range == 0 && count == 1;
        if (anchors ? !kept || hangs_off_map(level, route->unit, last)
                    : !kept && fp_map_get(level->map, route->goal) == FP_WALL) {
            fp_route_move_goal(route, 0, document_nearest_fit(&ed->doc, route->unit, last));
        }
        if ((!kept || (count == 1 && !same_cell(goal, route->goal))) && ++moved <= 2) {
            fp_message_add(&text, "The goal of “%s” has moved to (%d, %d). ", route->name,
                           route->goal.x, route->goal.y);
        }
    }
    if (moved > 2) {
        fp_fail(&text, "%zu starts and goals have moved onto the map. ", moved);
    }
    ed->notice = (notice){0};
    tell_of_lost_places(ed, lost);
    if (too_small) {
        editor_complain(ed, "The map is now too small for a unit. Ctrl+Z undoes this.");
    } else if (moved > 0) {
        editor_tell(ed, "%s%s", text.text, ed->notice.text.text);
    }
}

void change_size(editor *ed, int32_t width, int32_t height, fp_cell side) {
    if (!editor_has_room_for(ed, width, height)) {
        return;
    }
    editor_settle(ed);
    const fp_map *old = ed->doc.level->map;
    const fp_grid grid = fp_map_grid(old);
    fp_cell shift = {(width - fp_map_width(old)) * side.x / 2,
                     (height - fp_map_height(old)) * side.y / 2};
    /* An odd shift across the staggered lines would change which hexes touch. */
    if (grid != FP_GRID_SQUARE) {
        int32_t *across = is_flat_topped(grid) ? &shift.x : &shift.y;
        *across -= *across % 2;
    }
    const cell_box kept = box_overlap(
        map_box(old), (cell_box){-shift.x, -shift.y, width - 1 - shift.x, height - 1 - shift.y});
    fp_map *map = NULL;
    fp_level *level =
        fp_map_create(grid, width, height, &map) == FP_OK && planes_copy(old, kept, map, shift)
            ? document_edit_settings(&ed->doc)
            : NULL;
    if (level == NULL) {
        fp_map_destroy(map);
        ed->doc.out_of_memory = true;
        return;
    }
    const size_t lost = fp_level_move_places(level, shift_place, &(map_shift){map, shift});
    document_replace_map(&ed->doc, map);
    refit_ends(ed, ed->doc.open.settings, shift, lost);
    document_commit(&ed->doc);
    camera_fit(&ed->camera, map);
}

/* A step that is too steep gets stairs, which the level may have to declare. */
static bool open_edges(editor *ed, fp_edge_list edges) {
    for (size_t i = 0; i < edges.count; i++) {
        const fp_edge edge = edges.edges[i];
        uint8_t kind = FP_NO_EDGE;
        if (fp_edge_needs_ramp(ed->doc.level, route_unit(ed), edge)) {
            fp_level *level = document_edit_settings(&ed->doc);
            kind = level != NULL ? fp_level_opening_kind(level, route_unit(ed), edge) : 0;
        }
        if (kind == 0) {
            return false;
        }
        document_set_edge(&ed->doc, (cell_side){edge.cell, edge.side}, kind, kind);
    }
    return true;
}

void apply_repair(editor *ed) {
    editor_settle(ed);
    editor_update(ed);
    const fp_explanation *why = &ed->analysis.diagnosed.why;
    const size_t cells = why->clear.count;
    const size_t edges = why->clear_edges.count;
    if (!ed->analysis.diagnosed.ready || !has_repair(why)) {
        return;
    }
    if (!open_edges(ed, why->clear_edges)) {
        document_roll_back(&ed->doc);
        editor_complain(ed, "The level has no room for stairs among its kinds of edge.");
        return;
    }
    for (size_t i = 0; i < cells; i++) {
        document_paint(&ed->doc, why->clear.cells[i], 1, FP_FLOOR);
    }
    document_commit(&ed->doc);
    fp_message done = {""};
    if (cells > 0) {
        fp_message_add(&done, "Cleared %zu cell%s", cells, cells == 1 ? "" : "s");
    }
    if (edges > 0) {
        fp_message_add(&done, "%s %zu edge%s", cells > 0 ? " and opened" : "Opened", edges,
                       edges == 1 ? "" : "s");
    }
    editor_tell(ed, "%s. Ctrl+Z puts %s back.", done.text, cells + edges == 1 ? "it" : "them");
    playback_finish(ed);
}

void change_description(editor *ed, const char *text) {
    fp_level *level = begin_change(ed);
    end_change(ed, level != NULL && fp_level_set_description(level, text));
}

void add_terrain(editor *ed) {
    const bool of_edges = editor_paints_edges(ed);
    const uint8_t kind = (of_edges ? fp_level_free_edge_kind : fp_level_free_kind)(ed->doc.level);
    if (kind == 0) {
        editor_complain(ed, "A level can have %d kinds of terrain.", FP_MAX_TERRAINS);
        return;
    }
    short_text name;
    snprintf(name.text, sizeof name.text, of_edges ? "edge %zu" : "terrain %zu",
             (of_edges ? ed->doc.level->edge_terrain_count : ed->doc.level->terrain_count) + 1);
    editor_open_dialog(ed, DIALOG_TERRAIN);
    fp_level *level = begin_change(ed);
    fp_terrain *terrain = level == NULL ? NULL
                                        : (of_edges ? fp_level_add_edge_terrain
                                                    : fp_level_add_terrain)(level, kind, name.text);
    end_change(ed, terrain != NULL);
    if (terrain != NULL) {
        terrain->cost = 3;
        *(of_edges ? &ed->edge_brush.kind : &ed->paint) = kind;
    }
}

static void erase_kind(document *doc, int32_t plane, uint8_t kind) {
    const fp_map *map = doc->level->map;
    const uint8_t *bytes = plane_bytes(map, plane);
    uint8_t row[FP_MAX_SIDE];
    for (int32_t y = 0; bytes != NULL && y < fp_map_height(map); y++) {
        const uint8_t *old = &bytes[cell_index(map, (fp_cell){0, y})];
        const int32_t width = memchr(old, kind, (size_t)fp_map_width(map)) ? fp_map_width(map) : 0;
        for (int32_t x = 0; x < width; x++) {
            row[x] = old[x] == kind ? plane_blank(plane) : old[x];
        }
        document_write_plane(doc, plane, (fp_cell){0, y}, width, row);
    }
}

void remove_terrain(editor *ed, uint8_t kind) {
    fp_level *level = begin_change(ed);
    if (level == NULL) {
        end_change(ed, false);
    } else if (editor_paints_edges(ed)) {
        for (int32_t plane = PLANE_SIDES; plane < PLANE_COUNT; plane++) {
            erase_kind(&ed->doc, plane, kind);
        }
        fp_level_remove_edge_terrain(level, kind);
        end_change(ed, fp_map_edge_count(level->map, kind) == 0);
    } else {
        erase_kind(&ed->doc, PLANE_CELLS, kind);
        fp_level_remove_terrain(level, kind);
        end_change(ed, fp_map_count(level->map, kind) == 0);
    }
}

void change_terrain(editor *ed, const fp_terrain *wanted) {
    if (wanted->name[0] == '\0') {
        editor_complain(ed, "A name cannot be empty.");
        return;
    }
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        const bool of_edges = editor_paints_edges(ed);
        const fp_terrain *(*find)(const fp_level *, uint8_t) =
            of_edges ? fp_level_edge_terrain : fp_level_terrain;
        fp_terrain *list = of_edges ? level->edge_terrains : level->terrains;
        fp_terrain *terrain = &list[find(level, wanted->kind) - list];
        terrain->cost = wanted->cost;
        terrain->has_color = wanted->has_color;
        terrain->color = wanted->color;
        terrain->ramp = wanted->ramp;
        terrain->opaque = wanted->opaque;
        const uint8_t kind = wanted->kind;
        const double cost = wanted->cost;
        end_change(ed, fp_level_rename(&terrain->name, wanted->name));
        reapply_source(ed);
        const fp_terrain *kept = find(level, kind);
        if (kept != NULL && kept->cost != cost) {
            editor_complain(ed, "The map sets this cost. Change it in the Map tab.");
        }
    }
}

const fp_link *editor_link(const editor *ed) {
    const fp_level *level = ed->doc.level;
    return ed->chosen_tool->selects_links && ed->link < level->link_count ? &level->links[ed->link]
                                                                          : NULL;
}

void change_link(editor *ed, const fp_link *wanted) {
    fp_level *level = begin_change(ed);
    end_change(ed, level != NULL && fp_level_set_link(level, ed->link, wanted));
}

void set_link_unit(editor *ed, size_t unit, bool may_take) {
    const fp_level *level = ed->doc.level;
    size_t *units = calloc(level->unit_count, sizeof *units);
    if (units == NULL) {
        ed->doc.out_of_memory = true;
        return;
    }
    fp_link wanted = *editor_link(ed);
    wanted.units = units;
    wanted.unit_count = 0;
    for (size_t i = 0; i < level->unit_count; i++) {
        if (i == unit ? may_take : fp_link_is_for(editor_link(ed), i)) {
            units[wanted.unit_count++] = i;
        }
    }
    wanted.units = wanted.unit_count < level->unit_count ? units : NULL;
    change_link(ed, &wanted);
    free(units);
}

void remove_link(editor *ed) {
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        fp_level_remove_link(level, ed->link);
        ed->link = SIZE_MAX;
        editor_tell(ed, "Deleted the link.");
    }
    end_change(ed, level != NULL);
}
